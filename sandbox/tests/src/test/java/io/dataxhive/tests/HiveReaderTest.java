package io.dataxhive.tests;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.sandbox.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What hivereader's keys choose, what it refuses, and how it feeds our own writers. */
class HiveReaderTest extends EndToEnd {
  private ReadJob read(String table, Object... pairs) throws IOException {
    return new ReadJob(this, table, pairs);
  }

  private Job copy(String source, String target, Object... pairs) {
    return hivewriter(target, "overwrite").reader("hivereader", ReadJob.keys(source, pairs));
  }

  @Test
  void columnsAndPartitionsAreChosenByName() throws IOException {
    String table =
        Kind.FULL_ACID.create("(id int, note string) PARTITIONED BY (dt string, hr int)");
    hivewriter(table, "append")
        .slice(
            Job.row(1, "a", "2027-01-01", 3),
            Job.row(2, "b", "2027-01-01", 12),
            Job.row(3, "c", "a/b=c", 3),
            Job.row(4, "d", null, 3))
        .succeeds();

    assertThat(read(table, "partition", "HR=03", "column", List.of("DT", "`note`")).lines())
        .containsExactly("2027-01-01|a", "NULL|d", "a/b=c|c");
    assertThat(read(table, "partitionFilter", "dt >= '2027' and hr < 10", "column", "hr").lines())
        .containsExactly("3", "3");
    read(table, "partition", "dt=2027-01-02")
        .job
        .failsWith("No partition of default." + table + " matches dt=2027-01-02");
    read(table, "column", "notes").job.failsWith("\"notes\"", "no such column", "note");
    assertThat(transactionsOn(table)).isEmpty();
  }

  @Test
  void eachPartitionIsReadInItsOwnFormatAndPlace() throws IOException {
    String table = twoDays(Kind.TEXT);
    String orc = create("EXTERNAL TABLE", "(id int) STORED AS ORC");
    hivewriter(orc, "append").slice(Job.row(3)).succeeds();
    sql("ALTER TABLE %s ADD PARTITION (dt='3') LOCATION '%s'", table, location(orc));
    sql("ALTER TABLE %s PARTITION (dt='3') SET FILEFORMAT ORC", table);
    Path below = Files.createDirectory(location(table).resolve("dt=1/HIVE_UNION_SUBDIR_1"));
    Files.writeString(below.resolve("000000_0"), "4");
    Files.writeString(below.resolve("_hidden"), "5");

    assertThat(read(table).lines()).containsExactly("1|1", "2|2", "3|3", "4|1");
  }

  @Test
  void whatHasNoReadableFilesIsRefusedByName() throws IOException {
    String other = create("EXTERNAL TABLE", "(id int) STORED AS SEQUENCEFILE");
    read(other).job.failsWith(other + " is stored as SequenceFile");
    read(create("VIEW", "AS SELECT 1 AS id")).job.failsWith("is a view");
    read("nothing").job.failsWith("default.nothing does not exist");

    String table = twoDays(Kind.PARQUET);
    Project.deleteTree(location(table).resolve("dt=2"));
    read(table).job.failsWith(table + " partition dt=2 does not exist");
    Files.createFile(Files.createDirectory(location(table).resolve("dt=2")).resolve("empty"));
    assertThat(read(table).lines()).containsExactly("1|1");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "PARQUET", "TEXT"})
  void aFileThatIsCutShortFailsTheJob(Kind kind) throws IOException {
    String table = kind.create("(id int)");
    hivewriter(table, "append")
        .with("compress", kind == Kind.TEXT ? "gzip" : null)
        .slice(Job.numbered(0, 5000))
        .succeeds();
    Path file =
        dataFiles(location(table)).stream()
            .map(location(table)::resolve)
            .max(Comparator.comparingLong(each -> each.toFile().length()))
            .orElseThrow();
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length - 9));

    read(table).job.failsWith("Could not read the file", file.getFileName().toString(), "damaged");
  }

  @Test
  void channelsShareOneLargeFile() throws IOException {
    String table = Kind.TEXT.create("(id int, note string)");
    int rows = 150_000;
    Files.write(
        location(table).resolve("large"),
        IntStream.range(0, rows).mapToObj(id -> id + "," + "x".repeat(id % 150)).toList());
    ReadJob read = read(table, "column", "id");

    assertThat(read.job.channels(3).succeeds()).contains("1 files of", "in 3 splits");
    assertThat(
            read.records().stream()
                .mapToInt(row -> Integer.parseInt((String) row.get(0)))
                .sorted()
                .toArray())
        .isEqualTo(IntStream.range(0, rows).toArray());
  }

  @Test
  void aCopyGetsTheSourcesColumnsAndPartitions() throws Exception {
    String source =
        Kind.FULL_ACID.create(
            "(id int COMMENT 'the key', name varchar(5), u uniontype<int,binary>, s"
                + " struct<a:binary,b:int>) PARTITIONED BY (day date, hr int)");
    hivewriter(source, "append")
        .slice(
            Job.row(1, "one", "{\"1\":\"x\"}", "{\"a\":\"y\",\"b\":2}", "2027-01-01", 3),
            Job.row(2, null, "{\"0\":5}", null, "2027-01-02", 4))
        .succeeds();
    String target = Kind.ORC.create("(id int)");
    sql("DROP TABLE %s", target);

    copy(source, target).with("createTable", true).succeeds();
    assertThat(rows(target)).hasSize(2).isEqualTo(rows(source));
    assertThat(sql("DESCRIBE %s", target)).isEqualTo(sql("DESCRIBE %s", source));

    String reordered =
        Kind.ORC.create(
            "(s struct<b:int,c:int,a:binary>, id bigint) PARTITIONED BY (day string, hr int)");
    copy(source, reordered, "partition", "day=2027/1/1", "column", "id, s, day, hr")
        .with("partition", "day=first")
        .succeeds();
    assertThat(rows(reordered)).containsExactly("{\"b\":2,\"c\":null,\"a\":y}|1|first|3");
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_ACID", "ORC"})
  void aTableCanBeRewrittenFromItself(Kind kind) throws IOException {
    String table = twoDays(kind);

    copy(table, table).with("lockWaitSeconds", 20).succeeds();
    copy(table, table).with("writeMode", "append").withIdleTransformer().succeeds();

    assertThat(rows(table)).containsExactly("1|1", "1|1", "2|2", "2|2");
  }

  @Test
  void hdfswriterTakesTheRowsByPosition() throws IOException {
    Path files = folder.resolve("export");

    hdfswriter(files, "append")
        .with("fileType", "text")
        .with("fieldDelimiter", ",")
        .with("column", columns("day string", "number bigint"))
        .reader(
            "hivereader",
            ReadJob.keys(twoDays(Kind.INSERT_ONLY), "column", "dt, id", "partition", "dt=2"))
        .succeeds();

    assertThat(files.resolve(dataFiles(files).getFirst())).hasContent("2,2");
  }

  @Test
  void aDryRunChecksBothSidesAndMovesNothing() throws IOException {
    String source = twoDays(Kind.FULL_ACID);
    String target = Kind.ORC.create("(id int) PARTITIONED BY (dt string)");

    assertThat(copy(source, target).setting("dryRun", true).succeeds()).contains("has 2 files");
    assertThat(rows(target)).isEmpty();
    assertThat(transactionsOn(source)).isEmpty();
  }
}
