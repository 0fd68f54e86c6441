package io.dataxhive.formats.schema;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class ReadableColumnsTest {
  private static void assertRejected(
      FileType fileType, List<ColumnDefinition> definitions, String expectedMessage) {
    TableSchema table =
        new TableSchema(
            new TableName("db", "t"),
            definitions.stream().map(column -> new Column(column.name(), "int")).toList(),
            List.of(new Column("part", "int")),
            TableKind.PLAIN,
            0,
            new TableStorage(new Path("/t"), fileType, Bucketing.NONE, Map.of(), null));
    assertThatThrownBy(() -> ReadableColumns.requireCreatable(table, definitions))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(expectedMessage);
  }

  private static void assertRejected(String name, String type, String expectedMessage) {
    assertRejected(FileType.PARQUET, List.of(new ColumnDefinition(name, type)), expectedMessage);
  }

  @Test
  void rejectsVirtualColumnNamesOfEveryRelease() {
    for (String name : List.of("input__file__name", "row__is__deleted", "partition__projection")) {
      assertRejected(name, "int", "reserves the column name \"" + name + "\"");
    }
  }

  @Test
  void rejectsNamesThatHiveCannotParse() {
    assertRejected("", "int", "blank");
    assertRejected("a,b", "int", "comma");
  }

  @Test
  void rejectsTypesThatHiveCannotParse() {
    assertRejected("c", "varchar(65536)", "between 1 and 65535");
    assertRejected("c", "array<char(256)>", "between 1 and 255");
    assertRejected("c", "map<array<int>,int>", "not a primitive type");
    assertRejected("c", "struct<a-b:int>", "struct field \"a-b\"");
    assertRejected("c", "struct<a:int,A:int>", "two fields named");
    assertRejected("c", "struct<a b:int>", "Parquet column or field");
  }

  @Test
  void rejectsNestedPartitionColumn() {
    assertRejected("part", "array<int>", "cannot partition by column \"part\"");
  }

  @Test
  void rejectsOrcTableWithFieldsOfAcidEvent() {
    assertRejected(
        FileType.ORC,
        Stream.of(
                "operation", "originaltransaction", "bucket", "rowid", "currenttransaction", "row")
            .map(name -> new ColumnDefinition(name, "int"))
            .toList(),
        "ACID event");
  }
}
