package io.dataxhive.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/** What the modes by key do to a table of any kind. */
abstract class ChangesByKey extends EndToEnd {
  private static final String AT = "2027-01-01 09:30:00.123456789";

  Job upsert(String table) {
    return hivewriter(table, "upsert").with("primaryKey", List.of("id"));
  }

  /** Its values need escaping in text, and have more digits than a long or a millisecond holds. */
  private static String record(int id, int version, String day, String operation) {
    return Job.row(
        id,
        "a,b\\" + version,
        "12345678901234567890.5",
        AT,
        "[\"x\",null]",
        version,
        day,
        operation);
  }

  private static String shown(int id, int version, String day) {
    return String.join(
        "|",
        "" + id,
        "a,b\\" + version,
        "12345678901234567890.50",
        AT,
        "[\"x\",null]",
        "" + version,
        day);
  }

  void assertEveryKindOfChange(Kind kind) throws IOException {
    String table =
        kind.create(
            "(id int, name string, amount decimal(22,2), placed timestamp, tags array<string>, v"
                + " int) PARTITIONED BY (dt string)");
    Job first =
        upsert(table)
            .with("deleteWhen", "op=D")
            .slice(
                record(1, 5, "a", "I"),
                record(2, 5, "a", "I"),
                record(3, 5, "c", "I"),
                record(4, 5, "b", "I"),
                record(5, 5, "a", "I"),
                record(6, 5, "still", "I"));
    assertThat(first.succeeds()).contains("inserted=6 updated=0 deleted=0 stale=0");
    List<String> untouched = tree(location(table).resolve("dt=still"));

    Job second =
        upsert(table)
            .with("deleteWhen", "op = 'D'")
            .with("versionColumn", "V")
            .slice(
                record(1, 7, "a", "U"),
                record(2, 5, "b", "U"),
                Job.row(3, null, "not a number", null, null, 6, null, "d"),
                record(4, 4, "b", "U"))
            .slice(
                record(1, 6, "a", "D"),
                record(8, 1, "new", "I"),
                record(8, 1, "new", "I"),
                record(9, 1, "a", "D"));
    assertThat(second.succeeds()).contains("rows=3 ", "inserted=1 updated=2 deleted=1 stale=3");
    List<String> expected =
        List.of(
            shown(1, 7, "a"),
            shown(2, 5, "b"),
            shown(4, 5, "b"),
            shown(5, 5, "a"),
            shown(6, 5, "still"),
            shown(8, 1, "new"));
    assertThat(rows(table)).isEqualTo(expected);
    assertThat(tree(location(table).resolve("dt=still"))).isEqualTo(untouched);

    assertThat(
            hivewriter(table, "delete")
                .with("primaryKey", "id")
                .slice(Job.row(4), Job.row(8), Job.row(70))
                .succeeds())
        .contains("inserted=0 updated=0 deleted=2");
    assertThat(rows(table))
        .containsExactly(expected.get(0), expected.get(1), expected.get(3), expected.get(4));
  }
}
