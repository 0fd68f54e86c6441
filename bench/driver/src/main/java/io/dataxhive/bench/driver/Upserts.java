package io.dataxhive.bench.driver;

import io.dataxhive.bench.Input;
import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Times an upsert into a full ACID table beside a load into a staging table and Hive's MERGE. */
final class Upserts {
  private final Hive hive;
  private final Hosts hosts;
  private final Connection sql;
  private final Input input;
  private final double scale;
  private final long rows;
  private int night;
  private long expectedRows;

  Upserts(Hive hive, Hosts hosts, Connection sql, Input input, double scale) {
    if (input == Input.LINEITEM || input == Input.PARTITIONS || input == Input.STARTUP) {
      throw new IllegalArgumentException("--changes cannot use the input " + input);
    }
    this.hive = hive;
    this.hosts = hosts;
    this.sql = sql;
    this.input = input;
    this.scale = scale;
    rows = (long) (input.rows() * scale);
    expectedRows = rows;
  }

  /** Each change is applied to what the earlier ones have left. */
  void compare(List<Double> percentages, boolean withMerge)
      throws IOException, InterruptedException, SQLException {
    for (String table : withMerge ? List.of("ours", "merged") : List.of("ours")) {
      Sql.execute(sql, "DROP TABLE IF EXISTS " + table);
      Sql.execute(
          sql,
          Contender.ACID
              .createTable(input, Compression.SNAPPY, table, null)
              .replaceFirst("\\)$", ", 'no_auto_compaction'='true')"));
      run(table, "append", Map.of());
    }
    System.out.printf(
        Locale.ROOT,
        "%n### %s: %,d rows%n%n| Changed | Upsert s | CPU s | Peak MB | Staging s | MERGE s"
            + " |%n|--:|--:|--:|--:|--:|--:|%n",
        input,
        rows);
    for (double percentage : percentages) {
      Map<String, Object> changes = nextChanges(percentage);
      Timing ours = run("ours", "upsert", changes);
      System.out.printf(
          Locale.ROOT,
          "| %s%% | %.1f | %.1f | %.0f |",
          percentage,
          ours.wallSeconds(),
          ours.cpuSeconds(),
          ours.peakMegabytes());
      if (withMerge) {
        merge(changes);
      }
      System.out.println();
      String found = totals("ours");
      if (withMerge ? !found.equals(totals("merged")) : !found.startsWith(expectedRows + "|")) {
        throw new SQLException("Hive finds the wrong totals " + found + " after the upsert");
      }
    }
  }

  private Map<String, Object> nextChanges(double percentage) {
    long count = (long) (rows * percentage / 100);
    expectedRows += count / 10;
    return Map.of("changes", count, "night", ++night);
  }

  private void merge(Map<String, Object> changes)
      throws IOException, InterruptedException, SQLException {
    Sql.execute(
        sql,
        "CREATE TABLE IF NOT EXISTS staging_%s (%s) STORED AS ORC"
            .formatted(input, String.join(", ", input.columns())));
    double staging = run("staging_" + input, "overwrite", changes).wallSeconds();
    List<String> names = input.columns().stream().map(column -> column.split(" ")[0]).toList();
    long start = System.nanoTime();
    Sql.execute(
        sql,
        "MERGE INTO merged t USING staging_%s s ON t.id = s.id WHEN MATCHED THEN UPDATE SET %s WHEN NOT MATCHED THEN INSERT VALUES (%s)"
            .formatted(
                input,
                names.stream()
                    .skip(1)
                    .map(name -> "`%s` = s.`%1$s`".formatted(name))
                    .collect(Collectors.joining(", ")),
                names.stream().map("s.`%s`"::formatted).collect(Collectors.joining(", "))));
    System.out.printf(Locale.ROOT, " %.1f | %.1f |", staging, (System.nanoTime() - start) / 1e9);
  }

  void timeQueryAfter(int nights) throws IOException, InterruptedException, SQLException {
    if (nights > 0) {
      double before = timeQuery();
      for (int left = nights; left > 0; left--) {
        run("ours", "upsert", nextChanges(1));
      }
      System.out.printf(
          Locale.ROOT,
          "%nHive's query takes %.1f s, and %.1f s after %d more upserts of 1%% with no"
              + " compaction.%n",
          before,
          timeQuery(),
          nights);
    }
  }

  private double timeQuery() throws SQLException {
    long start = System.nanoTime();
    String found = totals("ours");
    if (!found.startsWith(expectedRows + "|")) {
      throw new SQLException("Hive finds " + found + ", and not " + expectedRows + " rows");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private String totals(String table) throws SQLException {
    return Sql.lines(sql, "SELECT count(id), sum(id), sum(length(note)) FROM " + table).getFirst();
  }

  private Timing run(String table, String mode, Map<String, Object> changes)
      throws IOException, InterruptedException {
    Map<String, Object> reader = new HashMap<>(changes);
    reader.putAll(Map.of("input", input.name(), "scale", Double.toString(scale)));
    Map<String, Object> writer =
        new HashMap<>(
            Map.of("metaStoreUri", hive.metastoreUri(), "table", table, "writeMode", mode));
    if (mode.equals("upsert")) {
      writer.put("primaryKey", "id");
    }
    return Timing.run(
        hosts.command(
            Contender.ACID,
            Map.of("name", "generatingreader", "parameter", reader),
            Map.of("name", "hivewriter", "parameter", writer),
            1),
        hive.folder().resolve("job.log"));
  }
}
