package io.dataxhive.bench.driver;

import io.dataxhive.bench.Input;
import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Median;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Copies an ORC table into each kind of text table, with our plugins and with Hive's INSERT. */
final class Serdes {
  private static final String SOURCE = "serde_source";
  private static final String SERDE = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.";

  private enum Format {
    DELIMITED("", false),
    MULTI_DELIMITED(SERDE + "MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim'='|~|')", false),
    CSV(SERDE + "OpenCSVSerde' WITH SERDEPROPERTIES ('serialization.null.format'='')", false),
    JSON(SERDE + "JsonSerDe'", false),
    JSON_GZIP(SERDE + "JsonSerDe'", true);

    final String clause;
    final boolean gzip;

    Format(String clause, boolean gzip) {
      this.clause = clause;
      this.gzip = gzip;
    }
  }

  /** The seconds of one round. */
  private record Round(double ours, double insert, double ourRead, double query) {}

  private final Hive hive;
  private final Hosts hosts;
  private final Connection sql;
  private final Input input;
  private final Feed feed;

  Serdes(Hive hive, Hosts hosts, Connection sql, Input input, Feed feed) {
    this.hive = hive;
    this.hosts = hosts;
    this.sql = sql;
    this.input = input;
    this.feed = feed;
  }

  void compare(int rounds) throws IOException, InterruptedException, SQLException {
    fillSource();
    System.out.printf(
        Locale.ROOT,
        "%n### %s: %,d rows%n%n| Table | Our copy, s | Hive's INSERT, s | Speed-up | hivereader, s"
            + " | Hive's query, s |%n|---|--:|--:|--:|--:|--:|%n",
        input,
        feed.rows());
    for (Format format : Format.values()) {
      List<Round> runs = new ArrayList<>();
      for (int round = 0; round < rounds; round++) {
        runs.add(time(format, "serde_" + input + "_" + format + round));
      }
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.1f | %.1f | %.1f | %.1f |%n",
          format,
          Median.of(runs, Round::ours),
          Median.of(runs, Round::insert),
          Median.of(runs, Round::insert) / Median.of(runs, Round::ours),
          Median.of(runs, Round::ourRead),
          Median.of(runs, Round::query));
    }
  }

  /** It also warms Hive up, and spares it the statistics of columns, which we do not gather. */
  private void fillSource() throws IOException, InterruptedException, SQLException {
    Path directory = hive.folder().resolve(SOURCE + input);
    Sql.execute(sql, "DROP TABLE IF EXISTS " + SOURCE);
    Sql.execute(sql, Contender.ORC.createTable(input, Compression.SNAPPY, SOURCE, directory));
    run(
        feed.reader(Contender.ORC, false),
        Contender.ORC.writer(input, Compression.SNAPPY, SOURCE, directory, hive));
    Sql.execute(sql, "SET hive.stats.column.autogather=false");
    Sql.execute(sql, "SET hive.merge.tezfiles=false");
    Sql.execute(
        sql,
        "SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec");
    insert(Format.DELIMITED, "serde_warm_up", " WHERE pmod(id, 10) = 0");
  }

  private Round time(Format format, String table)
      throws IOException, InterruptedException, SQLException {
    create(format, table);
    Map<String, Object> keys =
        Map.of(
            "metaStoreUri",
            hive.metastoreUri(),
            "table",
            table,
            "writeMode",
            "overwrite",
            "compress",
            format.gzip ? "gzip" : "none");
    double ours = run(reader(SOURCE), Map.of("name", "hivewriter", "parameter", keys));
    double ourRead =
        run(reader(table), Map.of("name", Contender.CEILING.plugin, "parameter", Map.of()));
    long start = System.nanoTime();
    feed.check(sql, "(SELECT CAST(id AS bigint) AS id, note FROM " + table + ") typed");
    double query = (System.nanoTime() - start) / 1e9;
    Sql.execute(sql, "DROP TABLE " + table);
    return new Round(ours, insert(format, table, ""), ourRead, query);
  }

  private double insert(Format format, String table, String filter) throws SQLException {
    create(format, table);
    Sql.execute(sql, "SET hive.exec.compress.output=" + format.gzip);
    long start = System.nanoTime();
    Sql.execute(sql, "INSERT OVERWRITE TABLE " + table + " SELECT * FROM " + SOURCE + filter);
    double seconds = (System.nanoTime() - start) / 1e9;
    Sql.execute(sql, "SET hive.exec.compress.output=false");
    Sql.execute(sql, "DROP TABLE " + table);
    return seconds;
  }

  private void create(Format format, String table) throws SQLException {
    Sql.execute(
        sql,
        "CREATE EXTERNAL TABLE %s (%s) %s STORED AS TEXTFILE TBLPROPERTIES ('external.table.purge'='true')"
            .formatted(table, String.join(", ", input.columns()), format.clause));
  }

  private Map<String, Object> reader(String table) {
    return Map.of(
        "name",
        "hivereader",
        "parameter",
        Map.of("metaStoreUri", hive.metastoreUri(), "table", table));
  }

  private double run(Map<String, Object> reader, Map<String, Object> writer)
      throws IOException, InterruptedException {
    return Timing.run(
            hosts.command(Contender.ORC, reader, writer, 1), hive.folder().resolve("job.log"))
        .wallSeconds();
  }
}
