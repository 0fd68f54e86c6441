package io.dataxhive.spark.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogTest extends OnSpark {
  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "ORC"})
  void insertsIntoStaticAndDynamicPartitions(Kind kind) {
    String table = kind.create("(id int) PARTITIONED BY (dt date, site string)");
    String target = "hive.default." + table;
    spark.sql("INSERT INTO " + target + " PARTITION (dt='2027-01-01', site='a/b,c=d') VALUES (1)");
    spark.sql(
        "INSERT INTO " + target + " PARTITION (dt='2027-01-02', site) VALUES (2, 'x'), (3, 'y')");
    spark.run("insertInto", "SELECT 4, DATE'2027-01-03', 'z'", "append", target);
    assertThat(rows(table))
        .containsExactly(
            "1|2027-01-01|a/b,c=d", "2|2027-01-02|x", "3|2027-01-02|y", "4|2027-01-03|z");

    spark.sql(
        "INSERT OVERWRITE "
            + target
            + " PARTITION (dt='2027-01-01', site='a/b,c=d') SELECT 0 WHERE false");
    spark.sql("INSERT OVERWRITE " + target + " PARTITION (dt='2027-01-02', site) VALUES (5, 'x')");
    spark.run("insertInto", "SELECT 6, DATE'2027-01-03', 'z'", "overwrite", target);
    assertThat(rows(table)).containsExactly("3|2027-01-02|y", "5|2027-01-02|x", "6|2027-01-03|z");
  }

  @Test
  void takesColumnListsNestedTypesAndTheDynamicMode() {
    String table =
        Kind.FULL_ACID.create(
            "(a varchar(2), b map<string,struct<t:timestamp,d:decimal(4,1)>>) PARTITIONED BY (p"
                + " int)");
    spark.sql("SET spark.sql.sources.partitionOverwriteMode=dynamic");
    try {
      for (String text : new String[] {"1", "2"}) {
        spark.sql(
            """
            INSERT OVERWRITE hive.%s (p, b, a)
            VALUES (7, map('k', named_struct('t', TIMESTAMP'2027-01-02 03:04:05', 'd', 1.5)), '%s')\
            """
                .formatted(table, text));
      }
    } finally {
      spark.sql("RESET spark.sql.sources.partitionOverwriteMode");
    }
    assertThat(failure(() -> spark.sql("INSERT INTO hive." + table + " VALUES ('abc', NULL, 7)")))
        .contains("column \"a\" (varchar(2)) cannot take \"abc\"");
    assertThat(rows(table))
        .containsExactly("2|{\"k\":{\"t\":\"2027-01-02 03:04:05\",\"d\":1.5}}|7");
  }

  @Test
  void aColumnListLeavesTheOtherColumnsToHive() {
    String table =
        Kind.FULL_ACID.create(
            "(note string, id int NOT NULL ENFORCED, state varchar(5) DEFAULT CAST('new' AS"
                + " varchar(5)), n tinyint DEFAULT 1Y, price decimal(4,1) DEFAULT CAST(1.5 AS"
                + " decimal(4,1)), day date DEFAULT CURRENT_DATE(), who string DEFAULT"
                + " CURRENT_USER()) PARTITIONED BY (p int)");
    String target = "hive.default." + table;

    spark.sql("INSERT INTO " + target + " (p, ID) VALUES (1, 1), (2, 2)");
    spark.sql(
        "WITH t AS (SELECT 3, 'x') INSERT OVERWRITE "
            + target
            + " PARTITION (p=2) (id, note) TABLE t");
    spark.sql("INSERT INTO " + target + " (id, state, p) VALUES (4, DEFAULT, 1), (5, NULL, 1)");

    assertThat(failure(() -> spark.sql("INSERT INTO " + target + " (p) VALUES (1)")))
        .contains("\"id\" (int) is missing");
    assertThat(failure(() -> spark.sql("INSERT INTO " + target + " (idd, p) VALUES (1, 1)")))
        .contains("idd");
    assertThat(
            ask(
                "SELECT id, note, state, n, price, p FROM "
                    + table
                    + " WHERE day IS NOT NULL AND who <> ''"))
        .containsExactlyInAnyOrder(
            "1|NULL|new|1|1.5|1", "3|x|new|1|1.5|2", "4|NULL|new|1|1.5|1", "5|NULL|NULL|1|1.5|1");
  }

  @Test
  void anOverwriteKeepsToItsCondition() {
    String table = Kind.ORC.create("(id int) PARTITIONED BY (dt string)");
    String target = "hive.default." + table;
    spark.run("overwriteWhere", "SELECT 'a' dt, 1 id", target, "dt = 'a'");

    assertThat(
            failure(() -> spark.run("overwriteWhere", "SELECT 'b' dt, 2 id", target, "dt = 'a'")))
        .contains("A row has dt=b, but the overwrite is of dt=a");
    assertThat(
            failure(
                () ->
                    spark.run(
                        "overwriteWhere", "SELECT 'a' dt, 2 id", target, "dt = 'a' AND id = 2")))
        .contains("Only whole partitions");
    assertThat(rows(table)).containsExactly("1|a");
  }

  @Test
  void listsTablesAndChangesNone() {
    String table = Kind.ORC.create("(id int)");
    assertThat(spark.sql("SHOW TABLES IN hive.default")).contains("default|" + table + "|false");
    assertThat(failure(() -> spark.sql("INSERT INTO hive.default.absent VALUES (1)")))
        .contains("TABLE_OR_VIEW_NOT_FOUND");
    assertThat(failure(() -> spark.sql("DROP TABLE hive.default." + table))).contains("in Hive");
    assertThat(rows(table)).isEmpty();
  }

  @Test
  void aConditionMustNameOneWholePartition() {
    String table = Kind.ORC.create("(id int) PARTITIONED BY (dt string, hr int)");
    String target = "hive.default." + table;
    String row = "SELECT 3 id, 'a' dt, 1 hr";
    spark.sql("INSERT INTO " + target + " VALUES (1, 'a', 1), (2, 'a', 2)");

    for (String condition : List.of("dt = 'a'", "dt <=> 'a'", "true", "1 = 1")) {
      assertThat(
              List.of(
                  failure(
                      () ->
                          spark.sql(
                              "INSERT INTO %s REPLACE WHERE %s %s"
                                  .formatted(target, condition, row))),
                  failure(() -> spark.run("overwriteWhere", row, target, condition))))
          .as(condition)
          .allMatch(message -> message.contains("must name one whole partition"));
    }
    assertThat(failure(() -> spark.run("overwriteAll", row, target)))
        .contains("gives no value for dt, hr");
    assertThat(rows(table)).containsExactly("1|a|1", "2|a|2");

    spark.sql("INSERT INTO " + target + " REPLACE WHERE hr = 1 AND dt = 'a' " + row);
    assertThat(rows(table)).containsExactly("2|a|2", "3|a|1");
    spark.sql("INSERT OVERWRITE " + target + " (hr, dt, id) VALUES (2, 'a', 4)");
    spark.sql("INSERT OVERWRITE " + target + " PARTITION (dt='a') (hr, id) VALUES (3, 5)");
    assertThat(rows(table)).containsExactly("3|a|1", "4|a|2", "5|a|3");

    String whole = Kind.ORC.create("(id int)");
    spark.run("overwriteAll", "SELECT 1 id", "hive.default." + whole);
    spark.sql("INSERT INTO hive.default." + whole + " REPLACE WHERE true SELECT 2");
    assertThat(rows(whole)).containsExactly("2");
  }

  /** Spark's own catalog cannot reach Hive 4, so here it holds a table of the same kind. */
  @Test
  void sparksOwnWriterIsKeptFromATransactionalTable() {
    spark.sql("CREATE TABLE own_acid (id int) USING orc TBLPROPERTIES ('transactional'='true')");
    spark.sql("CREATE TABLE own_plain (id int) USING orc");

    assertThat(
            List.of(
                failure(() -> spark.sql("INSERT INTO own_acid VALUES (1)")),
                failure(() -> spark.run("insertInto", "SELECT 1", "overwrite", "default.own_acid")),
                failure(() -> saveAsTable("orc", "append", "own_acid")),
                failure(() -> saveAsTable("orc", "overwrite", "own_acid"))))
        .allMatch(message -> message.contains("Spark's own writer would corrupt or drop"));
    assertThat(failure(() -> saveAsTable("datax-hive", "overwrite", "own_plain")))
        .contains("saveAsTable would bypass");
    assertThat(
            failure(() -> spark.sql("REPLACE TABLE own_plain USING `datax-hive` AS SELECT 1 id")))
        .contains("creates and replaces no tables");

    assertThat(spark.sql("SELECT * FROM own_acid")).isEmpty();
    assertThat(spark.sql("SELECT * FROM own_plain")).isEmpty();
    saveAsTable("orc", "overwrite", "own_plain");
    assertThat(spark.sql("SELECT * FROM own_plain")).containsExactly("1");
  }

  private static void saveAsTable(String format, String mode, String table) {
    spark.run("saveAsTable", "SELECT 1 id", format, mode, "default." + table);
  }
}
