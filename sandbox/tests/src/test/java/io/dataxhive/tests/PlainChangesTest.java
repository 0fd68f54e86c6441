package io.dataxhive.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The modes by key on tables that are not transactional. */
class PlainChangesTest extends ChangesByKey {
  @ParameterizedTest
  @EnumSource(names = {"TEXT", "ORC", "PARQUET"})
  void rowsAreAddedReplacedMovedAndDeleted(Kind kind) throws IOException {
    assertEveryKindOfChange(kind);
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET"})
  void onlyFilesThatMayHoldAKeyAreScannedAndOnlyThoseThatDoAreRewritten(Kind kind)
      throws IOException {
    String table = kind.create("(id bigint, name string)");
    hivewriter(table, "append")
        .slice(Job.numbered(0, 100, "old"))
        .slice(Job.numbered(100, 300, "old"))
        .succeeds();
    List<String> before = dataFiles(location(table));

    assertThat(upsert(table).slice(Job.row(7, "new")).succeeds())
        .contains("Scanned the keys of 100 rows");

    assertThat(dataFiles(location(table))).hasSize(2).filteredOn(before::contains).hasSize(1);
    assertThat(rows(table))
        .hasSize(300)
        .filteredOn(row -> row.endsWith("new"))
        .containsExactly("7|new");
  }

  @Test
  void aFileThatArrivesAfterTheScanFailsTheJob() throws Exception {
    String table = twoDays(Kind.TEXT);
    Cue scan = cue("scan");
    Cue publication = cue("publication");
    try (Relay relay = new Relay(hive.metastoreUri())) {
      relay.pauseAt("get_partition_names", scan);
      Run run =
          upsert(table)
              .with("metaStoreUri", relay.uri())
              .slice(Job.row(1, "2"), Job.row(3, "2"))
              .start();
      scan.awaitReader();
      relay.pauseAt("get_partition_names", publication);
      scan.release();
      publication.awaitReader();
      Files.writeString(location(table).resolve("dt=1/another"), "3\n");
      publication.release();
      run.failsWith("Another writer has changed the files", "Nothing was changed");
    }
    assertThat(rows(table)).containsExactly("1|1", "2|2", "3|1");
  }

  @Test
  void doubtfulKeysFailTheJob() throws IOException {
    String table = Kind.TEXT.create("(id int, name string) PARTITIONED BY (dt string)");
    hivewriter(table, "append").slice(Job.row(1, "x", "1"), Job.row(1, "x", "2")).succeeds();

    upsert(table)
        .slice(Job.row(1, "y", "1"))
        .failsWith("The key (id=1) is in the partitions dt=1 and dt=2");
    upsert(table)
        .slice(Job.row(5, "y", "1"), Job.row(5, "z", "1"))
        .failsWith("Two different records have the key (id=5)");
    upsert(table).slice(Job.row(null, "y", "1")).failsWith("the column is part of the key");
    upsert(table)
        .with("column", List.of("id", "dt"))
        .slice(Job.row(1, "1"))
        .failsWith("The records lack the column \"name\"");
    upsert(table).with("commit", "streaming").failsWith("needs one commit for the whole job");
    upsert(table).with("writeMode", "mirror").failsWith("needs jdbcreader or hivereader");

    upsert(table).with("partition", "dt=2").slice(Job.row(1, "y")).succeeds();
    assertThat(rows(table)).containsExactly("1|x|1", "1|y|2");
  }
}
