package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.Cell;

/** Hands values of one of Flink's types to the cell's method for their kind. */
interface ValueWriter {
  /** {@code value} is not null. */
  void put(Object value, Cell cell);
}
