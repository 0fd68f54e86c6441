package io.dataxhive.spark.harness;

import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Median;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times the connector beside Spark's own writers, on a plain ORC table. */
public final class Benchmark {
  /** Spark's own metastore client is of Hive 2.3, and makes calls that Hive 4 has dropped. */
  private static final int HIVE_VERSION = 3;

  private static final String COLUMNS =
      """
      orderkey bigint, partkey bigint, suppkey bigint, linenumber int, quantity decimal(12,2),
      price decimal(12,2), discount decimal(12,2), tax decimal(12,2), returnflag string,
      linestatus string, shipdate date, commitdate date, received timestamp, instruction string,
      shipmode string, remark string\
      """;

  /**
   * Shaped like TPC-H's lineitem. Decimals are looked up, as making one costs more than writing it.
   */
  private static final String ROWS =
      """
      SELECT id div 4 orderkey, h % 200000 partkey, h % 9973 suppkey, int(id % 4) linenumber,
        quantity, price, discount, tax,
        elt(int(h % 3) + 1, 'A', 'N', 'R') returnflag, elt(int(h % 2) + 1, 'F', 'O') linestatus,
        date_from_unix_date(int(8000 + h % 2503)) shipdate,
        date_from_unix_date(int(8000 + h % 2521)) commitdate,
        timestamp_seconds(700000000 + h % 199999991) received,
        elt(int(h % 4) + 1, 'DELIVER IN PERSON', 'COLLECT COD', 'NONE', 'TAKE BACK RETURN')
          instruction,
        elt(int(h % 7) + 1, 'AIR', 'FOB', 'MAIL', 'RAIL', 'REG AIR', 'SHIP', 'TRUCK') shipmode,
        concat(elt(int(h % 5) + 1, 'quick ', 'regular ', 'final ', 'pending ', 'express '),
          'parcel for ', h % 99999989) remark
      FROM (SELECT id, xxhash64(id) & 9223372036854775807 h FROM range(0, $rows, 1, $tasks))
      LEFT JOIN (SELECT id n, CAST(id % 50 AS decimal(12,2)) quantity,
          CAST(id * 997 / 100 AS decimal(12,2)) price, CAST(id % 11 / 100 AS decimal(12,2)) discount,
          CAST(id % 9 / 100 AS decimal(12,2)) tax FROM range(10007))
      ON h % 10007 = n\
      """;

  private static final String TOTALS =
      "SELECT count(*), sum(partkey), CAST(sum(price) * 100 AS bigint), sum(length(remark)) FROM ";

  private enum Writer {
    NOTHING("The ceiling: rows are discarded"),
    OURS("datax-hive"),
    NATIVE("Spark's INSERT, with its own ORC writer (the default)"),
    SERDE("Spark's INSERT, through Hive's SerDe");

    final String title;

    Writer(String title) {
      this.title = title;
    }
  }

  private record Timing(double seconds, double cpuSeconds, double megabytes) {}

  private final Hive hive;
  private final Connection connection;
  private final Spark spark;
  private final int tasks;
  private List<String> totals;
  private int tables;

