package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** hdfswriter with jdbcUrl and table. */
class LoadDataTest extends WithHiveServer {
  private static void assertTrinoAgrees(String table) {
    assertThat(trino("SELECT * FROM %s", table)).isEqualTo(rows(table));
  }

  @ParameterizedTest
  @CsvSource({
    "TEXT,false",
    "ORC,false",
    "ORC,true",
    "FULL_ACID,false",
    "FULL_ACID,true",
    "INSERT_ONLY,false"
  })
  void theModesKeepTheirMeaning(Kind kind, boolean ownLocation) throws Exception {
    // Trino cannot read what Hive's LOAD DATA puts into a full ACID table.
    boolean trinoReads = kind != Kind.FULL_ACID;
    String table = kind.create("(id int) PARTITIONED BY (dt string)");
    Path root = ownLocation ? location(table) : folder.resolve("it's a [landing] place");
    Path path = root.resolve("dt=2024-01-02");
    load(table, path, "nonConflict").slice(row(1)).slice(row(2)).succeeds();
    load(table, root.resolve("dt=other"), "append").slice(row(9)).succeeds();
    sql("ANALYZE TABLE %s PARTITION (dt) COMPUTE STATISTICS", table);
    load(table, path, "append").with("fileName", "second").slice(row(3)).succeeds();
    assertThat(sql("SELECT count(*) FROM %s WHERE dt = '2024-01-02'", table)).containsExactly("3");
    if (trinoReads) {
      assertTrinoAgrees(table);
    }
    load(table, path, "nonConflict").slice(row(4)).failsWith("writeMode is nonConflict");
    if (kind.storage.contains("transactional")) {
      load(table, path, "truncate").slice(row(4)).failsWith("Use \"overwrite\"");
    } else {
      load(table, path, "truncate").slice(row(4)).succeeds();
      assertThat(sql("SELECT id FROM %s", table)).containsExactly("3", "4", "9");
      assertTrinoAgrees(table);
    }
    load(table, path, "overwrite").slice(row(5)).succeeds();
    assertThat(rows(table)).containsExactly("5|2024-01-02", "9|other");
    if (trinoReads) {
      assertTrinoAgrees(table);
    }
    load(table, path, "overwrite").succeeds();
    assertThat(sql("SELECT count(*), max(id) FROM %s", table)).containsExactly("1|9");
    if (trinoReads) {
      assertTrinoAgrees(table);
    }
    if (!ownLocation) {
      assertThat(dataFiles(root)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"FULL_ACID,true", "FULL_ACID,false", "INSERT_ONLY,false"})
  void trinoSeesAnOverwriteWithNoRows(Kind kind, boolean partitioned) throws Exception {
    String table = partitioned ? twoDays(kind) : kind.create("(id int, `select` array<string>)");
    if (!partitioned) {
      hivewriter(table, "append").slice(row(1, null)).succeeds();
    }

    load(table, folder.resolve(partitioned ? "dt=1" : "landing"), "overwrite").succeeds();

    assertThat(rows(table)).isEqualTo(partitioned ? List.of("2|2") : List.of());
    assertTrinoAgrees(table);
  }

  /** DESCRIBE FORMATTED pads each value with spaces. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' NULL DEFINED AS ' '
          ROW FORMAT DELIMITED FIELDS TERMINATED BY ' ' NULL DEFINED AS ''
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '' NULL DEFINED AS '\\\\空  '
          ROW FORMAT DELIMITED TBLPROPERTIES ('serialization.null.format'='a,  ')
          """)
  void spacesInATablesSettingsCount(String format) throws IOException {
    String table =
        create("EXTERNAL TABLE", "(id int, s string) PARTITIONED BY (dt string) " + format);
    sql("ALTER TABLE %s ADD PARTITION (dt='1')", table);

    load(table, folder.resolve("dt=1"), "append").slice(row(1, null), row(2, "x")).succeeds();

    assertThat(sql("SELECT id, s IS NULL FROM %s", table)).containsExactly("1|true", "2|false");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.sql.sources.schema.numBuckets,4,was bucketed by Spark",
    "orc.encrypt,pii:id,would write its columns unencrypted"
  })
  void aTableThatNoLoadCanFillIsRefused(String property, String value, String reason)
      throws IOException {
    String table =
        create(
            "EXTERNAL TABLE",
            "(id int) STORED AS ORC TBLPROPERTIES ('%s'='%s')".formatted(property, value));

    load(table, location(table), "append").slice(row(1)).failsWith(reason);

    assertThat(tree(location(table))).isEmpty();
  }

  /** Hive 2 answers count(*) of an external table from statistics that are marked accurate. */
  @ParameterizedTest
  @ValueSource(strings = {"", "PARTITION (dt='a:b c')"})
  void aLoadInPlaceMarksTheStatisticsOfAnExternalTableStale(String partition) throws IOException {
    String table =
        Kind.TEXT.create("(id int)" + (partition.isEmpty() ? "" : " PARTITIONED BY (dt string)"));
    Job job =
        load(table, location(table), "append")
            .with("partition", partition.isEmpty() ? null : Map.of("dt", "a:b c"))
            .slice(row(1));
    job.succeeds();
    sql("ANALYZE TABLE %s %s COMPUTE STATISTICS", table, partition);
    String describe = "DESCRIBE FORMATTED " + table + " " + partition;
    assertThat(sql(describe).toString()).contains("BASIC_STATS");

    job.succeeds();

    assertThat(sql(describe).toString()).doesNotContain("BASIC_STATS");
    assertThat(sql("SELECT count(*) FROM %s", table)).containsExactly("2");
  }

  @Test
  void loadsOnlyItsOwnFilesByNameInTheTablesDialect() throws IOException {
    String table =
        create(
            "EXTERNAL TABLE",
            "(id int, s string COMMENT 'a\\n"
                + "note', unsent int) PARTITIONED BY (k string, hr int) ROW FORMAT DELIMITED FIELDS"
                + " TERMINATED BY '\\t' ESCAPED BY '\\\\' NULL DEFINED AS 'nil'");
    Path landing = Files.createDirectory(folder.resolve("landing"));
    Files.writeString(landing.resolve("part__of_another_job"), "8\tx\t8\n");
    Job job =
        load(table, landing, "append")
            .with("column", columns("S string", "id int"))
            .slice(row("a\tb", 1), row(null, 2));
    job.with("partition", Map.of("k", "x'); DROP TABLE t; --", "hr", "03")).succeeds();
    assertThat(rows(table))
        .containsExactly(
            "1|a\tb|NULL|x'); DROP TABLE t; --|3", "2|NULL|NULL|x'); DROP TABLE t; --|3");
    assertThat(tree(landing)).containsExactly("part__of_another_job");
    job.with("fieldDelimiter", ",").failsWith("is not the delimiter of");
    job.with("fieldDelimiter", null).with("fileType", "orc").failsWith("is stored as TEXT");
    job.with("fileType", null)
        .with("partition", "k=1")
        .failsWith("The partition column \"hr\" has no value");
    job.with("table", "missing").failsWith("default.missing does not exist");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "FULL_ACID"})
  void aFailedLoadKeepsOldRowsAndNewFilesAndSaysHowToFinish(Kind kind) throws IOException {
    String table = kind.create("(id int)");
    hivewriter(table, "append").slice(row(1)).succeeds();
    Path path = folder.resolve("landing");
    Cue cue = cue("written");
    Run run = load(table, path, "overwrite").slice(row(2), cue.hold()).start();
    cue.awaitReader();

    sql("ALTER TABLE %1$s RENAME TO %1$s_away", table);
    cue.release();
    String log = run.failsWith("The table is unchanged");
    sql("ALTER TABLE %1$s_away RENAME TO %1$s", table);

    assertThat(rows(table)).containsExactly("1");
    Matcher advice = Pattern.compile("finish it with: (LOAD DATA [^;]*);").matcher(log);
    assertThat(advice.find()).isTrue();
    sql(advice.group(1));
    assertThat(rows(table)).containsExactly("2");
  }

