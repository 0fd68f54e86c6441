package io.dataxhive.formats.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.hadoop.LocalFiles;
import io.dataxhive.formats.orc.OrcDecoder;
import io.dataxhive.formats.orc.OrcFormat;
import io.dataxhive.formats.parquet.ParquetCalendar;
import io.dataxhive.formats.parquet.ParquetDecoder;
import io.dataxhive.formats.parquet.ParquetFormat;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.text.TextDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file is cut into splits, each of its rows is read once. */
class DecodersTest {
  private static final List<Column> COLUMNS = TestRow.columns("id int", "note string");
  private static final ReadRules RULES =
      new ReadRules(true, new Configuration(false), () -> ZoneOffset.UTC);

  private interface Opening {
    Decoder open(
        FileSplit split, Projection projection, Map<String, String> properties, ReadRules rules)
        throws IOException;
  }

  private final FileSystem fs = new LocalFiles();

  DecodersTest() throws IOException {
    fs.initialize(URI.create("file:///"), new Configuration(false));
  }

  private Path temporaryFile(String suffix, byte[] content) throws IOException {
    java.nio.file.Path file = Files.write(Files.createTempFile("decoders", suffix), content);
    file.toFile().deleteOnExit();
    return new Path(file.toUri());
  }

  private List<String> read(Opening opening, Path file, long... cuts) throws IOException {
    long length = fs.getFileStatus(file).getLen();
    long[] edges =
        LongStream.concat(LongStream.of(0, length), LongStream.of(cuts))
            .distinct()
            .sorted()
            .toArray();
    BitSet both = new BitSet();
    both.set(0, 2);
    List<String> rows = new ArrayList<>();
    for (int i = 1; i < edges.length; i++) {
      FileSplit split = new FileSplit(fs, file, length, edges[i - 1], edges[i]);
      try (Decoder decoder = opening.open(split, new Projection(COLUMNS, both), Map.of(), RULES)) {
        // Each batch is looked at only after the next has been decoded.
        for (VectorizedRowBatch batch = decoder.next(), ahead; batch != null; batch = ahead) {
          ahead = decoder.next();
          for (int row = 0; row < batch.size; row++) {
            StringBuilder line = new StringBuilder();
            batch.cols[0].stringifyValue(line, row);
            batch.cols[1].stringifyValue(line, row);
            rows.add(line.toString());
          }
        }
      }
    }
    return rows;
  }

  @Property(seed = "1", tries = 200)
  void textWithAnyLineEnds(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
    List<String> expected = new ArrayList<>();
    for (int id = random.nextInt(20); id >= 0; id--) {
      String note = "好".repeat(random.nextInt(3));
      text.append(
          id + "\1" + note + List.of("\n", "\r\n", "\r", "").get(random.nextInt(id == 0 ? 4 : 3)));
      expected.add(id + "\"" + note + "\"");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);

    assertThat(
            read(
                TextDecoder::new,
                temporaryFile("", bytes),
                random.longs(6, 0, bytes.length).toArray()))
        .isEqualTo(expected);
  }

  @Property(seed = "1", tries = 20)
  void stripesAndRowGroups(@ForAll long seed, @ForAll boolean orc) throws IOException {
    Random random = new Random(seed);
    FileFormat format =
        orc
            ? new OrcFormat(Map.of())
            : new ParquetFormat(
                List.of("none", "snappy", "gzip", "zstd").get(random.nextInt(4)),
                ZoneOffset.UTC,
                ParquetCalendar.HYBRID,
                null);
    Path file = temporaryFile("", new byte[0]);
    List<String> expected = new ArrayList<>();
    try (FSDataOutputStream out = fs.create(file, true)) {
      Encoder encoder = format.open(out, Column.struct(COLUMNS), 0, 1 << 24);
      for (int groups = 1 + random.nextInt(5); groups > 0; groups--) {
        VectorizedRowBatch batch = Batches.create(Column.struct(COLUMNS), 1024);
        for (int rows = 1 + random.nextInt(1024); batch.size < rows; batch.size++) {
          String note = "n" + random.nextInt(50);
          ((LongColumnVector) batch.cols[0]).vector[batch.size] = expected.size();
          ((BytesColumnVector) batch.cols[1]).setVal(batch.size, note.getBytes(UTF_8));
          expected.add(expected.size() + "\"" + note + "\"");
        }
        encoder.write(batch);
        encoder.release();
      }
      encoder.finish();
    }
    long[] cuts = random.longs(4, 0, fs.getFileStatus(file).getLen()).toArray();

    assertThat(read(orc ? OrcDecoder::new : ParquetDecoder::new, file, cuts)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst", "deflate", "snappy", "lz4"})
  void compressedTextThatIsCutAnywhereFails(String extension) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (extension) {
          case "gz" -> Codec.GZIP.compressing(compressed);
          case "bz2" -> Codec.BZIP2.compressing(compressed);
          case "zst" -> Codec.ZSTD.compressing(compressed);
          case "deflate" -> new DeflaterOutputStream(compressed);
          case "snappy" -> new SnappyHadoopStreams().createOutputStream(compressed);
          default -> new Lz4HadoopStreams().createOutputStream(compressed);
        }) {
      out.write("1\1a\n2\1b\n".getBytes(UTF_8));
    }
    byte[] whole = compressed.toByteArray();

    assertThat(read(TextDecoder::new, temporaryFile("." + extension, whole)))
        .containsExactly("1\"a\"", "2\"b\"");
    // Hadoop does not miss the checksum after bzip2's last block, and no row is lost with it.
    for (int length = 1; length < whole.length - (extension.equals("bz2") ? 10 : 0); length++) {
      Path cut = temporaryFile("." + extension, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> read(TextDecoder::new, cut), "%d of %d bytes", length, whole.length)
          .isInstanceOfAny(IOException.class, RuntimeException.class);
    }
  }
}
