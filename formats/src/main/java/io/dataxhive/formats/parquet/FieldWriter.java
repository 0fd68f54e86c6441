package io.dataxhive.formats.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

/** Splits the values of a field over its Parquet columns, with their repetition and definition. */
final class FieldWriter {
  private final List<FieldWriter> children = new ArrayList<>();

  /** The columns at or below this field. */
  private final List<ColumnChunk> columns = new ArrayList<>();

  /** The definition level of a null, and of a value. */
  private final int absent;

  private final int present;

  /** The repetition level of a second or later element. */
  private final int again;

  /** {@code nextColumn} gives the file's columns in order, each for the type of its values. */
  FieldWriter(
      TypeDescription type,
      Type stored,
      int repetition,
      int definition,
      Function<TypeDescription, ColumnChunk> nextColumn) {

    absent = definition;
    present = definition + (stored.isRepetition(Type.Repetition.REQUIRED) ? 0 : 1);
    again = repetition + 1;
    if (stored.isPrimitive()) {
      columns.add(nextColumn.apply(type));
      return;
    }

    boolean struct = type.getCategory() == TypeDescription.Category.STRUCT;
    GroupType parts = struct ? stored.asGroupType() : stored.asGroupType().getType(0).asGroupType();
    for (int i = 0; i < parts.getFieldCount(); i++) {
      children.add(
          new FieldWriter(
              type.getChildren().get(i),
              parts.getType(i),
              struct ? repetition : again,
              struct ? present : present + 1,
              nextColumn));
      columns.addAll(children.get(i).columns);
    }
  }

  /** Writes a batch of a field of the file itself. */
  void writeAll(ColumnVector vector, int size) {
    if (children.isEmpty()) {
      columns.get(0).addAll(vector, size);
    } else {
      for (int row = 0; row < size; row++) {
        write(vector, row, 0);
      }
    }
  }

  private void write(ColumnVector vector, int index, int repetition) {
    if (vector.isNull[index]) {
      writeNothing(repetition, absent);
    } else if (children.isEmpty()) {
      columns.get(0).add(vector, index, repetition);
    } else if (vector instanceof StructColumnVector) {
      for (int i = 0; i < children.size(); i++) {
        children.get(i).write(((StructColumnVector) vector).fields[i], index, repetition);
      }
    } else {
      writeElements((MultiValuedColumnVector) vector, index, repetition);
    }
  }

  private void writeElements(MultiValuedColumnVector many, int index, int repetition) {
    if (many.lengths[index] == 0) {
      writeNothing(repetition, present);
    }
    for (int i = 0; i < many.lengths[index]; i++) {
      int element = (int) many.offsets[index] + i;
      int level = i == 0 ? repetition : again;
      if (many instanceof ListColumnVector) {
        children.get(0).write(((ListColumnVector) many).child, element, level);
      } else {
        children.get(0).write(((MapColumnVector) many).keys, element, level);
        children.get(1).write(((MapColumnVector) many).values, element, level);
      }
    }
  }

  private void writeNothing(int repetition, int definition) {
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).addNull(repetition, definition);
    }
  }
}
