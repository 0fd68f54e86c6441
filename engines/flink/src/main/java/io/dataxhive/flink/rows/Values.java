package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.convert.Row;
import java.util.Arrays;
import org.apache.orc.TypeDescription;

/** The fields of a record or struct, or the elements of an array or map, as a row. */
class Values implements Row {
  final Object[] values;
  private final ValueWriter[] writers;

  Values(Object[] values, ValueWriter[] writers) {
    this.values = values;
    this.writers = writers;
  }

  static Values alike(Object[] elements, ValueWriter writer) {
    ValueWriter[] writers = new ValueWriter[elements.length];
    Arrays.fill(writers, writer);
    return new Values(elements, writers);
  }

  /** Refuses a nested value of this kind, unless {@code target} is of that kind too. */
  static void requireKind(TypeDescription.Category kind, TypeDescription target) {
    if (target.getCategory() != kind) {
      throw new BadValueException(
          "the value is "
              + (kind == TypeDescription.Category.LIST ? "an " : "a ")
              + kind.getName()
              + ", which the type "
              + target
              + " cannot hold");
    }
  }

  @Override
  public final int width() {
    return values.length;
  }

  @Override
  public final int byteSize() {
    return (int) Math.min(Integer.MAX_VALUE, Sizes.ofAll(values));
  }

  @Override
  public final boolean isNull(int field) {
    return values[field] == null;
  }

  @Override
  public final void put(int field, Cell cell) {
    Object value = values[field];
    if (value == null) {
      cell.putNull();
    } else {
      writers[field].put(value, cell);
    }
  }

  @Override
  public final String show(int field) {
    return Scalars.show(values[field]);
  }
}
