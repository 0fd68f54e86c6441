package io.dataxhive.formats.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.orc.OrcFormat;
import io.dataxhive.formats.schema.TableKind;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang.SerializationUtils;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class WritePlanTest {
  private static WritePlan plan(Map<String, ?> options) {
    return TestTables.planner(options)
        .forTable(TestTables.schema(new Path("/t"), TableKind.PLAIN, 1), "etl", Map.of());
  }

  private static List<DataFile> fileIn(String day) {
    return List.of(new DataFile(TestTables.day(day), "000000_0", 1, 1));
  }

  @Test
  void aStaticPartitionChangesEvenWithNoRows() {
    assertThat(plan(Map.of("partition", "dt=1")).partitionsChangedBy(List.of()))
        .containsExactly(TestTables.day("1"));
    assertThat(plan(Map.of()).partitionsChangedBy(List.of())).isEmpty();
    assertThat(plan(Map.of()).partitionsChangedBy(fileIn("2")))
        .containsExactly(TestTables.day("2"));
  }

  @Test
  void filesOfAnotherPartitionAreRefused() {
    assertThatThrownBy(() -> plan(Map.of("partition", "dt=1")).partitionsChangedBy(fileIn("2")))
        .hasMessageContainingAll("[dt=2]", "the job names dt=1");
  }

  @Test
  void aPlanTravelsWhole() {
    WritePlan copy =
        (WritePlan)
            SerializationUtils.clone(
                plan(
                    Map.of(
                        "writeMode",
                        "overwrite",
                        "partition",
                        "dt=1",
                        "column",
                        "name,id",
                        "fileSizeMB",
                        3)));

    assertThat(copy.mode()).isEqualTo(WriteMode.OVERWRITE);
    assertThat(copy.staticPartition()).contains(TestTables.day("1"));
    assertThat(copy.rowLayout().fields()).containsExactly("name", "id");
    assertThat(copy.fileSchema()).hasToString("struct<id:int,name:string>");
    assertThat(copy.rollBytes()).isEqualTo(3 << 20);
    assertThat(copy.format()).isInstanceOf(OrcFormat.class);
  }
}
