package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.LockComponentBuilder;
import org.apache.hadoop.hive.metastore.LockRequestBuilder;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs and readers at the same time. */
class ConcurrencyTest extends EndToEnd {
  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "TEXT"})
  void aRunningOverwriteHoldsUpNeitherReadersNorAppendsNorOtherPartitions(Kind kind)
      throws IOException {
    String table = twoDays(kind);
    Cue cue = cue("overwrite");
    Run overwrite =
        hivewriter(table, "overwrite").with("partition", "dt=1").slice(row(3), cue.hold()).start();
    cue.awaitReader();
    hivewriter(table, "overwrite")
        .with("partition", "dt=2")
        .with("lockWaitSeconds", 1)
        .slice(row(4))
        .succeeds();
    hivewriter(table, "append")
        .with("lockWaitSeconds", 1)
        .slice(row(5, "1"), row(6, "1"))
        .succeeds();
    assertThat(rows(table)).containsExactly("1|1", "4|2", "5|1", "6|1");
    cue.release();
    overwrite.succeeds();
    assertThat(rows(table)).isIn(List.of("3|1", "4|2"), List.of("3|1", "4|2", "5|1", "6|1"));
  }

  @Test
  void readersDoNotSeeABaseBeforeItsCommit() throws Exception {
    assumeTrue(hive.version() == 4, "On Hive 3, bases follow the commit");
    String table = twoDays(Kind.FULL_ACID);
    try (Relay relay = new Relay(hive.metastoreUri())) {
      CountDownLatch placed = relay.holdAt("commit_txn", false);
      hivewriter(table, "overwrite").with("metaStoreUri", relay.uri()).slice(row(3, "1")).start();
      assertThat(placed.await(1, TimeUnit.MINUTES)).isTrue();
      assertThat(tree(location(table)))
          .anyMatch(name -> name.matches("dt=1/base_\\d+(_v\\d+)?/bucket_00000"));
      assertThat(rows(table)).containsExactly("1|1", "2|2");
    }
  }

  @Test
  void overwritesOfOnePartitionTakeTurnsUpToALimit() throws IOException {
    String table = twoDays(Kind.FULL_ACID);
    Cue cue = cue("first");
    Run first =
        hivewriter(table, "overwrite").with("partition", "dt=1").slice(row(3), cue.hold()).start();
    cue.awaitReader();
    hivewriter(table, "overwrite")
        .with("lockWaitSeconds", 1)
        .slice(row(4, "1"))
        .failsWith("stayed locked for 1 seconds, by " + System.getProperty("user.name") + "@");
    Run second = hivewriter(table, "overwrite").with("partition", "dt=1").slice(row(5)).start();
    second.awaitLog("Waiting for a lock on default." + table + ", held by");
    cue.release();
    first.succeeds();
    second.succeeds();
    assertThat(rows(table)).containsExactly("2|2", "5|1");
  }

  @Test
  void aStreamWaitsForAnExclusiveLock() throws Exception {
    String table = table("(id int) " + ACID);
    Cue cue = cue("started");
    Run stream =
        hivewriter(table, "append").with("commit", "streaming").slice(cue.hold(), row(2)).start();
    cue.awaitReader();
    try (HiveMetaStoreClient other = metastoreClient()) {
      long transaction = other.openTxn("dba");
      other.lock(
          new LockRequestBuilder("a schema change")
              .setUser("dba")
              .setTransactionId(transaction)
              .addLockComponent(
                  new LockComponentBuilder()
                      .setDbName("default")
                      .setTableName(table)
                      .setExclusive()
                      .setOperationType(DataOperationType.NO_TXN)
                      .build())
              .build());
      cue.release();
      stream.awaitLog("held by dba@");
      other.rollbackTxn(transaction);
    }
    stream.succeeds();
    assertThat(rows(table)).containsExactly("2");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "TEXT"})
  void appendsToTheSameNewPartitionsAllLand(Kind kind) throws IOException {
    String table = kind.create("(id int) PARTITIONED BY (dt string)");
    List<Run> runs = new ArrayList<>();
    List<Cue> cues = List.of(cue("a"), cue("b"), cue("c"));
    for (Cue cue : cues) {
      runs.add(
          hivewriter(table, "append")
              .slice(row(runs.size(), "1"), row(runs.size(), "2"), cue.hold())
              .start());
    }
    cues.forEach(Cue::awaitReader);
    for (Cue cue : cues) {
      cue.release();
    }
    for (Run run : runs) {
      run.succeeds();
    }
    assertThat(rows(table)).containsExactly("0|1", "0|2", "1|1", "1|2", "2|1", "2|2");
  }

  @Test
  void aRunOfOpenAndAbortedTransactionsElsewhereStopsNoJob() throws Exception {
    String table = twoDays(Kind.FULL_ACID);
    try (HiveMetaStoreClient client = metastoreClient()) {
      List<Long> others = client.openTxns("tester", 16).getTxn_ids();
      client.abortTxns(others.subList(0, 8));

      hivewriter(table, "upsert").with("primaryKey", "id").slice(Job.row(1, "2")).succeeds();

      client.abortTxns(others.subList(8, 16));
    }
    assertThat(rows(table)).containsExactly("1|2", "2|2");
  }
}
