package io.dataxhive.formats.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.extractor.Extractors.byName;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.LocalFiles;
import io.dataxhive.formats.schema.RowLayout;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.writer.StructTreeWriter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Our columns beside ORC's own: the same rows, statistics and seeks. */
class BatchColumnsTest {
  private static final int ROWS = 9000;

  @TempDir java.nio.file.Path folder;

  /** Stretches of even steps, rises, falls, repeats, outliers, noise of each width, and nulls. */
  private static List<Long> numbers(Random random) {
    List<Long> numbers = new ArrayList<>();
    while (numbers.size() < ROWS) {
      int shape = random.nextInt(9);
      int shift = random.nextInt(Long.SIZE);
      long step = random.nextLong() >> Math.min(63, shift + random.nextInt(30));
      long value = random.nextLong() >> shift;
      for (int left = 1 + random.nextInt(random.nextBoolean() ? 5 : 1500); left > 0; left--) {
        value =
            switch (shape) {
              case 0 -> value + step;
              case 1 -> value + random.nextLong(1 + (Math.abs(step) >>> 1));
              case 2 -> value + random.nextInt(3) * (shift % 2 == 0 ? 1 : -1);
              case 3 -> random.nextInt(40) == 0 ? random.nextLong() >> shift : value;
              case 4 -> random.nextInt(50) == 0 ? random.nextLong() >> shift : random.nextInt(9);
              case 5 -> random.nextInt(4);
              default -> random.nextLong() >> shift;
            };
        numbers.add(shape == 7 && random.nextBoolean() || shape == 8 ? null : value);
      }
    }
    return numbers.subList(0, ROWS);
  }

  private static TestRow row(Long number, boolean firstRowsAreNull) {
    if (number == null || firstRowsAreNull) {
      return new TestRow(Collections.nCopies(9, null));
    }
    return TestRow.of(
        number,
        (short) (long) number,
        LocalDate.ofEpochDay(number % 700_000).toString(),
        BigDecimal.valueOf(number / 100, 3).toPlainString(),
        BigDecimal.valueOf(number, 9).multiply(BigDecimal.valueOf(number / 7)).toPlainString(),
        "好".repeat(Math.floorMod(number, 5)),
        number + "/" + Long.reverse(number),
        time(number),
        number % 3 == 0
            ? null
            : "{\"n\": " + number + ", \"s\": " + (number % 2 == 0 ? "null}" : "\"x\"}"));
  }

