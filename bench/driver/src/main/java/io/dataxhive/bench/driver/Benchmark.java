package io.dataxhive.bench.driver;

import io.dataxhive.bench.Input;
import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Sql;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs whole jobs, one contender after another, and has Hive check every result. */
@Command(
    name = "bench/run.sh",
    description =
        "Times whole jobs under the datax.py in DATAX_HOME, on the Java in DATAX_JAVA_HOME.",
    showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
  @Option(names = "--help", usageHelp = true, description = "Show this.")
  private boolean help;

  @Option(names = "--stock", description = "A DataX with the stock hdfswriter.")
  private Path stock;

  @Option(names = "--addax", description = "An Addax with its hdfswriter.")
  private Path addax;

  @Option(names = "--inputs", split = ",", description = "The rows to write.")
  private List<Input> inputs = List.of(Input.values());

  @Option(names = "--writers", split = ",", description = "The contenders.")
  private List<Contender> contenders = List.of(Contender.values());

  @Option(
      names = "--source",
      description =
          "${COMPLETION-CANDIDATES}. MYSQL needs mariadbd, and POSTGRES needs POSTGRES_HOME.")
  private Feed.Source source = Feed.Source.MEMORY;

  @Option(names = "--stock-reader", description = "Put our writers behind stock's database reader.")
  private boolean stockReader;

  @Option(names = "--tables", description = "Time that many small tables of a database instead.")
  private int tables;

  @Option(names = "--read", description = "Time hivereader and its peers instead of the writers.")
  private boolean read;

  @Option(
      names = "--changes",
      split = ",",
      description = "Time upserts of these percentages of the rows beside Hive's MERGE instead.")
  private List<Double> changes = List.of();

  @Option(
      names = "--nights",
      description = "With --changes: time Hive's query after so many upserts of 1%%.")
  private int nights;

  @Option(names = "--no-merge", description = "With --changes: leave Hive's MERGE out.")
  private boolean noMerge;

  @Option(
      names = "--optimized-hive",
      description = "Run Hive with Java's optimizing compiler, as on a cluster.")
  private boolean optimizedHive;

  @Option(names = "--codec", description = "${COMPLETION-CANDIDATES}. SNAPPY leaves text as it is.")
  private Compression codec = Compression.SNAPPY;

  @Option(names = "--channels", split = ",", description = "DataX's channels.")
  private List<Integer> channelCounts = List.of(1, 4);

  @Option(names = "--rounds", description = "Runs of each job.")
  private int rounds = 3;

  @Option(names = "--scale", description = "A factor on the rows of each input.")
  private double scale = 1;

  @Option(names = "--chart", description = "An SVG file for the wall times.")
  private Path chartFile;

  @Option(names = "--serdes", description = "Time the text SerDes beside Hive's INSERT instead.")
  private boolean serdes;

  private final Chart chart = new Chart();
  private Hive hive;
  private Hosts hosts;
  private int failures;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    System.setProperty("sandbox.optimized", Boolean.toString(optimizedHive));
    boolean failed = false;
    try (Hive started = Hive.startTied(Map.of());
        Connection sql = started.connect()) {
      hive = started;
      hosts = new Hosts(hive.folder(), stock, addax);
      System.out.println(
          "Medians of "
              + rounds
              + " rounds, with "
              + hosts.describe()
              + ", on "
              + Runtime.getRuntime().availableProcessors()
              + " cores, with the codec "
              + codec
              + ".");
      if (serdes) {
        compareSerdes(sql);
        return 0;
      }
      if (tables > 0) {
        compareSmallTables(sql);
        return 0;
      }
      for (Input input : inputs) {
        if (!changes.isEmpty()) {
          Upserts upserts = new Upserts(hive, hosts, sql, input, scale);
          upserts.compare(changes, !noMerge);
          upserts.timeQueryAfter(nights);
          continue;
        }
        if (read) {
          try (Feed feed = new Feed(input, Feed.Source.MEMORY, scale, 1, hive.folder())) {
            new Readers(hive, hosts, sql, input).compare(feed, codec, channelCounts, rounds);
          }
          continue;
        }
        for (int channels : channelCounts) {
          failed |= compare(input, channels, sql).oursHaveFailed();
        }
      }
    }
    return failed ? 1 : 0;
  }

  private void compareSerdes(Connection sql)
      throws IOException, InterruptedException, SQLException {
    for (Input input : inputs) {
      try (Feed feed = new Feed(input, Feed.Source.MEMORY, scale, 1, hive.folder())) {
        new Serdes(hive, hosts, sql, input, feed).compare(rounds);
      }
    }
  }

  private void compareSmallTables(Connection sql)
      throws IOException, InterruptedException, SQLException {
    Feed.Source database = source == Feed.Source.POSTGRES ? source : Feed.Source.MYSQL;
    for (int channels : channelCounts) {
      try (Feed feed = new Feed(Input.STARTUP, database, 1, 1, hive.folder())) {
        new SmallTables(hive, hosts, feed, tables).compare(sql, channels, rounds);
      }
    }
  }

  private Report compare(Input input, int channels, Connection sql)
      throws IOException, InterruptedException, SQLException {
    Report report = new Report();
    try (Feed feed = new Feed(input, source, scale, channels, hive.folder())) {
      for (int round = 0; round < rounds; round++) {
        for (Contender contender : contenders) {
          // Only a table's writer can split rows into partitions.
          boolean able = input != Input.PARTITIONS || contender.isAcid() || contender.discards();
          try {
            if (able && hosts.has(contender) && report.needsRunOf(contender)) {
              report.add(contender, time(contender, input, feed, channels, sql));
            }
          } catch (IOException | SQLException e) {
            report.fail(contender, e.getMessage());
            failures++;
          }
        }
      }
      String title =
          String.format(
              Locale.ROOT,
              "%s from %s: %,d rows, channels: %d",
              input,
              source,
              feed.rows(),
              channels);
      report.print(title);
      if (feed.database() != null) {
        System.out.printf(
            Locale.ROOT,
            "%nA bare scan by the driver takes %.1f s.%n",
            Math.min(feed.database().secondsToScan(), feed.database().secondsToScan()));
      }
      chart.add(title, report.wallSeconds());
      if (chartFile != null) {
        chart.save(chartFile);
      }
    }
    return report;
  }

  private Timing time(Contender contender, Input input, Feed feed, int channels, Connection sql)
      throws IOException, InterruptedException, SQLException {
    // A job that died may still hold locks on its table.
    String table = "result" + failures;
    Path directory = hive.folder().resolve(contender.isAcid() ? "managed/" + table : table);
    Sql.execute(sql, "DROP TABLE IF EXISTS " + table);
    Project.deleteTree(directory);
    if (!contender.discards()) {
      Sql.execute(sql, contender.createTable(input, codec, table, directory));
    }
    Timing timing =
        Timing.run(
            hosts.command(
                contender,
                feed.reader(contender, stockReader),
                contender.writer(input, codec, table, directory, hive),
                channels),
            hive.folder().resolve("job.log"));
    System.err.printf(Locale.ROOT, "%s %s %.1f s%n", input, contender, timing.wallSeconds());
    if (contender.discards()) {
      return timing;
    }
    long start = System.nanoTime();
    feed.check(sql, table);
    double secondsToRead = (System.nanoTime() - start) / 1e9;
    try (Stream<Path> files = Files.walk(directory)) {
      long bytes =
          files
              .map(Path::toFile)
              .filter(file -> file.isFile() && !file.isHidden())
              .mapToLong(File::length)
              .sum();
      return timing.withResult(bytes / 1e6, secondsToRead);
    }
  }
}
