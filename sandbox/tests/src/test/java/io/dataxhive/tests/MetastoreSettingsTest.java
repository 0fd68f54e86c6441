package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.SiteFiles;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A metastore that keeps events, limits requests, has a second catalog and is in ZooKeeper. */
class MetastoreSettingsTest extends EndToEnd {
  private static Hive strict;
  private static int zooKeeperPort;
  private static Connection session;
  private static HiveMetaStoreClient client;

  /** For where Hive 3 lacks the call that the client itself would make. */
  private static ThriftHiveMetastore.Iface calls;

  @BeforeAll
  static void startOwnHive() throws Exception {
    zooKeeperPort = Hive.freePort(0);
    strict =
        Hive.startTied(
            Map.of(
                "sandbox.zookeeper.port",
                Integer.toString(zooKeeperPort),
                "hive.metastore.dml.events",
                "true",
                "hive.metastore.event.listeners",
                "io.dataxhive.sandbox.hive" + Hive.chosenVersion() + ".WriteListener",
                // As in a site file that was copied from Hive 4, where it is the default.
                "hive.txn.stats.enabled",
                "true",
                "hive.metastore.limit.partition.request",
                "3"));
    session = strict.connect();
    Configuration conf = new Configuration();
    conf.set("hive.metastore.uris", strict.metastoreUri());
    client = new HiveMetaStoreClient(conf);
    calls = new ThriftHiveMetastore.Client(new TBinaryProtocol(client.getTTransport()));
  }

  @AfterAll
  static void stopOwnHive() {
    if (strict != null) {
      strict.close();
    }
  }

  private Job job(String table, String mode) {
    return hivewriter(table, mode).with("metaStoreUri", strict.metastoreUri());
  }

  private static String createThere(Kind kind, String name, String partitioned) throws Exception {
    String table = name + "_" + kind.name().toLowerCase(Locale.ROOT);
    Sql.execute(
        session,
        "CREATE %s %s (id int) %s %s".formatted(kind.what, table, partitioned, kind.storage));
    return table;
  }