  /** On both sides of 1970, with any number of zeros at the end of its fraction. */
  private static String time(long number) {
    long second = number % 60_000_000_000L;
    int unit = (int) Math.pow(10, Math.floorMod(number, 10));
    int nanos = second == -1 ? 0 : Math.floorMod(Long.reverse(number), 999_999_937) / unit * unit;
    return LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC).toString();
  }

  /** ORC's own columns serve the strategy COMPRESSION. */
  private Reader write(
      List<Long> numbers, int nullRows, String codec, String blockBytes, boolean ours)
      throws IOException {
    RowLayout layout =
        RowLayout.byPosition(
            TestRow.columns(
                "l bigint",
                "s smallint",
                "d date",
                "m decimal(18,3)",
                "w decimal(38,9)",
                "few varchar(9)",
                "many string",
                "t timestamp",
                "st struct<n:bigint,s:string>"));
    OrcFormat format =
        new OrcFormat(
            Map.of(
                "orc.compress",
                codec,
                "orc.row.index.stride",
                "1001",
                "orc.compress.size",
                blockBytes,
                "orc.encoding.strategy",
                ours ? "SPEED" : "COMPRESSION"));
    RowConverter converter =
        new RowConverter(layout, layout.columns(), ValueRules.standard(), format);
    java.nio.file.Path file = Files.createTempFile(folder, "columns", ".orc");
    Encoder encoder =
        format.open(
            new FSDataOutputStream(Files.newOutputStream(file), null),
            converter.schema(),
            0,
            Long.MAX_VALUE);
    assertThat(columnWriters(encoder))
        .hasSize(10)
        .allMatch(column -> column instanceof BatchColumn == ours);
    VectorizedRowBatch batch = Batches.create(converter.schema(), 333);
    for (int row = 0; row < ROWS; row++) {
      converter.append(row(numbers.get(row), row < nullRows), batch);
      if (batch.size == batch.getMaxSize() || row == ROWS - 1) {
        encoder.write(batch);
        batch.reset();
      }
      if (row == 5000) {
        encoder.release();
      }
    }
    encoder.finish();
    return open(file);
  }

  /** The writers of the primitive columns, as ORC itself will find them. */
  private static List<Object> columnWriters(Encoder encoder) {
    return leaves(byName("writer.treeWriter").apply(encoder)).toList();
  }

  private static Stream<Object> leaves(Object writer) {
    return writer instanceof StructTreeWriter
        ? Stream.of((Object[]) byName("childrenWriters").apply(writer))
            .flatMap(BatchColumnsTest::leaves)
        : Stream.of(writer);
  }

  private static Reader open(java.nio.file.Path file) throws IOException {
    return OrcFile.createReader(
        new Path(file.toUri()),
        OrcFile.readerOptions(new Configuration(false)).filesystem(localFiles()));
  }

  private static FileSystem localFiles() throws IOException {
    FileSystem fs = new LocalFiles();
    fs.initialize(URI.create("file:///"), new Configuration(false));
    return fs;
  }

  /** All rows, and then some from a seek into each row group. */
  private static List<String> rows(Reader reader) throws IOException {
    List<String> rows = new ArrayList<>();
    try (RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch(50);
      while (records.nextBatch(batch)) {
        rows.add(batch.toString());
      }
      for (int row = ROWS - 1; row > 0; row -= 700) {
        records.seekToRow(row);
        records.nextBatch(batch);
        rows.add(batch.toString());
      }
    }
    return rows;
  }

  private static List<String> statistics(Reader reader) throws IOException {
    List<OrcProto.ColumnStatistics> all =
        new ArrayList<>(reader.getFileTail().getFooter().getStatisticsList());
    try (RecordReaderImpl records = (RecordReaderImpl) reader.rows()) {
      for (int stripe = 0; stripe < reader.getStripes().size(); stripe++) {
        for (int column = 0; column <= reader.getSchema().getMaximumId(); column++) {
          all.add(reader.getStripeStatistics().get(stripe).getColumn(column));
        }
        for (OrcProto.RowIndex index :
            records.readRowIndex(stripe, null, null).getRowGroupIndex()) {

          index.getEntryList().forEach(entry -> all.add(entry.getStatistics()));
        }
      }
    }
    return all.stream()
        .map(each -> each.toBuilder().clearBytesOnDisk().build().toString())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsAsOrcsOwn(int seed) throws IOException {
    List<Long> numbers = numbers(new Random(seed));
    int nullRows = List.of(0, 0, 1500, 6000).get(seed % 4);
    String codec = List.of("NONE", "SNAPPY", "ZLIB", "ZSTD", "LZ4").get(seed % 5);
    // Other threads compress only the larger blocks.
    String blockBytes = List.of("64", "4096", "32768").get(seed % 3);
    try (Reader ours = write(numbers, nullRows, codec, blockBytes, true);
        Reader orcs = write(numbers, nullRows, codec, blockBytes, false)) {
      assertThat(ours.getStripes()).hasSize(2);
      assertThat(rows(ours)).isEqualTo(rows(orcs));
      assertThat(statistics(ours)).isEqualTo(statistics(orcs));
    }
  }

  /** A dictionary would hold 60 different values of 1 MB whole; their blocks shrink to little. */
  @ParameterizedTest
  @CsvSource({"60, DIRECT_V2", "3, DICTIONARY_V2"})
  void longValuesKeepADictionaryOnlyIfTheyRepeat(int kinds, OrcProto.ColumnEncoding.Kind encoding)
      throws IOException {
    List<String> values =
        IntStream.range(0, 60).mapToObj(row -> row % kinds + "x".repeat(1 << 20)).toList();
    TypeDescription schema = TypeDescription.fromString("struct<s:string>");
    java.nio.file.Path file = folder.resolve("long.orc");
    Encoder encoder =
        new OrcFormat(Map.of())
            .open(new FSDataOutputStream(Files.newOutputStream(file), null), schema, 0, 64 << 20);
    VectorizedRowBatch batch = Batches.create(schema, 1);
    for (String value : values) {
      batch.size = 1;
      ((BytesColumnVector) batch.cols[0]).setRef(0, value.getBytes(UTF_8), 0, value.length());
      encoder.write(batch);
      assertThat(encoder.bufferedBytes()).isLessThan(24 << 20);
    }
    encoder.finish();
    try (Reader reader = open(file);
        RecordReaderImpl records = (RecordReaderImpl) reader.rows()) {
      assertThat(records.readStripeFooter(reader.getStripes().get(0)).getColumns(1).getKind())
          .isEqualTo(encoding);
      for (String value : values) {
        assertThat(records.nextBatch(batch)).isTrue();
        assertThat(((BytesColumnVector) batch.cols[0]).toString(0)).isEqualTo(value);
      }
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }
}
