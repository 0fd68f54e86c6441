package io.dataxhive.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.RowLayout;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet's own reader gets back each value, and finds true bounds, over several pages. */
class ParquetEncoderTest {
  private static final int ROWS = 70_000;

  @TempDir java.nio.file.Path folder;

  /** How a column's values repeat, which decides what becomes of its dictionary. */
  enum Spread {
    FEW,
    ALL_DIFFERENT,
    FEW_THEN_DIFFERENT,
    MOSTLY_NULL,
    NULL_THEN_FEW
  }

  private static String value(String type, long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    TypeDescription parsed = TypeDescription.fromString(type);
    return switch (parsed.getCategory()) {
      case BOOLEAN -> "" + random.nextBoolean();
      case INT -> "" + random.nextInt();
      case LONG -> "" + random.nextLong();
      case FLOAT -> "" + (float) random.nextGaussian();
      case DOUBLE -> "" + random.nextGaussian();
      case STRING ->
          seed == 3
              ? ""
              : Character.toString(random.nextInt(32, 0x800)).repeat(random.nextInt(1, 30)) + seed;
      case LIST -> random.ints(random.nextInt(4)).boxed().toList().toString();
      default -> {
        StringBuilder digits = new StringBuilder(random.nextBoolean() ? "-0" : "0");
        int count = random.nextInt(parsed.getPrecision()) + 1;
        int zeros = random.nextInt(count);
        IntStream.range(0, count)
            .forEach(i -> digits.append(i >= count - zeros ? 0 : random.nextInt(10)));
        yield new BigDecimal(new BigInteger(digits.toString()), parsed.getScale()).toPlainString();
      }
    };
  }

  private static List<String> values(String type, Spread spread) {
    Random random = new Random(spread.ordinal());
    List<String> values = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      boolean early = row < 25_000;
      boolean isNull =
          spread == Spread.MOSTLY_NULL && random.nextInt(10) > 0
              || spread == Spread.NULL_THEN_FEW && early;
      boolean differs =
          spread == Spread.ALL_DIFFERENT || spread == Spread.FEW_THEN_DIFFERENT && !early;
      // Every other hundred rows is one long run.
      values.add(
          isNull
              ? null
              : value(type, differs ? row : row / 100 % 2 == 0 ? 3 : random.nextInt(300)));
    }
    return values;
  }

  private java.nio.file.Path write(String type, List<String> values) throws IOException {
    java.nio.file.Path file = Files.createTempFile(folder, "column", ".parquet");
    FileFormat format = new ParquetFormat("NONE", ZoneOffset.UTC, ParquetCalendar.HYBRID, null);
    RowLayout layout = RowLayout.byPosition(TestRow.columns("c " + type));
    RowConverter converter =
        new RowConverter(layout, layout.columns(), ValueRules.standard(), format);
    Encoder encoder =
        format.open(
            new FSDataOutputStream(Files.newOutputStream(file), null),
            converter.schema(),
            0,
            Long.MAX_VALUE);
    VectorizedRowBatch batch = Batches.create(converter.schema(), 999);
    for (int row = 0; row < values.size(); row++) {
      converter.append(TestRow.of(values.get(row)), batch);
      if (batch.size == batch.getMaxSize() || row == values.size() - 1) {
        encoder.write(batch);
        batch.reset();
      }
    }
    encoder.finish();
    return file;
  }

  /** The value as text; {@code bounds} takes it in. */
  private static String read(Group row, String type, Statistics<?> bounds) {
    if (row.getFieldRepetitionCount(0) == 0) {
      bounds.incrementNumNulls();
      return null;
    }
    if (type.startsWith("array")) {
      Group list = row.getGroup(0, 0);
      bounds.incrementNumNulls(list.getFieldRepetitionCount(0) == 0 ? 1 : 0);
      return IntStream.range(0, list.getFieldRepetitionCount(0))
          .mapToObj(i -> read(list.getGroup(0, i), "int", bounds))
          .toList()
          .toString();
    }
    switch (type) {
      case "boolean" -> bounds.updateStats(row.getBoolean(0, 0));
      case "int" -> bounds.updateStats(row.getInteger(0, 0));
      case "bigint" -> bounds.updateStats(row.getLong(0, 0));
      case "float" -> bounds.updateStats(row.getFloat(0, 0));
      case "double" -> bounds.updateStats(row.getDouble(0, 0));
      default -> bounds.updateStats(row.getBinary(0, 0));
    }
    return type.startsWith("decimal")
        ? new BigDecimal(
                new BigInteger(row.getBinary(0, 0).getBytes()),
                TypeDescription.fromString(type).getScale())
            .toPlainString()
        : row.getValueToString(0, 0);
  }

  private Set<String> roundTrip(String type, Spread spread) throws IOException {
    List<String> values = values(type, spread);
    try (ParquetFileReader file =
        ParquetFileReader.open(
            new LocalInputFile(write(type, values)), ParquetReadOptions.builder().build())) {
      MessageType schema = file.getFileMetaData().getSchema();
      ColumnChunkMetaData chunk = file.getRowGroups().get(0).getColumns().get(0);
      Statistics<?> bounds = Statistics.createStats(chunk.getPrimitiveType());
      RecordReader<Group> rows =
          new ColumnIOFactory()
              .getColumnIO(schema)
              .getRecordReader(file.readNextRowGroup(), new GroupRecordConverter(schema));
      for (int row = 0; row < ROWS; row++) {
        assertThat(read(rows.read(), type, bounds))
            .as("%s, row %d", spread, row)
            .isEqualTo(values.get(row));
      }
      assertThat(chunk.getStatistics().toString()).as("%s", spread).isEqualTo(bounds.toString());
      assertThat(file.readColumnIndex(chunk).getNullPages()).hasSizeGreaterThan(3);
      return chunk.getEncodingStats().getDataEncodings().stream()
          .map(Encoding::name)
          .collect(Collectors.toSet());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "boolean",
        "int",
        "bigint",
        "float",
        "double",
        "decimal(4,2)",
        "decimal(18,3)",
        "decimal(19,0)",
        "decimal(38,20)",
        "array<int>"
      })
  void everySpreadReadsBack(String type) throws IOException {
    for (Spread spread : Spread.values()) {
      roundTrip(type, spread);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "FEW, PLAIN_DICTIONARY",
    "ALL_DIFFERENT, PLAIN",
    "FEW_THEN_DIFFERENT, PLAIN_DICTIONARY PLAIN",
    "MOSTLY_NULL, PLAIN_DICTIONARY",
    "NULL_THEN_FEW, PLAIN"
  })
  void textKeepsItsDictionaryWhileThatPays(Spread spread, String encodings) throws IOException {
    assertThat(roundTrip("string", spread)).containsExactlyInAnyOrder(encodings.split(" "));
  }

  @Test
  void listsNeverChangeTheirEncoding() throws IOException {
    assertThat(roundTrip("array<int>", Spread.FEW)).containsExactly("PLAIN");
  }

  @Test
  void aPageOfOneLargeValueRepeatedStaysSmallWhenItsDictionaryIsDropped() throws IOException {
    List<String> values = new ArrayList<>(Collections.nCopies(15_000, "x".repeat(2000)));
    IntStream.range(0, 999).forEach(i -> values.add(i + "y".repeat(2000)));
    assertThat(Files.size(write("string", values))).isLessThan(6_000_000);
  }
}
