package io.dataxhive.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A job with "tables": tables that disappear or lack a key, and options that match nothing. */
class TableSelectionTest extends WithSources {

  private SourceDb createTables(SourceServer server, String... names) throws Exception {
    SourceDb source = source(server);
    for (String name : names) {
      source.run(
          "CREATE TABLE %s (id int PRIMARY KEY, op char(1))".formatted(name),
          "INSERT INTO %s VALUES (1, 'I')".formatted(name));
    }
    return source;
  }

  private Job newJob(SourceDb source, String mode, Object... readerOptions) {
    Map<String, Object> reader = source.reader(readerOptions);
    reader.putIfAbsent("tables", "*");
    return hivewriter(ods + ".s_*", mode).with("createTable", true).reader("jdbcreader", reader);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRES"})
  void failsMirrorOfTablesThatLeftSource(SourceServer server) throws Exception {
    SourceDb source = createTables(server, "kept", "dropped", "renamed", "revoked", "precreated");
    sql("CREATE DATABASE %s", ods);
    sql("CREATE TABLE %s.s_precreated (id int, op string) %s", ods, ACID);
    sql("CREATE TABLE %s.s_unrelated (id int) %s", ods, ACID);
    String login = source.createReadOnlyLogin();
    Job job = newJob(source, "mirror", "username", login);
    job.succeeds();
    source.run(
        "DROP TABLE dropped, precreated",
        "ALTER TABLE renamed RENAME TO backup",
        "REVOKE SELECT ON revoked FROM " + login,
        "INSERT INTO kept VALUES (2, 'I')");
    assertThat(job.failsWith("tables failed"))
        .containsPattern("dropped -> \\S+ +FAILED: The mirror is stale")
        .containsPattern("precreated -> \\S+ +FAILED: The mirror is stale")
        .containsPattern("renamed -> \\S+ +FAILED: The mirror is stale")
        .containsPattern("revoked -> \\S+ +FAILED")
        .doesNotContain("unrelated");
    assertThat(rowsOf("s_kept")).hasSize(2);
    assertThat(rowsOf("s_dropped")).hasSize(1);
    sql("DROP TABLE %s.s_precreated", ods);
    newJob(source, "mirror", "excludeTables", List.of("dropped", "RENAMED")).succeeds();
  }

  /** The version matrix runs it too, as it needs no transactional table. */
  @Test
  void listsTableThatLeftSourceAfterOverwrite() throws Exception {
    SourceDb source = createTables(SourceServer.MYSQL, "kept", "dropped");
    Job job = newJob(source, "overwrite");
    job.succeeds();
    source.run("DROP TABLE dropped");
    assertThat(job.succeeds())
        .containsPattern("dropped -> \\S+ +was not loaded, as the source no longer lists");
    assertThat(rowsOf("s_dropped")).hasSize(1);
  }

  @Test
  void rejectsOptionsThatMatchNothing() throws Exception {
    SourceDb source = createTables(SourceServer.MYSQL, "orders", "staff");
    newJob(source, "upsert")
        .with("deleteWhen", "opp=D")
        .failsWith("\"deleteWhen\" names \"opp\"", "Did you mean \"op\"");
    newJob(source, "upsert").with("versionColumn", "v").failsWith("\"versionColumn\" names \"v\"");
    newJob(source, "mirror", "incrementalColumn", "id")
        .failsWith("\"incrementalColumn\" names \"id\"", "of dates or times");
    newJob(source, "overwrite")
        .with("columnTypes", Map.of("idd", "string"))
        .failsWith("\"columnTypes\" names \"idd\"");
    newJob(source, "overwrite", "excludeTables", "staf")
        .failsWith("\"staf\" in \"excludeTables\"", "Did you mean \"staff\"");
    assertThat(sql("SHOW DATABASES")).doesNotContain(ods);
  }

  @Test
  void reportsHowEachTableWasRead() throws Exception {
    SourceDb source =
        createTables(SourceServer.POSTGRES, "orders")
            .run(
                "ALTER TABLE orders ADD updated date",
                "CREATE TABLE codes (id int PRIMARY KEY)",
                "CREATE VIEW report AS SELECT 1 AS id");
    String log =
        newJob(source, "upsert", "incrementalColumn", "updated", "excludeTables", "report, tmp_*")
            .with("deleteWhen", "op=D")
            .succeeds();
    assertThat(log)
        .containsPattern("orders -> .* read=full, as the table has no watermark")
        .containsPattern(
            "codes -> .* read=full, as the table has no time column \"updated\"; without"
                + " deleteWhen");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRES"})
  void upsertsByUniqueOrTargetKeyAndNeverOverwrites(SourceServer server) throws Exception {
    SourceDb source =
        source(
            server,
            "CREATE TABLE by_unique (n int UNIQUE, id int NOT NULL UNIQUE)",
            "CREATE TABLE by_target (n int, id int)",
            "CREATE TABLE nullable (n int, id int UNIQUE)");
    List<String> tables = List.of("by_unique", "by_target", "nullable");
    sql("CREATE DATABASE %s", ods);
    sql(
        "CREATE TABLE %s.s_by_target (n int, id int, PRIMARY KEY (id) DISABLE NOVALIDATE) %s",
        ods, ACID);
    for (String table : tables) {
      source.run("INSERT INTO %s VALUES (1, 1), (2, 2)".formatted(table));
    }
    newJob(source, "overwrite").succeeds();
    for (String table : tables) {
      source.run("UPDATE %s SET n = 9 WHERE id = 2".formatted(table));
    }
    assertThat(newJob(source, "upsert", "where", "id = 2").failsWith("1 of 3 tables failed"))
        .containsPattern("nullable -> \\S+ +FAILED: .*primary key");
    assertThat(rowsOf("s_by_unique")).containsExactly("1|1", "9|2");
    assertThat(rowsOf("s_by_target")).containsExactly("1|1", "9|2");
    assertThat(rowsOf("s_nullable")).containsExactly("1|1", "2|2");
  }

  @Test
  void mirrorsTableWithoutKeyIntoEveryPartition() throws Exception {
    SourceDb source =
        source(
            SourceServer.MYSQL,
            "CREATE TABLE created (id int, region char(1))",
            "INSERT INTO created VALUES (1, 'a'), (2, 'b')",
            "CREATE TABLE external AS SELECT * FROM created");
    sql("CREATE DATABASE %s", ods);
    sql("CREATE EXTERNAL TABLE %s.s_external (id int) PARTITIONED BY (region string)", ods);
    Job job = newJob(source, "mirror").with("partitionBy", "region");
    job.succeeds();
    assertThat(definition("s_created").getParameters())
        .containsEntry("transactional", "true")
        .containsEntry("transactional_properties", "default");
    source.run("DELETE FROM created WHERE id = 2", "DELETE FROM external WHERE id = 2");
    assertThat(job.succeeds()).contains("overwritten, as the table has no key");
    assertThat(rowsOf("s_created")).containsExactly("1|a");
    assertThat(rowsOf("s_external")).containsExactly("1|a");

    source.run("DELETE FROM created", "DELETE FROM external");
    job.failsWith("2 of 2 tables failed", "The source table has no rows");
    assertThat(rowsOf("s_created")).containsExactly("1|a");
    assertThat(rowsOf("s_external")).containsExactly("1|a");
  }
}
