package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Transactional tables in a metastore that is made to behave as that of HDP 3.1.5. */
class HdpTest extends EndToEnd {
  private static HdpMetastore hdp;

  @BeforeAll
  static void startSimulation() throws IOException {
    assumeTrue(hive.version() == 4, "The simulation stands before Hive 4");
    hdp = new HdpMetastore(hive.metastoreUri());
  }

  @AfterAll
  static void stopSimulation() throws IOException {
    if (hdp != null) {
      hdp.close();
    }
  }

  private Job job(String table, String mode) {
    return hivewriter(table, mode).with("metaStoreUri", hdp.uri());
  }

  @Test
  void theSimulationRefusesWhatAClientOfHive3WouldDo() throws Exception {
    String name = Kind.FULL_ACID.create("(id int)");
    sql("INSERT INTO %s VALUES (1)", name);
    Configuration conf = new Configuration();
    conf.set("hive.metastore.uris", hdp.uri());
    try (HiveMetaStoreClient client = new HiveMetaStoreClient(conf)) {
      ThriftHiveMetastore.Iface calls = callsOf(client);
      Table table = client.getTable("default", name);
      table.getParameters().remove("COLUMN_STATS_ACCURATE");
      assertThatThrownBy(() -> calls.alter_table("default", name, table))
          .hasMessageContaining("Cannot change stats state");
      table.setTableName("another");
      table.unsetId();
      assertThatThrownBy(() -> calls.create_table(table)).hasMessageContaining("no capabilities");
    }
  }

  @ParameterizedTest
  @CsvSource({"FULL_ACID,job", "FULL_ACID,streaming", "INSERT_ONLY,job"})
  void countsStayRightThroughAppendsAndOverwrites(Kind kind, String commit) throws IOException {
    String table = kind.create("(id int) PARTITIONED BY (dt string)");
    sql("INSERT INTO %s VALUES (1, '1'), (2, '2')", table);
    job(table, "append").with("commit", commit).slice(row(3, "1")).succeeds();
    assertThat(sql("SELECT count(*) FROM %s", table)).containsExactly("3");

    sql("ANALYZE TABLE %s COMPUTE STATISTICS", table);
    assertThat(
            job(table, "overwrite")
                .with("commit", commit)
                .slice(row(4, "1"), row(5, "2"), row(6, "2"), row(7, "2"))
                .succeeds())
        .contains("does not support the lock type EXCL_WRITE", "supports statistics by write id");
    assertThat(sql("SELECT count(*) FROM %s", table)).containsExactly("4");
    assertThat(new ReadJob(this, table, "metaStoreUri", hdp.uri()).lines())
        .containsExactly("4|1", "5|2", "6|2", "7|2");
  }

  @Test
  void aTableIsCreatedWidenedAndOverwritten() throws Exception {
    try {
      Job job = job("hdp.made", "overwrite").with("createTable", true).with("transactional", true);
      job.with("column", columns("id int")).slice(row(1)).succeeds();
      sql("INSERT INTO hdp.made VALUES (2)");
      sql("ANALYZE TABLE hdp.made COMPUTE STATISTICS FOR COLUMNS");
      job.with("column", columns("id bigint")).slice(row(1L << 40), row(3)).succeeds();

      assertThat(sql("SELECT count(*), max(id) FROM hdp.made")).containsExactly("3|" + (1L << 40));
      sql("DELETE FROM hdp.made WHERE id > 1");
      assertThat(rows("hdp.made")).containsExactly("1");
    } finally {
      dropDatabase("hdp");
    }
  }

  @Test
  void anOverwriteWaitsForAnother() throws IOException {
    String table = Kind.FULL_ACID.create("(id int)");
    Cue cue = cue("first");
    Run first = job(table, "overwrite").slice(row(1), cue.hold()).start();
    cue.awaitReader();
    job(table, "overwrite").with("lockWaitSeconds", 1).slice(row(2)).failsWith("stayed locked");
    cue.release();
    first.succeeds();
    assertThat(rows(table)).containsExactly("1");
  }

  @Test
  void orcColumnsAreMatchedByPosition() throws IOException {
    String table = Kind.ORC.create("(earlier int)");
    job(table, "append").slice(row(1)).succeeds();
    sql("ALTER TABLE %s CHANGE earlier later int", table);
    assertThat(new ReadJob(this, table, "metaStoreUri", hdp.uri()).lines()).containsExactly("1");
  }
}
