package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.Row;

/** Shows one record after another as a row. */
public interface RecordRow<T> extends Row {
  /**
   * Throws {@link io.dataxhive.formats.convert.BadValueException} if the record is no row at all.
   */
  void set(T record);
}