  private Benchmark(Hive hive, Connection connection, Spark spark, int tasks) {
    this.hive = hive;
    this.connection = connection;
    this.spark = spark;
    this.tasks = tasks;
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments.length > 3 || !Stream.of(arguments).allMatch(n -> n.matches("[1-9]\\d{0,8}"))) {
      System.err.println(
          "Usage: bench.sh [ROWS [ROUNDS [TASKS]]], by default 3000000 3 and a task per core");
      System.exit(2);
    }
    int[] numbers = {3_000_000, 3, Runtime.getRuntime().availableProcessors()};
    for (int i = 0; i < arguments.length; i++) {
      numbers[i] = Integer.parseInt(arguments[i]);
    }
    try (Hive hive = Hive.startTied(HIVE_VERSION, Map.of(), null);
        Connection connection = hive.connect();
        Spark spark =
            new Spark(
                hive.folder().resolve("spark"),
                "local[" + numbers[2] + "]",
                List.of(),
                Map.of(
                    "spark.sql.catalogImplementation",
                    "hive",
                    "spark.hadoop.hive.metastore.uris",
                    hive.metastoreUri(),
                    "spark.hadoop.hive.exec.scratchdir",
                    hive.folder() + "/spark-scratch"))) {
      new Benchmark(hive, connection, spark, numbers[2]).compare(numbers[0], numbers[1]);
    }
  }

  private void compare(int rows, int rounds) throws IOException, SQLException {
    makeInput(rows);
    for (Writer warming : Writer.values()) {
      time(warming);
    }
    Map<Writer, List<Timing>> timings = new EnumMap<>(Writer.class);
    List<Writer> turns = new ArrayList<>(List.of(Writer.values()));
    for (int round = 0; round < rounds; round++) {
      for (Writer writer : turns) {
        Timing timing = time(writer);
        System.err.println(writer.title + ": " + timing);
        timings.computeIfAbsent(writer, first -> new ArrayList<>()).add(timing);
      }
      Collections.rotate(turns, 1);
    }
    System.out.printf("%d rows, %d tasks, median of %d rounds%n%n", rows, tasks, rounds);
    System.out.println("| Writer | Wall s | CPU s | Output MB | Times our wall time |");
    System.out.println("|---|--:|--:|--:|--:|");
    timings.forEach(
        (writer, runs) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.0f | %.2f |%n",
                writer.title,
                Median.of(runs, Timing::seconds),
                Median.of(runs, Timing::cpuSeconds),
                Median.of(runs, Timing::megabytes),
                Median.of(runs, Timing::seconds)
                    / Median.of(timings.get(Writer.OURS), Timing::seconds)));
  }

  private void makeInput(int rows) {
    spark.sql(
        "CREATE OR REPLACE TEMP VIEW input AS "
            + ROWS.replace("$rows", "" + rows).replace("$tasks", "" + tasks));
    totals = spark.sql(TOTALS + "input");
  }

  private Timing time(Writer writer) throws IOException, SQLException {
    String table = "bench" + ++tables;
    Path location = Files.createDirectory(hive.folder().resolve(table));
    Sql.execute(
        connection,
        ("CREATE EXTERNAL TABLE %s (%s) STORED AS ORC LOCATION 'file://%s' TBLPROPERTIES"
                + " ('orc.compress'='SNAPPY', 'external.table.purge'='true')")
            .formatted(table, COLUMNS, location));
    spark.sql("SET spark.sql.hive.convertMetastoreOrc=" + (writer != Writer.SERDE));
    Duration cpuBefore = cpu();
    long start = System.nanoTime();
    switch (writer) {
      case NOTHING -> spark.run("save", "TABLE input", "noop", "append");
      case OURS -> spark.save("TABLE input", "append", "table=" + table);
      default -> spark.sql("INSERT INTO " + table + " TABLE input");
    }
    Timing timing =
        new Timing(
            (System.nanoTime() - start) / 1e9,
            cpu().minus(cpuBefore).toNanos() / 1e9,
            size(location));
    if (writer != Writer.NOTHING) {
      requireWhole(writer, table);
    }
    Sql.execute(connection, "DROP TABLE " + table);
    return timing;
  }

  private Duration cpu() {
    return spark.processes().get(0).info().totalCpuDuration().orElseThrow();
  }

  private static double size(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum() / 1e6;
    }
  }

  private void requireWhole(Writer writer, String table) throws SQLException {
    String read =
        Sql.execute(connection, TOTALS + table).get(1).stream()
            .map(String::valueOf)
            .collect(Collectors.joining("|"));
    if (!totals.equals(List.of(read))) {
      throw new IllegalStateException(writer.title + ": Hive reads " + read + ", not " + totals);
    }
  }
}
