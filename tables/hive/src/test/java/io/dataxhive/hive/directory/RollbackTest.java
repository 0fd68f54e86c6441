package io.dataxhive.hive.directory;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An overwrite of two partitions died with both new files in and one old file out. */
class RollbackTest {
  private static final List<String> OLD_ROWS = List.of("dt=1/000000_0 old1", "dt=2/000000_0 old2");

  @TempDir Path folder;
  private Path table;
  private Path staging;

  /** The journal is in version 1's form, which has no fingerprint of the old files. */
  @BeforeEach
  void die() throws IOException {
    table = folder.resolve("stage");
    staging = folder.resolve("staging");
    write(table.resolve("dt=1/000000_0_copy_1"), "new1", 1000);
    write(table.resolve("dt=2/000000_0_copy_1"), "new2", 1000);
    write(table.resolve("dt=2/000000_0"), "old2", 500);
    write(staging.resolve("replaced/dt=1/000000_0"), "old1", 500);
    write(
        staging.resolve("journal"),
        """
        datax-hive journal 1
        arrive ./new/dt=1/000000_0 file:TABLE/dt=1/000000_0_copy_1 4@1000
        arrive ./new/dt=2/000000_0 file:TABLE/dt=2/000000_0_copy_1 4@1000
        depart file:TABLE/dt=1/000000_0 ./replaced/dt=1/000000_0
        depart file:TABLE/dt=2/000000_0 ./replaced/dt=2/000000_0\
        """
            .replace("TABLE", table.toString()),
        0);
  }

  private static void write(Path file, String content, long millis) throws IOException {
    Files.createDirectories(file.getParent());
    Files.setLastModifiedTime(Files.writeString(file, content), FileTime.fromMillis(millis));
  }

  private boolean rollBack(Path root) {
    try (Cluster cluster = new Cluster(new ClusterOptions(new Options(Map.of())))) {
      return new Rollback(new Storage(cluster), hadoop(staging), hadoop(root)).run();
    }
  }

  private static org.apache.hadoop.fs.Path hadoop(Path path) {
    return new org.apache.hadoop.fs.Path("file:" + path);
  }

  private static List<String> contents(Path root) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        lines.add(root.relativize(file) + " " + Files.readString(file));
      }
    }
    return lines;
  }

  @Test
  void theOldFilesComeBackHoweverOftenItRuns() throws IOException {
    for (int run = 0; run < 2; run++) {
      assertThat(rollBack(table)).isTrue();
      assertThat(contents(table)).isEqualTo(OLD_ROWS);
    }
  }

  @Test
  void aNameThatIsTakenIsNotAReasonToLoseAFile() throws IOException {
    write(table.resolve("dt=1/000000_0"), "hive", 2000);
    rollBack(table);
    assertThat(contents(table))
        .containsExactly("dt=1/000000_0 hive", "dt=1/000000_0_copy_2 old1", "dt=2/000000_0 old2");
  }

  @Test
  void aRenamedTableIsRestoredAndItsSuccessorIsLeftAlone() throws IOException {
    Path live = Files.move(table, folder.resolve("live"));
    write(table.resolve("dt=1/000000_0_copy_1"), "next", 2000);
    assertThat(rollBack(live)).isTrue();
    assertThat(contents(live)).isEqualTo(OLD_ROWS);
    assertThat(contents(table)).containsExactly("dt=1/000000_0_copy_1 next");
  }

  @Test
  void aRenamedPartitionIsRestored() throws IOException {
    Files.move(table.resolve("dt=1"), table.resolve("dt=9"));
    assertThat(rollBack(table)).isTrue();
    assertThat(contents(table)).containsExactly("dt=2/000000_0 old2", "dt=9/000000_0 old1");
  }

  @Test
  void aFileThatIsKnownOnlyByItsLengthIsNotTakenFromAnotherTable() throws IOException {
    Path journal = staging.resolve("journal");
    Files.writeString(journal, Files.readString(journal).replace("4@1000", "4@"));
    aRenamedTableIsRestoredAndItsSuccessorIsLeftAlone();
  }

  @Test
  void dataThatHiveHasReplacedStaysReplaced() throws IOException {
    write(table.resolve("dt=1/000000_0_copy_1"), "hive", 2000);
    assertThat(rollBack(table)).isFalse();
    assertThat(contents(table)).containsExactly("dt=1/000000_0_copy_1 hive", "dt=2/000000_0 old2");
    assertThat(staging.resolve("replaced/dt=1/000000_0")).hasContent("old1");
  }
}
