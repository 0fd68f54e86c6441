package io.dataxhive.hive.acid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.TestFolder;
import io.dataxhive.hive.TestSnapshots;
import io.dataxhive.hive.commit.Label;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A labelled load noted write id 2 in the partition dt=1, and died at its commit. */
class AcidLabelTest {
  private static final String OWN = "delta_0000002_0000002_0000";

  @RegisterExtension final TestFolder folder = new TestFolder();

  private AcidLabel label(TableKind kind) {
    TableSchema table = TestTables.schema(folder.path("t"), kind, 1);
    return new AcidLabel(
        Label.named("night", folder.storage(), table, PartitionName.NONE),
        folder.storage(),
        table,
        partitions ->
            partitions.stream()
                .collect(Collectors.toMap(name -> name, name -> name.under(table.location()))));
  }

  private boolean hasLanded(TableKind kind, String writes) {
    return label(kind).hasLanded(() -> TestSnapshots.createSnapshot(writes));
  }

  @BeforeEach
  void die() {
    label(TableKind.FULL_ACID)
        .aboutToCommit(2, Map.of(new org.apache.hadoop.fs.Path(OWN), TestTables.day("1")));
  }

  @ParameterizedTest
  @CsvSource({"cc, true", "ca, false"})
  void theMetastoreSaysHowItEndedAndThatAnswerIsKept(String writes, boolean landed) {
    folder.write("t/dt=1/" + OWN + "/bucket_00000", "rows");

    assertThat(hasLanded(TableKind.FULL_ACID, writes)).isEqualTo(landed);
    assertThat(hasLanded(TableKind.FULL_ACID, "cc")).isEqualTo(landed);
  }

  @Test
  void emptyDeltaDirectoryDoesNotProveCommit() {
    folder.storage().makeDirectory(folder.path("t/dt=1/" + OWN));

    assertThat(hasLanded(TableKind.FULL_ACID, "cc")).isFalse();
  }

  @Test
  void aWriteWhoseFilesHiveHasCleanedDidNotLand() {
    folder.write("t/dt=1/delta_0000001_0000001_0000/bucket_00000", "rows");

    assertThat(hasLanded(TableKind.FULL_ACID, "cc")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"base_0000003, 2, true", "base_0000003, 3, false", "delta_0000001_0000003, 2, true"})
  void afterACompactionTheRowsShowWhetherItLanded(
      String directory, long rowsWriteId, boolean landed) throws IOException {
    TypeDescription schema =
        TypeDescription.fromString("struct<operation:int,originalTransaction:bigint>");
    VectorizedRowBatch batch = schema.createRowBatch();
    ((LongColumnVector) batch.cols[1]).vector[batch.size++] = rowsWriteId;
    Path file = folder.path("t/dt=1/" + directory + "/bucket_00000");
    try (Writer writer =
        OrcFile.createWriter(
            file,
            OrcFile.writerOptions(folder.cluster().conf())
                .fileSystem(folder.cluster().fileSystem(file))
                .setSchema(schema))) {
      writer.addRowBatch(batch);
    }

    assertThat(hasLanded(TableKind.FULL_ACID, "ccc")).isEqualTo(landed);
  }

  @Test
  void theRowsOfAnInsertOnlyTableCannotShowIt() {
    folder.write("t/dt=1/base_0000003/000000_0", "rows");

    assertThatThrownBy(() -> hasLanded(TableKind.INSERT_ONLY, "ccc"))
        .isInstanceOfSatisfying(
            LoadException.class,
            e -> assertThat(e.kind()).isEqualTo(LoadException.Kind.UNKNOWN_OUTCOME))
        .hasMessageContaining("If its rows are in the table, rename");
  }
}
