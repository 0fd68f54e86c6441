package io.dataxhive.formats.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.OrcFormat;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowWriterTest {
  private static final List<Column> COLUMNS =
      TestRow.columns(
          "id int",
          "text string",
          "wide decimal(30,5)",
          "at timestamp",
          "nested map<string,array<struct<d:double,u:uniontype<int,date>>>>");

  @TempDir java.nio.file.Path folder;

  private final Cluster cluster = new Cluster(new ClusterOptions(new Options(Map.of())));

  private Staging staging(String name) {
    return new Staging(new Storage(cluster), new Path(folder.resolve(name).toUri()));
  }

  private static RowWriter writer(Staging staging, List<Column> keys, long memory, long rollBytes) {
    OutputFileFactory output =
        new OutputFileFactory(
            staging,
            new OrcFormat(Map.of("orc.compress", "NONE")),
            (writer, sequence) -> "f" + sequence,
            rollBytes,
            Bucketing.NONE);
    return new RowWriter(
        TestRow.layout(COLUMNS, keys, ""),
        ValueRules.standard(),
        output,
        0,
        new MemoryBudget(memory, keys.isEmpty() ? 1 : 2));
  }

  private static List<Object> values(Random random, int id) {
    String nested =
        "{\"k\": ["
            + "{\"d\": -0.5, \"u\": {\"1\": \"1500-01-02\"}}, null, ".repeat(random.nextInt(4))
            + "{\"u\": {\"0\": "
            + id
            + "}}]}";
    return new ArrayList<>(
        Arrays.asList(
            id,
            random.nextBoolean() ? null : "好".repeat(random.nextInt(200)) + id,
            new BigDecimal(random.nextLong()).movePointLeft(4).toString(),
            "1960-01-02 03:04:05.00000" + id % 1000,
            random.nextInt(5) == 0 ? "" : nested));
  }

  private List<String> read(Staging staging, DataFile file) throws IOException {
    List<String> rows = new ArrayList<>();
    try (Reader reader =
            OrcFile.createReader(staging.path(file), OrcFile.readerOptions(cluster.conf()));
        RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (records.nextBatch(batch)) {
        rows.addAll(batch.toString().lines().skip(1).toList());
      }
    }
    assertThat(rows).hasSize((int) file.rows());
    return rows;
  }

  @Test
  void shuffledPartitionsGetOneFileEachAndTheSameRowsThroughTheSpool() throws IOException {
    Random random = new Random(1);
    Staging spooled = staging("spooled");
    Staging direct = staging("direct");
    RowWriter partitioned = writer(spooled, TestRow.columns("p int"), 1 << 20, Long.MAX_VALUE);
    RowWriter plain = writer(direct, List.of(), 1 << 30, Long.MAX_VALUE);
    for (int id = 0; id < 30_000; id++) {
      List<Object> values = values(random, id);
      plain.write(new TestRow(values));
      values.add(id % 200);
      partitioned.write(new TestRow(values));
      if (id % 50 == 0) {
        values.set(4, "{\"k\": [{\"d\": 1}, {\"d\": \"x\"}]}");
        assertThatThrownBy(() -> partitioned.write(new TestRow(values)))
            .isInstanceOf(BadRowException.class);
      }
    }
    List<String> expected = read(direct, plain.finish().get(0));
    List<DataFile> files = partitioned.finish();
    assertThat(files).hasSize(200);
    for (DataFile file : files) {
      int key = Integer.parseInt(file.partition().values().get(0));
      assertThat(read(spooled, file))
          .isEqualTo(IntStream.range(0, 150).mapToObj(i -> expected.get(i * 200 + key)).toList());
    }
  }

  @Test
  void filesRollAtTheirSize() throws IOException {
    Random random = new Random(2);
    Staging staging = staging("rolled");
    RowWriter writer = writer(staging, List.of(), 1 << 20, 500_000);
    IntStream.range(0, 20_000).forEach(id -> writer.write(new TestRow(values(random, id))));
    List<DataFile> files = writer.finish();
    assertThat(files).hasSizeGreaterThan(2);
    int rows = 0;
    for (DataFile file : files) {
      rows += read(staging, file).size();
    }
    assertThat(rows).isEqualTo(20_000);
  }

  @Test
  void aTaskThatRunsOnAfterTheAbortLeavesNothing() {
    Staging staging = staging("aborted");
    RowWriter writer = writer(staging, List.of(), 1 << 20, Long.MAX_VALUE);
    writer.write(new TestRow(values(new Random(3), 1)));
    staging.discard();
    assertThatThrownBy(writer::finish).hasMessageContaining("aborted");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void refusesMorePartitionsThanTheLimit() {
    RowLayout layout = TestRow.layout(List.of(), TestRow.columns("p int"), "");
    PartitionRouter<PartitionName> router =
        new PartitionRouter<>(layout, ValueRules.standard(), name -> name);
    IntStream.range(0, PartitionRouter.MOST_PARTITIONS)
        .forEach(key -> router.route(TestRow.of(key)));
    assertThat(router.route(TestRow.of(" 07"))).hasToString("p=7");
    assertThatThrownBy(() -> router.route(TestRow.of(-1)))
        .hasMessageContaining("more than 20000 partitions");
  }
}