  /** Each as its kind, its partition, whether it replaces, and its files. */
  private static List<String[]> events(String table) throws IOException {
    return Files.readAllLines(strict.folder().resolve("events.log")).stream()
        .filter(line -> line.startsWith(table + "|"))
        .map(line -> line.substring(table.length() + 1).split("\\|"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"FULL_ACID,job", "FULL_ACID,streaming", "INSERT_ONLY,job", "TEXT,job"})
  void aLoadIsAnnouncedAsHivesOwnIs(Kind kind, String commit) throws Exception {
    assumeTrue(strict.version() == 4 || kind != Kind.INSERT_ONLY, "Hive 3 fails on its own event");
    String table = createThere(kind, commit, "PARTITIONED BY (dt string)");
    Sql.execute(session, "ALTER TABLE " + table + " ADD PARTITION (dt='1')");
    Sql.execute(session, "INSERT INTO " + table + " PARTITION (dt='1') VALUES (1)");
    job(table, "append").with("commit", commit).slice(row(2, "1")).succeeds();
    List<String[]> events = events(table);
    assertThat(events).hasSize(2);
    assertThat(events.get(1)).startsWith(Arrays.copyOf(events.get(0), 3));
    assertThat(Path.of(events.get(1)[3].replaceAll("^\\[file:|]$", ""))).isRegularFile();
    assertThat(events.get(1)[3]).isNotEqualTo(events.get(0)[3]);

    job(table, "overwrite").slice(row(3, "1"), row(4, "2")).succeeds();
    assertThat(events(table).stream().skip(2))
        .extracting(event -> event[2])
        .containsExactly("true", "true");
  }

  @Test
  void theMetastoreIsFoundThroughZooKeeper() throws Exception {
    assumeTrue(strict.version() == 4, "Only the metastore of Hive 4 registers itself");
    assertThat(strict.listeningAddresses())
        .allMatch(bound -> bound.getAddress().isLoopbackAddress());
    String table = createThere(Kind.FULL_ACID, "found", "");
    String dead = "127.0.0.1:" + Hive.freePort(0);
    String quorum = "zookeeper://" + dead + ",127.0.0.1:" + zooKeeperPort;
    job(table, "append")
        .with("metaStoreUri", quorum)
        .with("commit", "streaming")
        .slice(row(1))
        .succeeds();

    Map<String, String> site =
        Map.of(
            "hive.metastore.service.discovery.mode", "zookeeper",
            "hive.metastore.uris", "127.0.0.1",
            "hive.zookeeper.client.port", Integer.toString(zooKeeperPort));
    Files.writeString(folder.resolve("hive-site.xml"), SiteFiles.xml(site));
    assertThat(new ReadJob(this, table, "metaStoreUri", "", "confDir", folder.toString()).lines())
        .containsExactly("1");

    job(table, "append")
        .with("metaStoreUri", quorum + "/elsewhere")
        .failsWith("No metastore has registered under /elsewhere");
    job(table, "append")
        .with("metaStoreUri", "zookeeper://" + dead)
        .failsWith("No ZooKeeper lists the metastores at " + dead);
  }

  @Test
  void eachAbilityIsLoggedOnceAsTheServerHasIt() throws Exception {
    String table = createThere(Kind.FULL_ACID, "abilities", "PARTITIONED BY (dt string)");

    String log = job(table, "overwrite").slice(row(1, "1"), row(2, "2")).succeeds();

    String answer = strict.version() == 4 ? " supports " : " does not support ";
    for (String ability :
        List.of(
            "the lock type EXCL_WRITE",
            "bases that are named",
            "statistics by write id",
            "write notifications")) {
      assertThat(log).containsOnlyOnce(strict.metastoreUri() + answer + ability);
    }
    assertThat(Sql.lines(session, "SELECT id FROM " + table)).containsExactlyInAnyOrder("1", "2");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "ORC"})
  void morePartitionsThanOneRequestMayNameLand(Kind kind) throws Exception {
    String table = createThere(kind, "many", "PARTITIONED BY (dt int)");
    job(table, "overwrite")
        .slice(IntStream.range(0, 8).mapToObj(id -> row(id, id)).toArray(String[]::new))
        .succeeds();
    assertThat(Sql.lines(session, "SELECT id FROM " + table + " WHERE dt = 7"))
        .containsExactly("7");
    assertThat(calls.get_partition_names("default", table, (short) -1)).hasSize(8);
  }

  @ParameterizedTest
  @CsvSource({
    "FULL_ACID,''",
    "FULL_ACID,PARTITIONED BY (dt string)",
    "TEXT,PARTITIONED BY (dt string)"
  })
  void aTableInAnotherCatalogLoads(Kind kind, String partitioned) throws Exception {
    String catalog = "other" + client.getCatalogs().size();
    Path home = folder.resolve(catalog);
    Catalog created = new Catalog(catalog, home.toUri().toString());
    client.createCatalog(created);
    Database database = new Database("ods", null, home.resolve("ods").toUri().toString(), Map.of());
    database.setCatalogName(catalog);
    calls.create_database(database);
    Table table = client.getTable("default", createThere(kind, catalog, partitioned));
    table.setCatName(catalog);
    table.setDbName("ods");
    table.getSd().unsetLocation();
    table.unsetId();
    if (strict.version() == 3) {
      calls.create_table(table);
    } else {
      client.createTable(table);
    }

    job("ods." + table.getTableName(), "overwrite")
        .with("hadoopConfig", Map.of("metastore.catalog.default", catalog))
        .with("partition", partitioned.isEmpty() ? null : "dt=1")
        .slice(row(1))
        .succeeds();
    String location = client.getTable(catalog, "ods", table.getTableName()).getSd().getLocation();
    assertThat(dataFiles(Path.of(location.replaceFirst("^file:", ""))))
        .anyMatch(name -> name.matches(".*(bucket_00000|000000_0)"));
    if (!partitioned.isEmpty()) {
      assertThat(
              calls.get_partition_names("@" + catalog + "#ods", table.getTableName(), (short) -1))
          .containsExactly("dt=1");
    }
  }
}
