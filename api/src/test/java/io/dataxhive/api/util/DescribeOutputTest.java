package io.dataxhive.api.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DescribeOutputTest {
  private static final String TABLE =
      """
      # col_name    |data_type     |comment
      name          |string        |a comment
                    |              |in two lines
      amount        |decimal(9,2)  |
      |NULL|NULL
      # Partition Information|NULL|NULL
      # col_name    |data_type     |comment
      dt            |string        |
      |NULL|NULL
      # Detailed Table Information|NULL|NULL
      Location:     |file:/a b     |NULL
      Table Parameters:|NULL|NULL
                    |transactional |true    \s
      # Storage Information|NULL|NULL
      Storage Desc Params:|NULL|NULL
                    |field.delim   |\\t     \s
                    |escape.delim  |\\      \s
      # Not Null Constraints|NULL|NULL
      Column Name:  |name          |NULL
      """;

  private static final String PADDED =
      """
      # Storage Information|NULL|NULL
      Storage Desc Params:|NULL|NULL
      |field.delim               |        \s
      |serialization.null.format |none    \s
      """;

  private static List<String[]> rows(String text) {
    return text.lines()
        .map(line -> Arrays.stream(line.split("\\|", -1)))
        .map(cells -> cells.map(cell -> cell.equals("NULL") ? null : cell).toArray(String[]::new))
        .toList();
  }

  @Test
  void readsEachSection() {
    DescribeOutput output = new DescribeOutput(rows(TABLE));

    assertThat(output.columns())
        .containsExactly(entry("name", "string"), entry("amount", "decimal(9,2)"));
    assertThat(output.partitionColumns()).containsExactly(entry("dt", "string"));
    assertThat(output.details()).containsEntry("Location:", "file:/a b");
    assertThat(output.parameters()).isEqualTo(Map.of("transactional", "true"));
    assertThat(output.serdeParameters())
        .isEqualTo(Map.of("field.delim", "\t", "escape.delim", "\\"));
    assertThat(output.notNullColumns()).containsExactly("name");
    assertThat(output.hasDefaultValues()).isFalse();
    assertThat(output.mayLackSpaces()).isFalse();
  }

  @Test
  void seesADefaultValue() {
    String defaults = "# Default Constraints|NULL|NULL\nColumn Name:amount|Default Value:1|NULL";
    assertThat(new DescribeOutput(rows(TABLE + defaults)).hasDefaultValues()).isTrue();
  }

  @Test
  void trailingSpacesComeFromDescribeExtended() {
    DescribeOutput output = new DescribeOutput(rows(PADDED));
    assertThat(output.mayLackSpaces()).isTrue();

    output.restoreSpaces(
        rows("parameters:{serialization.null.format=none  , field.delim= })"), Map.of());
    assertThat(output.serdeParameters())
        .isEqualTo(Map.of("field.delim", " ", "serialization.null.format", "none  "));
  }

  @Test
  void aPartitionWhoseOutputIsCutShortTakesTheTablesSpaces() {
    DescribeOutput output = new DescribeOutput(rows(PADDED));

    output.restoreSpaces(rows("parameters:{"), Map.of("serialization.null.format", "none "));
    assertThat(output.serdeParameters()).containsEntry("serialization.null.format", "none ");
  }
}
