package io.dataxhive.flink.bench;

import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Median;
import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Sql;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;

/** Times whole Flink jobs that fill a plain ORC table, in turns, and has Hive check each. */
public final class Benchmark {
  private enum Contender {
    CEILING("The ceiling: rows are discarded", "batch"),
    OURS_BATCH("datax-hive", "batch"),
    FLINK_BATCH("Flink's Hive connector", "batch"),
    OURS_STREAMING("datax-hive", "streaming"),
    FLINK_STREAMING("Flink's Hive connector, native ORC writer", "streaming");

    final String title;
    final String mode;

    Contender(String title, String mode) {
      this.title = title;
      this.mode = mode;
    }
  }

  private final Hive hive;
  private final Connection connection;
  private final long rows;
  private final List<Object> expected;
  private final Map<Contender, List<Double>> seconds = new EnumMap<>(Contender.class);
  private final Map<Contender, List<Double>> cpuSeconds = new EnumMap<>(Contender.class);
  private final Map<Contender, Long> bytes = new EnumMap<>(Contender.class);

  private Benchmark(Hive hive, Connection connection, long rows) {
    this.hive = hive;
    this.connection = connection;
    this.rows = rows;
    long cents = LongStream.rangeClosed(1, rows).map(LineItems::priceCents).sum();
    long letters = LongStream.rangeClosed(1, rows).map(LineItems::remarkLength).sum();
    expected = List.of("" + rows, BigDecimal.valueOf(cents, 2).toString(), "" + letters);
  }

  /** Takes the number of rows and of rounds. */
  public static void main(String[] arguments) throws Exception {
    try (Hive hive = Hive.startTied(Map.of());
        Connection connection = hive.connect()) {
      Benchmark benchmark = new Benchmark(hive, connection, Long.parseLong(arguments[0]));
      for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
        for (Contender contender : Contender.values()) {
          benchmark.run(contender);
        }
      }
      benchmark.report();
    }
  }

  private void run(Contender contender) throws Exception {
    Path location = hive.folder().resolve("lineitem");
    // Flink's native writer takes its codec from the SerDe, and all others from the table.
    Sql.execute(
        connection,
        """
        CREATE EXTERNAL TABLE lineitem (%s)
        ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.orc.OrcSerde'
        WITH SERDEPROPERTIES ('orc.compress'='SNAPPY')
        STORED AS ORC LOCATION '%s' TBLPROPERTIES ('orc.compress'='SNAPPY')
        """
            .formatted(LineItems.COLUMNS, location.toUri()));
    long start = System.nanoTime();
    String output = Project.run(command(contender));
    double took = (System.nanoTime() - start) / 1e9;
    System.err.printf(Locale.ROOT, "%s, %s: %.1f s%n", contender.title, contender.mode, took);
    seconds.computeIfAbsent(contender, none -> new ArrayList<>()).add(took);
    String cpu = output.lines().filter(line -> line.startsWith("PT")).findFirst().orElseThrow();
    cpuSeconds
        .computeIfAbsent(contender, none -> new ArrayList<>())
        .add(Duration.parse(cpu).toMillis() / 1e3);
    bytes.put(contender, sizeOfSnappyFiles(location));
    if (contender != Contender.CEILING) {
      List<Object> found =
          Sql.execute(connection, "SELECT count(*), sum(price), sum(length(remark)) FROM lineitem")
              .get(1);
      if (!found.equals(expected)) {
        throw new IllegalStateException("Hive reads " + found + " and not " + expected);
      }
    }
    Sql.execute(connection, "DROP TABLE lineitem");
    Project.deleteTree(location);
  }

  private String[] command(Contender contender) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add("-Xmx1g");
    for (String opened : List.of("java.lang", "java.net", "java.nio", "java.util")) {
      words.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    words.addAll(List.of("-cp", System.getProperty("flink.classpath")));
    // By name, as this JVM has no Flink.
    words.addAll(List.of(getClass().getPackageName() + ".BenchmarkJob", "" + rows, contender.mode));
    words.addAll(statements(contender));
    return words.toArray(String[]::new);
  }

  private List<String> statements(Contender contender) {
    return switch (contender) {
      case CEILING -> List.of("INSERT INTO nowhere SELECT * FROM items");
      case OURS_BATCH, OURS_STREAMING ->
          List.of(
              ("CREATE TABLE ours (%s) WITH ('connector'='datax-hive', 'metaStoreUri'='%s',"
                      + " 'table'='lineitem')")
                  .formatted(LineItems.COLUMNS, hive.metastoreUri()),
              "INSERT INTO ours SELECT * FROM items");
      default ->
          List.of(
              "CREATE CATALOG hive WITH ('type'='hive', 'hive-conf-dir'='" + hive.confDir() + "')",
              "INSERT INTO hive.`default`.lineitem SELECT * FROM items");
    };
  }

  private static long sizeOfSnappyFiles(Path folder) throws IOException {
    long size = 0;
    for (File file : folder.toFile().listFiles(entry -> entry.getName().matches("[^._].*"))) {
      try (Reader orc =
          OrcFile.createReader(
              new org.apache.hadoop.fs.Path(file.toURI()),
              OrcFile.readerOptions(new Configuration()))) {
        if (orc.getCompressionKind() != CompressionKind.SNAPPY) {
          throw new IllegalStateException(file + " is compressed with " + orc.getCompressionKind());
        }
      }
      size += file.length();
    }
    return size;
  }

  private void report() {
    System.out.println(
        "| Mode | Writer | Wall s | CPU s | Output MB | Times Flink's in that mode |");
    System.out.println("|---|---|--:|--:|--:|--:|");
    for (Contender contender : Contender.values()) {
      Contender peer =
          contender.mode.equals("batch") ? Contender.FLINK_BATCH : Contender.FLINK_STREAMING;
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.1f | %.1f | %d | %.1f |%n",
          contender.mode,
          contender.title,
          Median.of(seconds.get(contender)),
          Median.of(cpuSeconds.get(contender)),
          bytes.get(contender) / 1_000_000,
          Median.of(seconds.get(peer)) / Median.of(seconds.get(contender)));
    }
  }
}
