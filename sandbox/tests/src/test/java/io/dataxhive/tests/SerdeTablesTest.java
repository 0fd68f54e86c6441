package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.formats.schema.TextSerde;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Tables of CSV, JSON and longer delimiters in a real Hive. {@link SerdeValuesTest} has more. */
class SerdeTablesTest extends EndToEnd {
  private static String textTable(String columns, TextSerde serde, String rest) {
    return create(
        "EXTERNAL TABLE",
        "%s ROW FORMAT SERDE '%s' %s".formatted(columns, serde.className(), rest));
  }

  private static void addSerdes() {
    assumeTrue(hive.version() >= 3, "Hive 2's jars of these SerDes are not at hand");
    SerdeJudge.extraJars(hive.version()).forEach(jar -> sql("ADD JAR %s", jar));
  }

  @Test
  void aCsvTableHoldsStringsWhateverItsTypes() throws IOException {
    String table =
        textTable(
            "(id int, s string, last date)",
            TextSerde.CSV,
            "TBLPROPERTIES ('skip.header.line.count'='1')");
    assertThat(
            hivewriter(table, "append")
                .allowBadRows(2)
                .slice(
                    row("007", "a,\"b\"\\", "x"),
                    row(2, "", null),
                    row(3, null, "x"),
                    row(4, "a\nb", "x"))
                .succeeds())
        .contains("a NULL that a value follows", "a line break");
    sql("ALTER TABLE %s SET TBLPROPERTIES ('serialization.null.format'='')", table);
    hivewriter(table, "append")
        .with("replaceDelimiters", " ")
        .with("compress", "bzip2")
        .slice(row(3, null, "a\nb"))
        .succeeds();

    assertThat(rows(table)).containsExactly("007|a,\"b\"\\|x", "2||NULL", "3||a b");
    assertThat(new ReadJob(this, table).lines()).isEqualTo(rows(table));
  }

  @Test
  void bothJsonSerdesReadWhatWasSent() throws IOException {
    addSerdes();
    for (TextSerde serde : List.of(TextSerde.JSON, TextSerde.HCATALOG_JSON)) {
      String table =
          textTable(
              "(s string, n decimal(38,18), ts timestamp, b binary, m map<int,array<string>>)"
                  + " PARTITIONED BY (dt string)",
              serde,
              "");
      String wide = "12345678901234567890.123456789012345678";
      String time = "2027-01-02 03:04:05.123456789";
      hivewriter(table, "append")
          .with("compress", "gzip")
          .slice(
              row("杭\n\"\\", wide, time, new byte[] {'a', '"'}, "{\"1\":[\"\",null]}", "1"),
              row(null, null, null, null, null, "1"))
          .succeeds();

      assertThat(sql("SELECT s, n, CAST(ts AS string), hex(b), m FROM %s", table))
          .containsExactly(
              "NULL|NULL|NULL|NULL|NULL", "杭\n\"\\|" + wide + "|" + time + "|6122|{1:[\"\",null]}");
      assertThat(new ReadJob(this, table).assertSameAsHive()).isEqualTo(2);
    }
  }

  @Test
  void aLongDelimiterLetsValuesHoldItsParts() throws IOException {
    addSerdes();
    String table =
        textTable(
            "(s string, a array<int>, b binary)",
            hive.version() == 3 ? TextSerde.CONTRIB_MULTI_DELIMITED : TextSerde.MULTI_DELIMITED,
            "WITH SERDEPROPERTIES ('field.delim'='||')");
    assertThat(
            hivewriter(table, "append")
                .allowBadRows(1)
                .slice(
                    row("|杭|\1", "[1,2]", new byte[] {-1}),
                    row("a|", null, null),
                    row("", null, null))
                .succeeds())
        .contains("ends in its start");

    assertThat(sql("SELECT s, a, hex(b) FROM %s", table))
        .containsExactly("|NULL|NULL", "|杭|\1|[1,2]|FF");
    assertThat(new ReadJob(this, table).assertSameAsHive()).isEqualTo(2);
  }

  @Test
  void aSortedTableIsReadAndTheAdviceForWritingItWorks() throws IOException {
    String table = Kind.TEXT.create("(id int) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS");
    sql("INSERT INTO %s VALUES (2), (1)", table);
    assertThat(new ReadJob(this, table).lines()).containsExactly("1", "2");

    Job append = hivewriter(table, "append").slice(row(3));
    Matcher advice = Pattern.compile("run in Hive: (.*?);").matcher(append.failsWith("SORTED BY"));
    assertThat(advice.find()).isTrue();
    sql("%s", advice.group(1));
    append.succeeds();
    assertThat(rows(table)).containsExactly("1", "2", "3");
  }
}
