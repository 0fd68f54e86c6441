package io.dataxhive.formats.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.options.PartitionSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FileLayoutTest {
  private static final Map<String, String> TEXT = Map.of("field.delim", "\u0001 =#");

  private static FileLayout layout(String... columns) {
    return new FileLayout(TEXT, List.of(columns));
  }

  private static FileLayout filling(Map<String, String> settings, String... named) {
    List<Column> columns = List.of(new Column("a", "int"), new Column("b", "int"));
    return new FileLayout(settings, List.of("a int", "b int"))
        .filledBy(RowLayout.byName(columns, List.of(), List.of(named), PartitionSpec.NONE, "etl"));
  }

  @Test
  void aReaderMayHaveMoreColumnsAtItsEnd() {
    assertThat(layout("a int").whyMisreadBy(layout("a int", "b int"))).isEmpty();
    assertThat(layout("a int").whyMisreadBy(layout("b int", "a int")))
        .contains("its column 1 is \"b int\", but the job's files were written for \"a int\"");
  }

  @Test
  void aReaderMayLackOnlyColumnsThatHoldNothing() {
    assertThat(filling(TEXT, "a").whyMisreadBy(layout("a int"))).isEmpty();
    assertThat(filling(TEXT, "b").whyMisreadBy(layout("a int"))).isPresent();
    assertThat(filling(TEXT, "a").whyMisreadBy(layout("a int", "b array<int>"))).isPresent();
    Map<String, String> greedy = Map.of("serialization.last.column.takes.rest", "true");
    assertThat(filling(greedy, "a").whyMisreadBy(new FileLayout(greedy, List.of("a int"))))
        .isPresent();
  }

  @Test
  void aSettingOnOneSideIsADifference() {
    FileLayout bare = new FileLayout(Map.of(), List.of("a int"));
    assertThat(layout("a int").whyMisreadBy(bare).orElseThrow())
        .startsWith("its field.delim is none");
    assertThat(bare.whyMisreadBy(layout("a int")).orElseThrow()).endsWith("written for none");
  }

  @Test
  void theTextFormKeepsEverything() {
    FileLayout restored = FileLayout.fromText(filling(TEXT, "a").toText());
    assertThat(restored.whyMisreadBy(layout("a int"))).isEqualTo(Optional.empty());
    assertThat(restored.whyMisreadBy(layout("a int", "c int"))).isPresent();
    assertThat(restored.whyMisreadBy(layout())).isPresent();
  }
}
