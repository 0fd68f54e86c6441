package io.dataxhive.tests;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The modes by key on transactional tables, with the rows and the rivals that those have. */
class AcidChangesTest extends ChangesByKey {
  private static final long SEED = Long.getLong("history.seed", 1);
  private static final int STEPS = Integer.getInteger("history.steps", 4);

  /** Without these settings, the sandbox's Hive 3 fails in some of the statements. */
  private static Connection newSession() throws SQLException {
    return DriverManager.getConnection(
        hive.jdbcUrl() + "?hive.stats.column.autogather=false;hive.auto.convert.join=false",
        System.getProperty("user.name"),
        "");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "INSERT_ONLY"})
  void rowsAreAddedReplacedMovedAndDeleted(Kind kind) throws IOException {
    assertEveryKindOfChange(kind);
  }

  @ParameterizedTest
  @EnumSource(names = {"ACID", "BUCKETED_ACID", "CONVERTED"})
  void jobsAndHiveTakeTurnsOnOneTable(TableHistory.Shape shape) throws Exception {
    Random random = new Random(new SplittableRandom(SEED * 37 + shape.ordinal()).nextLong());
    try (Connection session = newSession()) {
      TableHistory history = new TableHistory(session, shape, random, folder);
      for (int step = 1; step <= STEPS; step++) {
        history.step();
        if (step % 2 == 1) {
          changeSomeRows(history, random);
        }
      }
      List<String> before = rows(history.table);
      history.compact();
      awaitNoCompaction(history.table, "initiated|working");
      assertThat(rows(history.table)).as("%s", history.log).isEqualTo(before);
      changeSomeRows(history, random);
    }
  }

  /** A key may be in the table twice, and then both rows go. */
  private void changeSomeRows(TableHistory history, Random random) throws IOException {
    boolean partitioned =
        tree(location(history.table)).stream().anyMatch(name -> name.startsWith("dt="));
    Map<List<Object>, List<List<Object>>> byKey = new LinkedHashMap<>();
    for (List<Object> row : query("SELECT * FROM %s", history.table)) {
      byKey
          .computeIfAbsent(
              List.of(row.getFirst(), partitioned ? row.getLast() : ""), none -> new ArrayList<>())
          .add(row);
    }
    List<List<Object>> expected = new ArrayList<>();
    List<String> records = new ArrayList<>();
    for (List<List<Object>> rows : byKey.values()) {
      List<Object> record = new ArrayList<>(rows.getFirst());
      int choice = random.nextInt(6);
      record.set(2, "changed");
      if (choice == 0) {
        expected.add(new ArrayList<>(record));
      } else if (choice > 1) {
        expected.addAll(rows);
        continue;
      }
      record.add(choice);
      records.add(Job.row(record.toArray()));
    }
    hivewriter(history.table, "upsert")
        .with("primaryKey", partitioned ? "dt, id" : "id")
        .with("deleteWhen", "gone=true")
        .slice(records.toArray(String[]::new))
        .succeeds();
    history.log.add("an upsert");
    assertThat(records).isNotEmpty();
    assertThat(rows(history.table)).as("%s", history.log).isEqualTo(lines(expected));
  }

  @Test
  void stripesAndBucketsThatCannotHoldAKeyAreNotScanned() throws IOException {
    String table =
        table(
            "(id int, name string, PRIMARY KEY (id) DISABLE NOVALIDATE) CLUSTERED BY (id) INTO 4"
                + " BUCKETS "
                + ACID.replace(")", ", 'orc.stripe.row.count'='2000')"));
    hivewriter(table, "append").slice(Job.numbered(0, 40_000, "old")).succeeds();

    String log = hivewriter(table, "upsert").slice(Job.row(30_000, "new")).succeeds();

    // A stripe of its own bucket, and the batch of each other that shows its name to be right.
    assertThat(Integer.parseInt(log.replaceFirst("(?s).*Scanned the keys of (\\d+).*", "$1")))
        .isBetween(1, 2048 + 3 * 1024);
    hivewriter(table, "delete").slice(Job.numbered(1, 29_999)).succeeds();
    assertThat(rows(table))
        .hasSize(10_002)
        .contains("0|old", "29999|old", "30000|new")
        .doesNotContain("30000|old");
  }

  @Test
  void bucketsThatWereOnlyDeclaredHideNoKey() throws IOException {
    String table = Kind.FULL_ACID.create("(id int, name string)");
    hivewriter(table, "append").slice(Job.numbered(0, 5000, "old")).succeeds();
    sql("ALTER TABLE %s CLUSTERED BY (id) INTO 64 BUCKETS", table);

    assertThat(upsert(table).slice(Job.row(4000, "new"), Job.row(4001, "new")).succeeds())
        .contains("inserted=0 updated=2");
  }

  @Test
  void aSecondJobAndHivesMergeWaitTheirTurn() throws Exception {
    String table = Kind.FULL_ACID.create("(id int, n int) PARTITIONED BY (dt string)");
    hivewriter(table, "append").slice(Job.row(1, 0, "a")).succeeds();
    Cue held = cue("held");
    Run first =
        upsert(table)
            .slice(Job.row(1, 10, "a"), Job.row(2, 10, "a"), Job.row(3, 10, "a"), held.hold())
            .start();
    held.awaitReader();
    Run second = upsert(table).slice(Job.row(2, 20, "b")).start();
    second.awaitLog("Waiting for a lock");
    FutureTask<Boolean> merge =
        new FutureTask<>(
            () -> {
              try (Connection session = newSession()) {
                Sql.execute(
                    session,
                    "MERGE INTO "
                        + table
                        + " t USING (SELECT explode(array(1, 3)) AS id) s ON t.id = s.id WHEN"
                        + " MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT VALUES"
                        + " (s.id, 1, 'c')");
                return true;
              } catch (SQLException e) {
                assertThat(e.getMessage()).contains("conflict");
                return false;
              }
            });
    new Thread(merge).start();
    eventually("Hive waits too", () -> transactionsOn(table, "WAITING").size() == 2);

    held.release();

    first.succeeds();
    second.succeeds();
    int n = merge.get() ? 11 : 10;
    assertThat(rows(table)).containsExactly("1|" + n + "|a", "2|20|b", "3|" + n + "|a");
  }

  @Test
  void aDeleteThatTakesNoLockMakesTheJobTryAgain() throws Exception {
    String table = twoDays(Kind.FULL_ACID);
    long[] id =
        query("SELECT ROW__ID.writeid, ROW__ID.bucketid, ROW__ID.rowid FROM %s WHERE id = 1", table)
            .getFirst()
            .stream()
            .mapToLong(part -> Long.parseLong((String) part))
            .toArray();
    Cue scanned = cue("scanned");
    try (Relay relay = new Relay(hive.metastoreUri())) {
      relay.pauseAt("add_dynamic_partitions", scanned);
      Run run;
      try (HandmadeWrite rival = new HandmadeWrite(table, "dt=1", DataOperationType.DELETE)) {
        rival.delete(location(table).resolve("dt=1"), id, 1);
        run = upsert(table).with("metaStoreUri", relay.uri()).slice(Job.row(1, "2")).start();
        eventually(
            "the job has scanned",
            () -> {
              rival.keepAlive();
              return scanned.isReached();
            });
        rival.commit();
      }
      scanned.release();
      assertThat(run.succeeds()).contains("inserted=1 updated=0");
    }
    assertThat(rows(table)).containsExactly("1|2", "2|2");
  }

  @Test
  void aNewBaseWaitsForAnInsertThatItWouldHide() throws IOException {
    String table = twoDays(Kind.INSERT_ONLY);
    Cue held = cue("held");
    Run append =
        hivewriter(table, "append").slice(Job.row(3, "1"), Job.row(4, "1"), held.hold()).start();
    held.awaitReader();
    Run upsert = upsert(table).slice(Job.row(4, "2")).start();
    upsert.awaitLog("an open write");

    held.release();

    append.succeeds();
    upsert.succeeds();
    assertThat(rows(table)).containsExactly("1|1", "2|2", "3|1", "4|2");
  }

  @Test
  void trinoReadsTheChanges() throws IOException {
    String table = twoDays(Kind.FULL_ACID);
    hivewriter(table, "append").slice(Job.row(3, "1")).slice(Job.row(4, "1")).succeeds();
    upsert(table)
        .with("deleteWhen", "op=D")
        .slice(Job.row(1, "2", "U"), Job.row(4, "1", "D"), Job.row(5, "3", "I"))
        .succeeds();

    assertThat(trino("SELECT * FROM %s", table)).containsExactly("1|2", "2|2", "3|1", "5|3");
  }
}
