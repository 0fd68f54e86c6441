package io.dataxhive.mysql.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.util.SqlQuoting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineSetupTest extends WithServers {
  private static final String QUERY = "SELECT 1 AS id, 'a' AS name";

  private void assertNothingMade(String database, String table) throws SQLException {
    assertThat(dags()).doesNotExist();
    assertThat(inHive("SHOW DATABASES")).doesNotContain(List.of(database));
    assertThat(inMysql("SHOW TABLES LIKE '" + table + "%'")).isEmpty();
  }

  @Test
  void makesBothTablesWithoutRunningTheQuery() throws Exception {
    inHive("CREATE TABLE one_row (n int)");
    inHive(
        "LOAD DATA LOCAL INPATH '%s' INTO TABLE one_row"
            .formatted(Files.writeString(scratch.resolve("row"), "1\n")));
    String owner = "张三 o'b\\\"; -- ${env:HOME}";
    setUp(
            "Made.Shapes",
            """
            SELECT CAST(sum(n) AS decimal(38,10)) AS Amount, CAST('a' AS varchar(20)) AS `order`,
              CAST('a' AS varchar(60000)) AS wide, CAST(1 AS float) AS f, current_timestamp AS `时间`
            FROM one_row WHERE assert_true(n = 0) IS NULL\
            """,
            Map.of("owner", owner))
        .succeeded();

    assertThat(inHive("SHOW TBLPROPERTIES made.shapes"))
        .contains(
            List.of("lifecycle", "30"),
            List.of("owner", owner),
            List.of("parquet.compression", "SNAPPY"));
    assertThat(inHive("SHOW CREATE TABLE made.shapes").toString())
        .contains("`amount` decimal(38,10)", "`wide` varchar(60000)", "ParquetHiveSerDe")
        .containsPattern("PARTITIONED BY \\(\\W+dt` string\\)");
    assertThat(
            inMysql(
                "SELECT concat_ws(' ', column_name, column_type, character_set_name,"
                    + " nullif(column_key, '')) FROM information_schema.columns"
                    + " WHERE table_name = 'shapes' ORDER BY ordinal_position"))
        .extracting(row -> row.get(0))
        .containsExactly(
            "dt date MUL",
            "amount decimal(38,10)",
            "order varchar(20) utf8mb4",
            "wide mediumtext utf8mb4",
            "f double",
            "时间 datetime(6)");
    assertThat(folder("made.shapes").toFile().list())
        .containsExactlyInAnyOrder("shapes_dag.py", "shapes.json", "shapes.hql");
    assertNoPasswordOnDisk();
  }

  @Test
  void hiveReadsAQuotedStringAsItWasGiven() throws Exception {
    String[] pieces = {
      "a",
      "'",
      "\"",
      "`",
      "\\",
      ";",
      "--",
      "/*",
      "*/",
      "\n",
      "\t",
      " ",
      "%",
      "_",
      "0",
      "001",
      "u0041",
      "n",
      "$",
      "{",
      "}",
      "${system:java.version}",
      "中",
      "😀"
    };
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      texts.add(random.ints(i % 12, 0, pieces.length).mapToObj(n -> pieces[n]).collect(joining()));
    }
    String literals = texts.stream().map(SqlQuoting::hiveString).collect(joining(", "));

    assertThat(inHive("SELECT hex(s) FROM (SELECT explode(array(" + literals + ")) AS s) t"))
        .extracting(row -> new String(HexFormat.of().parseHex((String) row.get(0)), UTF_8))
        .containsExactlyElementsOf(texts);
    // Without the escape, Hive fills the variable in.
    assertThat(inHive("SELECT '${system:java.version}'").toString()).doesNotContain("${");
  }

  @Test
  void aDryRunPrintsAllAndMakesNothing() throws Exception {
    assertThat(setUp("dry.dry", QUERY, Map.of(), "--dry-run").succeeded())
        .contains("CREATE TABLE `dry`.`dry`", "CREATE TABLE `dry` (", "INSERT OVERWRITE TABLE")
        .contains("mysqlwriter", "with DAG(", "the query has no ${dt}");
    assertNothingMade("dry", "dry");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT 1 AS a, 1 + 1                                     | Column 2 of the query has no name
          SELECT a, count(*) FROM (SELECT 1 a) t GROUP BY a        | Column 2 of the query has no name
          SELECT 1 AS a, 2 AS A                                    | two columns named "a"
          SELECT a, a FROM (SELECT 1 a) t                          | two columns named "a"
          SELECT * FROM (SELECT 1 a) x JOIN (SELECT 1 a) y ON true | two columns named "a"
          SELECT 1 AS a, 2 AS b, 3 AS a LIMIT 5                    | two columns named "a"
          SELECT '${dt}' AS dt                                     | has a column "dt"
          SELECT 1 AS `a, b`                                       | "a, b" cannot pass
          SELECT array(1) AS a                                     | "a" is of type array
          SELECT NULL AS a                                         | "a" is of type void
          SELECT a FROM nowhere                                    | Table not found 'nowhere'
          """)
  void refusesAQuery(String query, String message) throws Exception {
    assertThat(setUp("bad.bad", query, Map.of()).failed()).contains(message);
    assertNothingMade("bad", "bad");
  }

  @Test
  void refusesAWrongPassword() throws Exception {
    assertThat(setUp("bad.bad", QUERY, Map.of("jdbc1passwd", SECRET)).failed())
        .contains("Access denied", "jdbc1 keys");
    assertNothingMade("bad", "bad");
  }

  @Test
  void refusesAnExistingFolder() throws Exception {
    Files.createDirectories(folder("bad.bad"));
    assertThat(setUp("bad.bad", QUERY, Map.of()).failed()).contains("exists already");
    assertThat(folder("bad.bad")).isEmptyDirectory();
    assertThat(inMysql("SHOW TABLES LIKE 'bad%'")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          h1 | (id bigint, name string) PARTITIONED BY (dt string) STORED AS PARQUET | is id bigint
          h2 | (id int, name string, dt string) STORED AS PARQUET | partition columns are []
          h3 | (id int, name string) PARTITIONED BY (dt string) STORED AS ORC | not stored as Parquet
          """)
  void refusesAnotherSchemaInHive(String table, String shape, String message) throws Exception {
    inHive("CREATE TABLE " + table + " " + shape);
    assertThat(setUp("default." + table, QUERY, Map.of()).failed()).contains(message);
    assertNothingMade("none", table);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          m1 | (dt date, id int, name varchar(9), KEY (dt)) CHARSET=utf8mb4 | is name varchar(9)
          m2 | (dt date, id int, name longtext, KEY (dt)) CHARSET=latin1    | longtext in latin1
          m3 | (dt date, id int, name longtext) CHARSET=utf8mb4             | no index starts with dt
          m4 | (dt date, id int, KEY (dt))                                  | column 3 is missing
          m5 | (dt date) ENGINE=MyISAM                                      | not an InnoDB table
          m6 | (dt date) COMMENT='hive-to-mysql: other.m6'                  | another pipeline fills it
          """)
  void refusesAnotherSchemaInMysql(String table, String shape, String message) throws Exception {
    inMysql("CREATE TABLE " + table + " " + shape);
    assertThat(setUp("bad." + table, QUERY, Map.of()).failed()).contains(message);
    assertNothingMade("bad", table + "__staging");
  }

  @Test
  void aRerunAfterAFailureFinishesTheJob() throws Exception {
    Path obstacle = Files.createDirectories(dags().resolve("again/.again.partial/again.json"));
    assertThat(setUp("again.again", QUERY, Map.of()).failed()).contains("Could not write");
    assertThat(folder("again.again")).doesNotExist();
    inMysql("INSERT INTO again VALUES ('2027-01-01', 1, 'kept')");

    Files.delete(obstacle);
    setUp("again.again", QUERY, Map.of()).succeeded();
    assertThat(dags().resolve("again").toFile().list()).containsExactly("again");
    assertThat(folder("again.again").resolve("again_dag.py")).exists();
    assertThat(inMysql("SELECT name FROM again")).containsExactly(List.of("kept"));
  }
}
