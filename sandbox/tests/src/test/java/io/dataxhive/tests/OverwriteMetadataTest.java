package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a load leaves in the metastore: the layout of old partitions, and their size. */
class OverwriteMetadataTest extends EndToEnd {
  private static final String UPDATE = "datax-hive.layout.update";

  /** Has two text partitions of one column, in what is now an ORC table of two. */
  private String alteredTable() throws IOException {
    String table = twoDays(Kind.TEXT);
    sql("ALTER TABLE %s ADD COLUMNS (note string)", table);
    sql("ALTER TABLE %s SET FILEFORMAT ORC", table);
    return table;
  }

  /** The job is killed once the call that updates both partitions is sent, or is answered. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filesAndLayoutChangeTogetherOrNotAtAll(boolean updated) throws Exception {
    String table = alteredTable();
    try (Relay relay = new Relay(hive.metastoreUri())) {
      CountDownLatch held = relay.holdAt(UPDATE, updated);
      Run run =
          hivewriter(table, "overwrite")
              .with("metaStoreUri", relay.uri())
              .slice(row(3, "a", "1"), row(4, "b", "2"))
              .start();
      eventually("the job updates", () -> held.getCount() == 0 || run.hasEnded());
      assertThat(held.getCount()).as(run.log()).isZero();
      run.kill();
    }
    if (updated) {
      hdfswriter(location(table).resolve("dt=1"), "append")
          .with("fileType", "orc")
          .with("column", columns("id int", "note string"))
          .failsWith("Run a hivewriter job");
    }
    hivewriter(table, "append").succeeds();

    assertThat(rows(table))
        .isEqualTo(updated ? List.of("3|a|1", "4|b|2") : List.of("1|NULL|1", "2|NULL|2"));
    assertThat(dataFiles(location(table))).hasSize(2);
  }

  @Test
  void anOverwriteUpdatesOnlyItsOwnPartition() throws Exception {
    String table = alteredTable();
    try (Relay relay = new Relay(hive.metastoreUri())) {
      relay.dropAt(UPDATE, true);
      hivewriter(table, "overwrite")
          .with("metaStoreUri", relay.uri())
          .with("partition", "dt=1")
          .slice(row(3, "a"))
          .succeeds();
    }
    assertThat(rows(table)).containsExactly("2|NULL|2", "3|a|1");
    assertThat(new ReadJob(this, table).lines()).isEqualTo(rows(table));
    assertThat(parameters(table, "1")).containsEntry("numRows", "1");
  }

  @Test
  void anInsertOnlyPartitionGetsAddedColumns() throws IOException {
    String table = twoDays(Kind.INSERT_ONLY);
    sql("ALTER TABLE %s ADD COLUMNS (note string)", table);
    hivewriter(table, "overwrite").slice(row(3, "a", "1")).succeeds();
    assertThat(rows(table)).containsExactly("2|NULL|2", "3|a|1");
  }

  private static Map<String, String> parameters(String table, String day) throws TException {
    try (HiveMetaStoreClient client = metastoreClient()) {
      return new ThriftHiveMetastore.Client(new TBinaryProtocol(client.getTTransport()))
          .get_partition("default", table, List.of(day))
          .getParameters();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "ORC"})
  void theSizeIsRecordedWhileItIsCertain(Kind kind) throws Exception {
    String table = twoDays(kind);
    hivewriter(table, "append").slice(row(3, "1"), row(4, "3"), row(5, "3")).succeeds();
    assertThat(parameters(table, "1")).doesNotContainKeys("numRows", "totalSize");
    Path third = location(table).resolve("dt=3");
    long bytes =
        dataFiles(third).stream()
            .filter(name -> !name.contains("_orc_acid_version"))
            .mapToLong(name -> third.resolve(name).toFile().length())
            .sum();
    assertThat(parameters(table, "3"))
        .containsEntry("numRows", "2")
        .containsEntry("totalSize", Long.toString(bytes))
        .doesNotContainKey("COLUMN_STATS_ACCURATE");

    hivewriter(table, "overwrite").with("partition", "dt=1").succeeds();
    assertThat(parameters(table, "1")).containsEntry("numRows", "0");
  }

  @Test
  void anExternalTablesSizeReachesHivesPlanner() throws IOException {
    String table = Kind.TEXT.create("(id int)");
    hivewriter(table, "overwrite").slice(Job.numbered(0, 777)).succeeds();
    sql("SET hive.fetch.task.conversion=none");
    try {
      assertThat(sql("EXPLAIN SELECT * FROM %s", table))
          .anyMatch(line -> line.matches(".*(rows=|Num rows: )777 .*"));
    } finally {
      sql("SET hive.fetch.task.conversion=more");
    }
  }
}
