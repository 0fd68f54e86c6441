package io.dataxhive.hive.directory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.RowWriter;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.TestFolder;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.runtime.table.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DirectoryCommitterTest {
  private static final List<String> OLD = List.of("dt=1/000000_0", "dt=2/000000_0");

  @RegisterExtension final TestFolder folder = new TestFolder();
  private final List<String> calls = new ArrayList<>();
  private Runnable whileFilesAreIn = () -> {};

  /** Keeps its partitions at their default locations. */
  private final class Table implements PlainTable {
    @Override
    public Path location() {
      return folder.path("t");
    }

    @Override
    public Path directory() {
      return location();
    }

    @Override
    public String describe(PartitionName partition) {
      return "t " + partition;
    }

    @Override
    public Map<PartitionName, Path> locate(Set<PartitionName> partitions) {
      return partitions.stream()
          .collect(Collectors.toMap(name -> name, name -> name.under(location())));
    }

    @Override
    public Map<PartitionName, Path> register(Map<PartitionName, Path> located) {
      calls.add("register " + dataFiles());
      return located;
    }

    @Override
    public void afterFilesMoved(Map<PartitionName, Path> locations) {
      calls.add("moved " + dataFiles());
      whileFilesAreIn.run();
    }

    @Override
    public void afterCommit(Map<PartitionName, List<Path>> newFiles) {
      calls.add("committed " + dataFiles());
    }
  }

  @BeforeEach
  void fill() {
    OLD.forEach(file -> folder.write("t/" + file, "old"));
  }

  private List<String> dataFiles() {
    return folder.files("t").stream().filter(name -> !name.startsWith(".")).toList();
  }

  /** Loads one row into dt=1. */
  private Summary load(String mode, String label) {
    TableSchema schema = TestTables.schema(folder.path("t"), TableKind.PLAIN, 1);
    WritePlan plan =
        TestTables.planner(Map.of("writeMode", mode)).forTable(schema, "etl", Map.of());
    Optional<Label> once =
        Optional.ofNullable(label)
            .map(text -> Label.named(text, folder.storage(), schema, PartitionName.NONE));
    Summary summary = new Summary();
    try (Committer committer =
        new DirectoryCommitter(
            folder.cluster(), new Table(), plan, OutputFileFactory::hiveName, once, 1)) {
      committer
          .begin()
          .ifPresent(
              files -> {
                RowWriter writer =
                    new RowWriter(
                        plan.rowLayout(),
                        ValueRules.standard(),
                        files,
                        0,
                        MemoryBudget.ofMachine());
                writer.write(TestRow.of(7, "a", "1"));
                committer.commit(writer.finish(), summary);
              });
    }
    return summary;
  }

  @Test
  void anOverwriteRegistersThenAddsThenRemoves() {
    assertThat(load("overwrite", null).rows()).isOne();

    assertThat(calls)
        .containsExactly(
            "register " + OLD,
            "moved [dt=1/000000_0, dt=1/000000_0_copy_1, dt=2/000000_0]",
            "committed [dt=1/000000_0_copy_1, dt=2/000000_0]");
    assertThat(folder.files("t")).isEqualTo(dataFiles());
  }

  @Test
  void aRefusedJobRegistersNothing() {
    assertThatThrownBy(() -> load("nonConflict", null)).hasMessageContaining("t dt=1 holds data");

    assertThat(calls).isEmpty();
    assertThat(folder.files("t")).isEqualTo(OLD);
  }

  @Test
  void aFailureRollsBackTheFilesAndTheLabel() {
    whileFilesAreIn =
        () -> {
          throw LoadException.conflict("altered");
        };
    assertThatThrownBy(() -> load("overwrite", "night")).hasMessage("altered");
    assertThat(folder.files("t")).isEqualTo(OLD);

    whileFilesAreIn = () -> {};
    assertThat(load("overwrite", "night").rows()).isOne();
  }

  @Test
  void aLabelLandsOnce() {
    assertThat(Stream.of("night", "night", "day").map(label -> load("append", label).rows()))
        .containsExactly(1L, 0L, 1L);

    assertThat(dataFiles()).hasSize(OLD.size() + 2);
  }

  @Test
  void aSecondJobWaitsForThePublishLock() {
    whileFilesAreIn =
        () -> assertThatThrownBy(() -> load("append", null)).hasMessageContaining("stayed locked");

    load("append", null);

    assertThat(dataFiles())
        .containsExactly("dt=1/000000_0", "dt=1/000000_0_copy_1", "dt=2/000000_0");
  }
}
