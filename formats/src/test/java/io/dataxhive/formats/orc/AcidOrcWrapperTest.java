package io.dataxhive.formats.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.LocalFiles;
import io.dataxhive.formats.schema.RowLayout;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A wrapped file reads as one that was written as an ACID file from the start. */
class AcidOrcWrapperTest {
  private static final long WRITE_ID = 7;
  private static final int BUCKET = 3;
  private static final String[] COLUMNS = {
    "l bigint",
    "s string",
    "m decimal(18,3)",
    "w decimal(38,3)",
    "d date",
    "t timestamp",
    "b boolean",
    "n array<struct<x:double>>",
    "last string"
  };

  @TempDir java.nio.file.Path folder;
  private final FileSystem fs = new LocalFiles();

  @BeforeEach
  void openDisk() throws IOException {
    fs.initialize(URI.create("file:///"), new Configuration(false));
  }

  /** A stripe has no nulls, some, or nothing else, so the streams that it has differ. */
  private static List<List<Object>> stripe(Random random) {
    int nullsInTwo = random.nextInt(3);
    int distinct = random.nextBoolean() ? 3 : 1 << 20;
    List<List<Object>> rows = new ArrayList<>();
    for (int left = 1 + random.nextInt(random.nextBoolean() ? 5 : 2500); left > 0; left--) {
      int n = random.nextInt(distinct);
      rows.add(
          random.nextInt(2) < nullsInTwo
              ? Collections.nCopies(COLUMNS.length, null)
              : Arrays.asList(
                  random.nextLong(),
                  "s" + n,
                  n + ".125",
                  "-" + n + ".5",
                  1400 + n % 700 + "-03-01",
                  1400 + n % 700 + "-03-01 04:05:06.789",
                  n % 2 == 0 ? "true" : "false",
                  "[{\"x\": " + n + "}, null]",
                  null));
    }
    return rows;
  }

  private Path newFile() {
    return new Path(folder.resolve(UUID.randomUUID().toString()).toUri());
  }

  private Path write(FileFormat format, int columns, List<List<List<Object>>> stripes)
      throws IOException {
    RowLayout layout = RowLayout.byPosition(TestRow.columns(Arrays.copyOf(COLUMNS, columns)));
    RowConverter converter =
        new RowConverter(layout, layout.columns(), ValueRules.standard(), format);
    Path file = newFile();
    Encoder encoder = format.open(fs.create(file), converter.schema(), BUCKET, Long.MAX_VALUE);
    for (List<List<Object>> stripe : stripes) {
      VectorizedRowBatch batch = Batches.create(converter.schema(), stripe.size());
      stripe.forEach(row -> converter.append(new TestRow(row.subList(0, columns)), batch));
      encoder.write(batch);
      encoder.release();
    }
    encoder.finish();
    return file;
  }

  private Reader wrap(OrcFormat format, List<Path> files) throws IOException {
    Path file = newFile();
    new AcidOrcFormat(format, WRITE_ID).wrap(fs, files, fs.create(file), BUCKET);
    return OrcJoiner.open(fs, file);
  }

  private Reader direct(OrcFormat format, List<List<List<Object>>> stripes) throws IOException {
    return OrcJoiner.open(fs, write(new AcidOrcFormat(format, WRITE_ID), COLUMNS.length, stripes));
  }

  /** All rows, and then some from seeks, which go through the row index. */
  private static List<String> rows(Reader reader) throws IOException {
    List<String> rows = new ArrayList<>();
    try (RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch(1);
      while (records.nextBatch(batch)) {
        rows.add(batch.toString());
      }
      for (long row = reader.getNumberOfRows() - 1;
          row > 0 && reader.getRowIndexStride() > 0;
          row -= 701) {
        records.seekToRow(row);
        records.nextBatch(batch);
        rows.add(batch.toString());
      }
    }
    return rows;
  }

  private static List<String> description(Reader reader) throws IOException {
    List<String> lines = new ArrayList<>(List.of(reader.getSchema().toString()));
    for (String key : reader.getMetadataKeys()) {
      lines.add(key + "=" + UTF_8.decode(reader.getMetadataValue(key)));
    }
    lines.add(Arrays.toString(reader.getStatistics()));
    reader
        .getStripeStatistics()
        .forEach(stripe -> lines.add(Arrays.toString(stripe.getColumnStatistics())));
    // ORC merges the bounds of list lengths loosely, and no reader uses them.
    lines.replaceAll(line -> line.replaceAll(" (bytesOnDisk|minChildren|maxChildren): \\d+", ""));
    return lines;
  }

  @ParameterizedTest
  @CsvSource({"1, NONE, 1000", "2, ZLIB, 1000", "3, SNAPPY, 10000", "4, ZSTD, 0", "5, LZ4, 1001"})
  void keepsStripesRowsSeeksAndStatistics(long seed, String codec, String stride)
      throws IOException {
    Random random = new Random(seed);
    List<List<List<Object>>> all = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    OrcFormat format = null;
    for (String blockBytes : List.of("4096", "65536", "8192")) {
      format =
          new OrcFormat(
              Map.of(
                  "orc.compress", codec,
                  "orc.compress.size", blockBytes,
                  "orc.row.index.stride", stride));
      List<List<List<Object>>> stripes = List.of(stripe(random), stripe(random), stripe(random));
      files.add(write(format, COLUMNS.length, stripes));
      all.addAll(stripes);
    }

    // The table's settings may have changed since the files were written.
    Reader wrapped = wrap(new OrcFormat(Map.of("orc.stripe.row.count", "1")), files);

    Reader direct = direct(format, all);
    assertThat(wrapped.getStripes().stream().map(StripeInformation::getNumberOfRows))
        .containsExactlyElementsOf(all.stream().map(stripe -> (long) stripe.size()).toList());
    assertThat(description(wrapped)).isEqualTo(description(direct));
    assertThat(rows(wrapped)).isEqualTo(rows(direct));
  }

  @Test
  void joinsFilesFromBeforeAndAfterANewColumnAndCodec() throws IOException {
    Random random = new Random(6);
    List<List<List<Object>>> before = List.of(stripe(random), stripe(random), stripe(random));
    List<List<List<Object>>> after = List.of(stripe(random), stripe(random), stripe(random));
    OrcFormat format = new OrcFormat(Map.of("orc.compress", "SNAPPY"));

    Reader wrapped =
        wrap(
            format,
            List.of(
                write(new OrcFormat(Map.of()), COLUMNS.length - 1, before),
                write(format, COLUMNS.length, after)));

    List<List<List<Object>>> all = new ArrayList<>(before);
    all.addAll(after);
    assertThat(rows(wrapped)).isEqualTo(rows(direct(format, all)));
  }
}
