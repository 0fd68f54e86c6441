package io.dataxhive.tests;

import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.sandbox.Hive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that cannot work says why, before it writes anything. */
class BadJobTest extends EndToEnd {
  private String table;

  @BeforeEach
  void createTable() {
    table = table("(id int NOT NULL, name string) PARTITIONED BY (dt date) " + ACID);
  }

  private Job job() {
    return hivewriter(table, "overwrite").with("partition", "dt=2027-01-01").slice(row(1, "a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          partiton     | dt=2027-01-01  | Unknown key "partiton". Did you mean "partition"?
          writeMode    | truncate       | Use "overwrite"
          commitRows   | 10             | needs "commit": "streaming"
          table        | missing        | The table default.missing does not exist
          database     | defualt        | Did you mean "default"?
          column       | id,nmae        | The table has no column "nmae". Did you mean "name"?
          column       | name           | Column "id" is NOT NULL and has no default
          partition    | dt=${day}      | still holds the variable ${day}
          partition    | 2027-01-01     | Write it as dt=VALUE
          partition    | day=2027-01-01 | no partition column "day"
          partition    | dt=2027-02-30  | cannot take "2027-02-30"
          confDir      | /no/such/place | holds none of core-site.xml
          metaStoreUri | ''             | "metaStoreUri" is missing
          """)
  void aWrongKeyOrValue(String key, String value, String message) throws IOException {
    job().with(key, value).failsWith(message);
    assertThat(tree(location(table))).isEmpty();
  }

  @Test
  void aWrongAddress() throws IOException {
    String closed = "thrift://127.0.0.1:" + Hive.freePort(0);
    job().with("metaStoreUri", closed).failsWith("No metastore answers at " + closed);
    job()
        .with(
            "metaStoreUri", hive.jdbcUrl().replace("jdbc:hive2", "thrift").replace("/default", ""))
        .failsWith("does not answer as a Hive metastore");
    String log =
        job()
            .with("metaStoreUri", hive.jdbcUrl() + ";password=sesame")
            .failsWith("it is not HiveServer2's JDBC URL");
    // DataX itself prints the job file.
    assertThat(log.lines().filter(line -> !line.trim().startsWith("\"metaStoreUri\"")))
        .noneMatch(line -> line.contains("sesame"));
  }

  @Test
  void tablesThatCannotBeLoaded() throws IOException {
    hivewriter(create("VIEW", "AS SELECT * FROM " + table), "append").failsWith("is a view");
    hivewriter(table("(id int) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS"), "append")
        .failsWith("keeps its buckets sorted");
    hivewriter(create("EXTERNAL TABLE", "(id int) STORED AS SEQUENCEFILE"), "append")
        .failsWith("is stored as SequenceFile");
    hivewriter(Kind.TEXT.create("(id int)"), "append")
        .with("commit", "streaming")
        .failsWith("is not a full ACID table");
    hivewriter(table("(id int CHECK (id > 0)) " + ACID), "append")
        .failsWith("which only Hive can enforce");
  }

  @ParameterizedTest
  @ValueSource(strings = {"job", "streaming"})
  void aDryRunChecksAndWritesNothing(String commit) throws IOException {
    Job job = job().with("commit", commit).setting("dryRun", true);
    assertThat(job.succeeds()).contains("nothing was written. Each record must hold: id, name");
    job.with("column", List.of("id", "nope")).failsWith("no column \"nope\"");
    assertThat(tree(location(table))).isEmpty();
    assertThat(sql("SHOW PARTITIONS %s", table)).isEmpty();
  }

  @Test
  void siteFilesGiveTheAddress() throws IOException {
    String conf = hive.folder().resolve("conf").toString();
    job().with("metaStoreUri", null).with("confDir", conf).setting("dryRun", true).succeeds();
    String log =
        job()
            .with("metaStoreUri", null)
            .environment("HIVE_CONF_DIR", conf)
            .setting("dryRun", true)
            .succeeds();
    assertThat(log).contains("Checked default." + table);
  }

  @Test
  void aMetastoreThatIsTooOld() throws IOException {
    try (Relay relay = new Relay(hive.metastoreUri())) {
      relay.hide("get_check_constraints");
      job()
          .with("metaStoreUri", relay.uri())
          .failsWith("The supported releases are Hive 2.1, 2.3, 3.1");
    }
  }

  private Job onTable(String writer, String name) {
    return writer.equals("hivewriter")
        ? hivewriter(name, "overwrite")
        : hdfswriter(folder.resolve("landing"), "overwrite")
            .with("jdbcUrl", hive.jdbcUrl())
            .with("table", name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hivewriter", "hdfswriter"})
  void aJobWhoseRowsAreAllBadFailsWhateverItsErrorLimit(String writer) throws IOException {
    String plain = Kind.TEXT.create("(id int)");
    Files.writeString(location(plain).resolve("000000_0"), "7\n");
    Job job = onTable(writer, plain).allowBadRows(10).slice(row(1, 1), row(2, 2)).slice(row("x"));

    job.failsWith("Every row was bad (3 in all)");
    assertThat(rows(plain)).containsExactly("7");
    job.slice(row(8)).succeeds();
    assertThat(rows(plain)).containsExactly("8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"job", "streaming"})
  void aJobWhoseReaderDropsEveryRowFails(String commit) throws IOException {
    Path file = Files.writeString(folder.resolve("in.csv"), "x\ny\n");
    job()
        .with("commit", commit)
        .with("writeMode", commit.equals("job") ? "overwrite" : "append")
        .with("column", List.of("id"))
        .setting("errorLimit", Map.of("record", 10))
        .reader(
            "txtfilereader",
            Map.of(
                "path", List.of(file.toString()),
                "column", List.of(Map.of("index", 0, "type", "long"))))
        .failsWith("Every row was bad (2 in all)", "The reader dropped a row");
    assertThat(sql("SHOW PARTITIONS %s", table)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hivewriter", "hdfswriter"})
  void aReaderThatNamesTheColumnsInAnotherOrder(String writer) throws IOException {
    String people = Kind.TEXT.create("(id int, phone string, city string, email string)");
    Path script = Files.writeString(folder.resolve("script"), row(1, "e", "p", "c"));
    List<String> sent = List.of("id", "email", "phone", "city");
    Job job =
        onTable(writer, people)
            .reader("scriptedreader", Map.of("path", script.toString(), "column", sent));

    job.failsWith("add \"column\": [\"id\", \"email\", \"phone\", \"city\"]");
    assertThat(tree(location(people))).isEmpty();
    job.with("column", sent).succeeds();
    assertThat(rows(people)).containsExactly("1|p|c|e");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_orders", " .orders"})
  void aFileNameThatHiveWouldSkip(String name) throws IOException {
    String plain = Kind.TEXT.create("(id int)");
    Files.writeString(location(plain).resolve("000000_0"), "7\n");
    hdfswriter(location(plain), "overwrite")
        .with("fileName", name)
        .with("fileType", "text")
        .with("fieldDelimiter", ",")
        .with("column", columns("id int"))
        .slice(row(1))
        .failsWith("skip files whose names start with _");
    assertThat(rows(plain)).containsExactly("7");
  }
}