  @Test
  void preSqlAndPostSqlRunOnce() throws IOException {
    load("made_by_presql", folder.resolve("landing"), "append")
        .with("preSql", List.of("CREATE EXTERNAL TABLE made_by_presql (id int);"))
        .with("postSql", "CREATE TABLE made_by_postsql AS SELECT * FROM made_by_presql")
        .slice(row(1))
        .slice(row(2))
        .succeeds();
    assertThat(rows("made_by_postsql")).containsExactly("1", "2");
  }

  @Test
  void aWrongAddressShowsNoPassword() throws IOException {
    String url =
        "jdbc:hive2://127.0.0.1:"
            + Hive.freePort(0)
            + "/default;user=etl;password=sesame;trustStorePassword=sesame";
    String log =
        load("t", folder.resolve("landing"), "append")
            .with("jdbcUrl", url)
            .failsWith("Could not connect to HiveServer2");
    // DataX itself prints the job file.
    assertThat(log.lines().filter(line -> !line.trim().startsWith("\"jdbcUrl\"")))
        .noneMatch(line -> line.contains("sesame"));
    assertThat(folder.resolve("landing")).doesNotExist();
  }

  @Test
  void aClustersOwnDriverIsLoadedApart() throws IOException {
    Path drivers = Files.createDirectory(folder.resolve("drivers"));
    String table = Kind.PARQUET.create("(id int)");
    Job job =
        load(table, folder.resolve("landing"), "append")
            .with("jdbcDriverDir", drivers.toString())
            .with(
                "passwordFile",
                Files.writeString(folder.resolve("password"), "sesame\n").toString())
            .slice(row(1));
    job.failsWith("give no working org.apache.hive.jdbc.HiveDriver");
    for (String jar :
        Files.readString(Project.ROOT.resolve("sandbox/cli/target/classpath.txt"))
            .trim()
            .split(File.pathSeparator)) {
      Files.createSymbolicLink(drivers.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
    job.succeeds();
    assertThat(rows(table)).containsExactly("1");
  }

  @Test
  void twoOverwritesOfANewPartitionLeaveOneCopy() throws IOException {
    String table = Kind.TEXT.create("(id int) PARTITIONED BY (dt string)");
    Cue cue = cue("first");
    Run first = load(table, folder.resolve("dt=1"), "overwrite").slice(row(1), cue.hold()).start();
    cue.awaitReader();
    load(table, folder.resolve("dt=1"), "overwrite").slice(row(2)).succeeds();
    cue.release();
    first.succeeds();
    assertThat(rows(table)).containsExactly("1|1");
  }

  @Test
  void anOverwriteKilledAfterItsLoadIsUndoneByTheNextJob() throws IOException {
    String table = Kind.TEXT.create("(id int)");
    hivewriter(table, "append").slice(row(1)).succeeds();
    // Three renames publish to the landing directory, and the fourth writes the table's journal.
    load(table, folder.resolve("landing"), "overwrite")
        .faultyDisk("faulty.halt.at.rename", 5)
        .slice(row(2))
        .start()
        .exitCode();
    assertThat(rows(table)).containsExactly("1", "2");
    hivewriter(table, "append").succeeds();
    assertThat(rows(table)).containsExactly("1");
  }
}
