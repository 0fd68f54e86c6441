package io.dataxhive.flink.bench;

import static io.dataxhive.flink.bench.LineItems.pick;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;

/** One Flink SQL job of the benchmark, in a JVM of its own. */
public final class BenchmarkJob {
  private static final byte[][] FLAGS = utf8(List.of("A", "N", "R"));
  private static final byte[][] STATES = utf8(List.of("F", "O"));
  private static final byte[][] INSTRUCTIONS =
      utf8(List.of("COLLECT COD", "DELIVER IN PERSON", "NONE", "TAKE BACK RETURN"));
  private static final byte[][] MODES =
      utf8(List.of("AIR", "FOB", "MAIL", "RAIL", "REG AIR", "SHIP", "TRUCK"));

  private BenchmarkJob() {}

  /** Takes the number of rows, Flink's mode, and statements that end with an INSERT from items. */
  public static void main(String[] arguments) throws Exception {
    Configuration settings =
        Configuration.fromMap(
            Map.of(
                "execution.runtime-mode", arguments[1],
                "execution.checkpointing.interval", "10s",
                "parallelism.default", "1",
                "pipeline.object-reuse", "true",
                "restart-strategy.type", "none",
                "table.exec.hive.fallback-mapred-writer", "false",
                "rest.bind-address", "127.0.0.1",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1"));
    StreamExecutionEnvironment environment =
        StreamExecutionEnvironment.getExecutionEnvironment(settings);
    StreamTableEnvironment session = StreamTableEnvironment.create(environment);
    session.executeSql(
        "CREATE TABLE nowhere (" + LineItems.COLUMNS + ") WITH ('connector'='blackhole')");
    RowType type =
        (RowType)
            session.from("nowhere").getResolvedSchema().toPhysicalRowDataType().getLogicalType();
    session.createTemporaryView(
        "items",
        environment
            .fromSequence(1, Long.parseLong(arguments[0]))
            .map(BenchmarkJob::item, InternalTypeInfo.of(type)));
    for (int i = 2; i < arguments.length; i++) {
      session.executeSql(arguments[i]).await();
    }
    // The benchmark reads this.
    System.out.println(ProcessHandle.current().info().totalCpuDuration().orElseThrow());
    System.exit(0);
  }

  private static byte[][] utf8(List<String> texts) {
    return texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  private static RowData item(long row) {
    int shipped = 8036 + pick(row, 10, 2500);
    return GenericRowData.of(
        row / 4,
        (long) pick(row, 1, 200_000),
        (long) pick(row, 2, 10_000),
        (int) (row % 4),
        cents(100L * pick(row, 4, 50)),
        cents(LineItems.priceCents(row)),
        cents(pick(row, 6, 11)),
        cents(pick(row, 7, 9)),
        oneOf(FLAGS, row, 8),
        oneOf(STATES, row, 9),
        shipped,
        shipped + pick(row, 11, 60),
        shipped + pick(row, 12, 30),
        oneOf(INSTRUCTIONS, row, 13),
        oneOf(MODES, row, 14),
        StringData.fromBytes(
            LineItems.TEXT, LineItems.remarkStart(row), LineItems.remarkLength(row)));
  }

  private static DecimalData cents(long cents) {
    return DecimalData.fromUnscaledLong(cents, 12, 2);
  }

  private static StringData oneOf(byte[][] texts, long row, int column) {
    return StringData.fromBytes(texts[pick(row, column, texts.length)]);
  }
}
