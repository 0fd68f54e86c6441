package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest extends EndToEnd {
  @Test
  void mixedKeysInAnyOrderAreCreatedInHivesOwnSpelling() throws IOException {
    String table = table("(id int) PARTITIONED BY (dt date, hr int) " + ACID);
    hivewriter(table, "append")
        .with("partition", "HR=03")
        .with("column", List.of("dt", "id"))
        .slice(
            row("2027/1/1", 1),
            row(new Job.Typed("day", "2027-01-02"), 2),
            row("20270103", 3),
            row("2027-01-01", 4))
        .succeeds();
    hivewriter(table, "append").with("partition", "hr=3/dt=2027-01-01").slice(row(5)).succeeds();
    assertThat(sql("SHOW PARTITIONS %s", table))
        .containsExactly("dt=2027-01-01/hr=3", "dt=2027-01-02/hr=3", "dt=2027-01-03/hr=3");
    assertThat(sql("SELECT id FROM %s WHERE dt = '2027-01-01' AND hr = 3", table))
        .containsExactly("1", "4", "5");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "PARQUET"})
  void oddValuesStayText(Kind kind) throws IOException {
    String table = kind.create("(id int) PARTITIONED BY (k string)");
    hivewriter(table, "append")
        .allowBadRows(1)
        .slice(
            row(1, "../../x"),
            row(2, "a=b:c%20'\"*"),
            row(3, "杭 州"),
            row(4, null),
            row(5, ""),
            row(6, "A"),
            row(7, "a"),
            row(8, "x".repeat(300)))
        .succeeds();
    assertThat(rows(table))
        .containsExactly(
            "1|../../x",
            "2|a=b:c%20'\"*",
            "3|杭 州",
            "4|__HIVE_DEFAULT_PARTITION__",
            "5|__HIVE_DEFAULT_PARTITION__",
            "6|A",
            "7|a");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "TEXT"})
  void aPartitionWithItsOwnLocation(Kind kind) throws IOException {
    String table = kind.create("(id int) PARTITIONED BY (dt string)");
    Path elsewhere = location(table).resolveSibling(table + "-elsewhere");
    sql("ALTER TABLE %s ADD PARTITION (dt='1')", table);
    sql("ALTER TABLE %s PARTITION (dt='1') SET LOCATION 'file:%s'", table, elsewhere);
    hivewriter(table, "append").with("partition", "dt=1").slice(row(1)).succeeds();
    hivewriter(table, "append").slice(row(2, "1")).succeeds();
    assertThat(rows(table)).containsExactly("1|1", "2|1");
    assertThat(dataFiles(location(table))).isEmpty();
  }

  @Test
  void aPartitionFromBeforeAnAlterTable() throws IOException {
    String table = table("(id int) PARTITIONED BY (dt string) " + ACID);
    hivewriter(table, "append").slice(row(1, "1")).succeeds();
    sql("ALTER TABLE %s ADD COLUMNS (note string)", table);
    sql("ALTER TABLE %s CHANGE id id bigint", table);
    hivewriter(table, "append").slice(row(5_000_000_000L, "new", "1")).succeeds();
    assertThat(rows(table)).containsExactly("1|NULL|1", "5000000000|new|1");
    assertThat(sql("SELECT sum(id), max(note) FROM %s", table)).containsExactly("5000000001|new");
  }

  @Test
  void aPlainPartitionThatWouldMisreadTheFilesIsRefused() throws IOException {
    String table = twoDays(Kind.TEXT);
    List<String> files = tree(location(table));
    sql("ALTER TABLE %s ADD COLUMNS (note string)", table);
    hivewriter(table, "append")
        .with("partition", "dt=1")
        .slice(row(3, "x"))
        .failsWith("partition dt=1", "has other columns");
    hivewriter(table, "append")
        .slice(row(3, "x", "3"), row(3, "x", "2"))
        .failsWith("partition dt=2", "has other columns");
    assertThat(tree(location(table))).isEqualTo(files);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ADD COLUMNS (extra string)", "CHANGE COLUMN id id bigint", "SET FILEFORMAT ORC"})
  void theStatementInARefusalMendsThePartition(String change) throws IOException {
    String table = Kind.TEXT.create("(id int, note string) PARTITIONED BY (dt string)");
    hivewriter(table, "append").slice(row(1, "a", "1"), row(2, "b", "2")).succeeds();
    sql("ALTER TABLE %s %s", table, change);
    boolean wider = change.startsWith("ADD");
    Function<String, String> rowOf = day -> wider ? row(3, "c", "d", day) : row(3, "c", day);

    String log =
        hivewriter(table, "append")
            .slice(rowOf.apply("1"), rowOf.apply("2"))
            .failsWith("partition dt=1", "In all, 2 of the job's partitions");
    Matcher statement = Pattern.compile("run in Hive: (.*?);").matcher(log);
    assertThat(statement.find()).isTrue();
    sql("%s", statement.group(1));

    hivewriter(table, "append").slice(rowOf.apply("1")).succeeds();
    assertThat(rows(table))
        .containsExactlyElementsOf(
            wider
                ? List.of("1|a|NULL|1", "2|b|NULL|2", "3|c|d|1")
                : List.of("1|a|1", "2|b|2", "3|c|1"));
  }

  @Test
  void aPartitionWithAnotherDelimiterIsNotAdvisedToBeRewritten() throws IOException {
    String table = Kind.TEXT.create("(id int, note string) PARTITIONED BY (dt string)");
    hivewriter(table, "append").slice(row(1, "a", "1")).succeeds();
    sql("ALTER TABLE %s SET SERDEPROPERTIES ('field.delim'='|')", table);

    String log =
        hivewriter(table, "append")
            .slice(row(2, "b", "1"))
            .failsWith("field.delim", "Give the table the partition's settings again");

    assertThat(log).doesNotContain("INSERT OVERWRITE");
  }

  @Test
  void hivesCompactorFindsDynamicAppends() throws IOException {
    String table =
        table(
            "(id int) PARTITIONED BY (dt string) STORED AS ORC TBLPROPERTIES"
                + " ('transactional'='true',"
                + " 'compactorthreshold.hive.compactor.delta.num.threshold'='2')");
    for (int id = 0; id < 3; id++) {
      hivewriter(table, "append").slice(row(id, "a"), row(id, "B")).succeeds();
    }
    Path location = location(table);
    eventually(
        "both partitions are compacted",
        () -> tree(location).stream().filter(name -> name.matches("dt=./base_[^/]*")).count() == 2);
    assertThat(rows(table)).containsExactly("0|B", "0|a", "1|B", "1|a", "2|B", "2|a");
  }

  @Test
  void keysOfEveryTypeNameThePartitionThatHiveMakes() throws IOException {
    String definition =
        "(id int) PARTITIONED BY (shop string, c char(4), v varchar(4), m decimal(5,2), t"
            + " timestamp, d double, b boolean, z timestamp with local time zone)";
    String hives = Kind.TEXT.create(definition);
    String ours = Kind.TEXT.create(definition);
    String at = "2027-01-02 03:04:05";
    // Hive 3 cannot gather statistics for such keys.
    sql("SET hive.stats.autogather=false");
    List<String> partitions =
        List.of(
            "shop=\"O'Neil\", c='ab', v='ab ', m=1.50, t='%1$s', d=1e10, b=true, z='%1$s UTC'",
            "shop='x', c='好😀', v='v', m=10, t='%1$s.500', d=1, b=false, z='%1$s.5 UTC'",
            "shop='x', c=' ', v='v', m=0, t='%1$s', d=1, b=false, z='%1$s UTC'");
    try {
      for (int i = 0; i < partitions.size(); i++) {
        sql(
            "INSERT INTO %s PARTITION (%s) VALUES (%d)",
            hives, partitions.get(i).formatted(at), i + 1);
      }
    } finally {
      sql("SET hive.stats.autogather=true");
    }
    hivewriter(ours, "append")
        .slice(
            row(0, "O'Neil", "ab  ", "ab ", "1.5", at, "1e10", 1, at + "Z"),
            row(2, "x", "好😀", "v", "10.00", at + ".500", 1, false, at + ".5Z"),
            row(3, "x", "", "v", 0, at, 1, false, at + "Z"))
        .succeeds();
    hivewriter(ours, "overwrite")
        .with(
            "partition", "shop=O'Neil,c=ab,v='ab ',m=1.50,t=%s,d=1e10,b=true,z=%1$sZ".formatted(at))
        .slice(row(1))
        .succeeds();
    assertThat(sql("SHOW PARTITIONS %s", ours))
        .hasSize(3)
        .isEqualTo(sql("SHOW PARTITIONS %s", hives));
    assertThat(rows(ours)).isEqualTo(rows(hives));
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "TEXT"})
  void aCharPartitionThatExistsWithoutItsPaddingIsUsed(Kind kind) throws IOException {
    String table = kind.create("(id int) PARTITIONED BY (k char(4))");
    sql("SET hive.typecheck.on.insert=false");
    try {
      sql("ALTER TABLE %s ADD PARTITION (k='ab')", table);
    } finally {
      sql("SET hive.typecheck.on.insert=true");
    }
    hivewriter(table, "append").slice(row(1, "ab"), row(2, "cd")).succeeds();
    hivewriter(table, "overwrite").with("partition", "k=ab").slice(row(3)).succeeds();
    assertThat(sql("SHOW PARTITIONS %s", table)).containsExactly("k=ab", "k=cd  ");
    assertThat(sql("SELECT id FROM %s", table)).containsExactly("2", "3");
  }

  @Test
  void bothWritersPadACharKey() throws IOException {
    String table = table("(id int) PARTITIONED BY (k char(4)) " + ACID);
    hivewriter(table, "append").with("partition", "k=ab").slice(row(1)).succeeds();
    hivewriter(table, "append").slice(row(2, "ab")).succeeds();
    hdfswriter(folder.resolve("landing"), "append")
        .with("jdbcUrl", hive.jdbcUrl())
        .with("table", table)
        .with("partition", "k=ab")
        .slice(row(3))
        .succeeds();
    assertThat(sql("SHOW PARTITIONS %s", table)).containsExactly("k=ab  ");
    assertThat(sql("SELECT id FROM %s", table)).containsExactly("1", "2", "3");
  }

  @Test
  void aNamedPartitionIsNotReadByTheJobsDatePattern() throws IOException {
    String table = table("(id int) PARTITIONED BY (dt date) " + ACID);
    hivewriter(table, "overwrite")
        .commonColumn("dateFormat", "ddMMyyyy")
        .with("partition", "dt=20120112")
        .slice(row(1))
        .succeeds();
    assertThat(rows(table)).containsExactly("1|2012-01-12");
  }
}
