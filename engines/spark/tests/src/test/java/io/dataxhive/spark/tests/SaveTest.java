package io.dataxhive.spark.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.sandbox.ListeningSockets;
import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Sql;
import io.dataxhive.spark.harness.Spark;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SaveTest extends OnSpark {
  @ParameterizedTest
  @EnumSource
  void appendsAndOverwritesPartitions(Kind kind) {
    String table = kind.create("(id int, name string) PARTITIONED BY (dt string, hr int)");
    String option = "table=" + table;
    spark.save(
        "SELECT id % 3 hr, 'a' DT, 'n' || id Name, id FROM range(0, 6, 1, 2)", "append", option);
    spark.save(
        "SELECT 1 hr, 'new' name, 9 id", "overwrite", "TABLE=default." + table, "partition=dt=a");
    spark.save("SELECT 'none' name, 0 id WHERE false", "overwrite", option, "partition=hr=2/dt=a");

    assertThat(rows(table)).containsExactly("0|n0|a|0", "3|n3|a|0", "9|new|a|1");
  }

  @Test
  void bucketsAreHivesOwn() {
    for (Kind kind : List.of(Kind.FULL_ACID, Kind.ORC)) {
      String table = kind.create("(id bigint) CLUSTERED BY (id) INTO 3 BUCKETS");
      spark.save("SELECT id FROM range(0, 60, 1, 2)", "append", "table=" + table);
      List<String> rows =
          ask("SELECT INPUT__FILE__NAME, (murmur_hash(id) & 2147483647) % 3 FROM " + table);
      assertThat(rows)
          .hasSize(60)
          .allMatch(row -> row.matches(".*/(?:bucket_0000|00000)(\\d)(?:_0[^/]*)?\\|\\1"));
    }
  }

  @Test
  void beansMatchByName() {
    String table = Kind.FULL_ACID.create("(seller string, buyer string)");
    spark.save("SELECT 'old' seller, 'old' buyer", "append", "table=" + table);
    spark.run("bean", "sells", "buys");
    assertThat(spark.sql("TABLE bean")).containsExactly("buys|sells");

    spark.save("TABLE bean", "overwrite", "table=" + table);
    assertThat(rows(table)).containsExactly("sells|buys");
  }

  @Test
  void oneErrorListsEveryMismatchBeforeATaskStarts() {
    String table =
        Kind.ORC.create(
            "(id int, amount double, day date, tags array<int>, place struct<x:int,y:int>)"
                + " PARTITIONED BY (dt string)");
    Path started = folder.resolve("started");
    String query =
        "SELECT id, id ID, 1 amuont, true day, array(array(1)) tags, named_struct('x', 1, 'z', 2)"
            + " place FROM range(1) WHERE fault('throw', '%s')".formatted(started);

    assertThat(failure(() -> spark.save(query, "append", "table=" + table)))
        .contains(
            "\"id\" is in the rows twice",
            "\"amount\" (double) is missing",
            "\"amuont\" is not in the table. Did you mean \"amount\"?",
            "\"day\" is boolean in the rows, but date in the table",
            "\"tags.element\" is array<int> in the rows, but int in the table",
            "\"place.z\" is not in the table",
            "\"dt\" (string) is missing");
    assertThat(started).doesNotExist();
  }

  @Test
  void aStructFieldThatIsLeftOutIsNull() {
    String table = Kind.ORC.create("(place struct<x:int,y:string,z:int>)");
    spark.save("SELECT named_struct('Z', 3, 'y', 'b') place", "append", "table=" + table);
    assertThat(rows(table)).containsExactly("{\"x\":null,\"y\":\"b\",\"z\":3}");
  }

  @Test
  void columnsAreLeftOutOnlyOnPurpose() {
    String table = Kind.FULL_ACID.create("(id int, note string, state string DEFAULT 'new')");
    String option = "table=" + table;
    assertThat(failure(() -> spark.save("SELECT 1 id", "append", option)))
        .contains("\"note\" (string) is missing")
        .doesNotContain("state");

    spark.save("SELECT 1 id", "append", option, "column=id");
    spark.save("SELECT 3 id, 'x' note", "append", option);
    spark.sql("INSERT INTO hive.default." + table + " VALUES (2, 'sql', DEFAULT)");
    assertThat(rows(table)).containsExactly("1|NULL|new", "2|sql|new", "3|x|new");
  }

  /** Spark's own catalog cannot reach Hive 4, so here it holds a table with the same files. */
  @Test
  void theSessionSeesWhatItHasSaved() {
    String table = Kind.PARQUET.create("(id int)");
    // The argument of save() is this option.
    String path = "path=default." + table;
    spark.save("SELECT 1 id", "append", path);
    spark.sql(
        "CREATE TABLE %s (id int) USING parquet LOCATION '%s'".formatted(table, location(table)));
    spark.sql("CREATE TEMP VIEW over_%s AS TABLE %1$s".formatted(table));
    assertThat(spark.sql("TABLE " + table)).containsExactly("1");

    spark.save("SELECT 2 id", "overwrite", path);
    assertThat(spark.sql("TABLE " + table)).containsExactly("2");
    spark.sql("CACHE TABLE over_" + table);
    spark.sql("INSERT INTO hive.default." + table + " VALUES (3)");

    assertThat(spark.sql("TABLE over_" + table)).containsExactlyInAnyOrder("2", "3");
    assertThat(failure(() -> spark.save("SELECT 4 id", "append", path, "table=other")))
        .contains("named twice");
    assertThat(failure(() -> spark.save("SELECT 4 id", "append", "path=" + location(table))))
        .contains("writes tables, not paths");
  }

  @Test
  void optionsAreHivewriters() throws IOException {
    String table = Kind.ORC.create("(id int)");
    String option = "table=" + table;
    spark.save("SELECT 1 id", "append", option, "label=once", "confDir=" + hive.confDir());
    spark.save("SELECT 2 id", "append", option, "label=once");

    assertThat(failure(() -> spark.save("SELECT 3 id", "append", option, "writeMode=nonConflict")))
        .contains("nonConflict", table);
    assertThat(failure(() -> spark.save("SELECT 3 id", "append", option, "writeMode=overwrite")))
        .contains("Spark's mode is append");
    assertThat(failure(() -> spark.save("SELECT 3 id", "append", option, "partiton=a=1")))
        .contains("Did you mean \"partition\"?");
    assertThat(failure(() -> spark.run("savePartitionedBy", "SELECT 3 id", "id", option)))
        .contains("is not partitioned by");
    assertThat(rows(table)).containsExactly("1");
    assertThat(staging(table)).isEmpty();
  }

  @Test
  void theExampleLoadsTheOrders() throws IOException {
    Path examples = Project.ROOT.resolve("examples");
    Sql.statements(Files.readString(examples.resolve("orders.sql"))).forEach(OnSpark::ask);
    spark.run("example", hive.metastoreUri(), examples.resolve("orders.csv").toString());

    assertThat(rows("ods.orders"))
        .containsExactly(
            "1001|Store 12|32.43|true|2027-01-01 09:15:00.0|[\"tea\",\"cups\"]|2027-01-01",
            "1002|杭州门店|1280.00|true|2027-01-01 23:59:59.25|[\"茶具\"]|2027-01-01",
            "1003|Web, mobile|7.50|false|2027-01-02 00:00:01.0|[]|2027-01-02",
            "1004|Store 12|NULL|false|2027-01-02 18:30:00.0|NULL|2027-01-02");
  }

  @Test
  void sparksOwnHiveAndParquetWorkBesideTheJar() throws IOException {
    for (Kind kind : List.of(Kind.ORC, Kind.PARQUET)) {
      String table = kind.create("(id bigint)");
      Path location = location(table);
      spark.save("SELECT 1L id", "append", "table=" + table);
      spark.run("save", "SELECT 2L id", kind.name(), "append", "path=" + location);

      assertThat(spark.sql("SELECT * FROM %s.`%s`".formatted(kind, location)))
          .containsExactlyInAnyOrder("1", "2");
    }
    try (ZipFile jar = new ZipFile(Spark.shippedJar().toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .allMatch(name -> name.startsWith("io/dataxhive/"));
    }
  }

  /** Shading renames text too, and a table would then be refused for its SerDe. */
  @Test
  void theJarKeepsHivesNamesOfFormats() throws IOException {
    try (ZipFile jar = new ZipFile(Spark.shippedJar().toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith("io/dataxhive/formats/schema/")) {
          String text = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
          assertThat(text.contains("io.dataxhive.shaded.")).as(entry.getName()).isFalse();
        }
      }
    }
  }

  @Test
  void theDriverAndItsExecutorsListenOnLoopbackOnly() throws IOException {
    spark.sql("SELECT max(id) FROM range(10)");
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (ProcessHandle process : spark.processes()) {
      addresses.addAll(ListeningSockets.of(process.pid()));
    }
    assertThat(spark.processes()).hasSizeGreaterThan(1);
    assertThat(addresses).isNotEmpty().allMatch(bound -> bound.getAddress().isLoopbackAddress());
  }
}
