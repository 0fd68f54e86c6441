package io.dataxhive.hive.acid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.TestFolder;
import io.dataxhive.hive.TestSnapshots;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Write id 2 brings a base into two partitions, each of which has a delta of write id 1. */
class RenamePlanTest {
  private static final String DELTA = "/delta_0000001_0000001/bucket_00000";
  private static final String BASE = "/base_0000002/bucket_00000";
  private static final List<String> BEFORE = List.of("dt=1" + DELTA, "dt=2" + DELTA);
  private static final List<String> AFTER =
      List.of("dt=1" + BASE, "dt=1" + DELTA, "dt=2" + BASE, "dt=2" + DELTA);

  @RegisterExtension final TestFolder folder = new TestFolder();
  private Staging staging;
  private RenamePlan plan;

  @BeforeEach
  void stage() {
    staging = new Staging(folder.storage(), folder.path("staging"));
    Map<Path, PartitionName> targets = new TreeMap<>();
    for (String day : List.of("1", "2")) {
      folder.write("t/dt=" + day + DELTA, "old");
      folder.write("staging/new/dt=" + day + "/bucket_00000", "new");
      targets.put(folder.path("t/dt=" + day + "/base_0000002"), TestTables.day(day));
    }
    plan = new RenamePlan(folder.storage(), staging, 2, 2, false, targets);
    plan.save();
  }

  private Optional<RenamePlan> load(String table) {
    return RenamePlan.load(
        folder.storage(),
        staging,
        List.of("dt"),
        partitions ->
            partitions.stream()
                .collect(Collectors.toMap(name -> name, name -> name.under(folder.path(table)))));
  }

  private boolean recover(String table, String writes) {
    return load(table).orElseThrow().recover(TestSnapshots.createSnapshot(writes));
  }

  private void dieAfterTheFirstRename() {
    folder.storage().move(folder.path("staging/new/dt=1"), folder.path("t/dt=1/base_0000002"));
  }

  @ParameterizedTest
  @CsvSource({"cc, true, true", "ca, true, false", "co, false, true"})
  void onlyAnAbortedWriteIsRolledBack(String writes, boolean ended, boolean stays) {
    plan.execute();

    assertThat(recover("t", writes)).isEqualTo(ended);
    assertThat(folder.files("t")).isEqualTo(stays ? AFTER : BEFORE);
  }

  @Test
  void anUnfinishedWriteIsRolledBackEvenIfHiveHasForgottenItsAbort() {
    dieAfterTheFirstRename();

    assertThat(recover("t", "cc")).isTrue();
    assertThat(folder.files("t")).isEqualTo(BEFORE);
  }

  @Test
  void aDirectoryOfTheSameNameThatTheWriteDidNotBringStays() {
    dieAfterTheFirstRename();
    folder.write("t/dt=2" + BASE, "another's");

    recover("t", "ca");

    assertThat(folder.files("t")).containsExactly("dt=1" + DELTA, "dt=2" + BASE, "dt=2" + DELTA);
  }

  @Test
  void aBaseThatTheCompactorMadeStays() {
    plan.execute();
    folder.write("t/dt=1/base_0000002/_metadata_acid", "{}");

    recover("t", "ca");

    assertThat(folder.files("t")).contains("dt=1" + BASE).doesNotContain("dt=2" + BASE);
  }

  @Test
  void aRenamedTableIsRolledBackAndItsSuccessorIsLeftAlone() {
    plan.execute();
    folder.storage().move(folder.path("t"), folder.path("renamed"));
    folder.write("t/dt=1" + BASE, "successor's");

    recover("renamed", "ca");

    assertThat(folder.files("renamed")).isEqualTo(BEFORE);
    assertThat(folder.files("t")).containsExactly("dt=1" + BASE);
  }

  @Test
  void readsAFileOfFormatVersion1() {
    dieAfterTheFirstRename();
    folder.write(
        "staging/placement",
        "datax-hive placement 1\n2 false\n"
            + folder.path("staging/new/dt=1")
            + " "
            + folder.path("t/dt=1/base_0000002"));

    assertThat(recover("t", "ca")).isTrue();
    assertThat(folder.files("t")).isEqualTo(BEFORE);
  }

  @Test
  void refusesAFileOfALaterRelease() {
    folder.write("staging/placement", "datax-hive placement 2\n");

    assertThatThrownBy(() -> load("t")).hasMessageContaining("written by a later release");
  }

  @Test
  void aWriteThatPlannedNothingHasNoFile() {
    plan.delete();

    assertThat(load("t")).isEmpty();
  }
}
