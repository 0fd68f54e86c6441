package io.dataxhive.spark;

import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.convert.Row;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Shows an array to core, or the keys or values of a map. */
final class ElementsRow implements Row {
  private final ValueReader reader;
  private UnsafeArrayData array;

  ElementsRow(ValueReader reader) {
    this.reader = reader;
  }

  ElementsRow of(ArrayData next) {
    array = (UnsafeArrayData) next;
    return this;
  }

  @Override
  public int width() {
    return array.numElements();
  }

  @Override
  public int byteSize() {
    return array.getSizeInBytes();
  }

  @Override
  public void put(int element, Cell cell) {
    reader.put(array, element, cell);
  }

  @Override
  public String show(int element) {
    return reader.show(array, element);
  }
}
