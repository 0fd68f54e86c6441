package io.dataxhive.flink.rows;

import io.dataxhive.formats.schema.Column;
import java.io.Serializable;
import java.util.List;

/** How the records of a stream fill a table's columns. */
public interface RecordFormat<T> extends Serializable {
  /** The column of each value, or none if the values are in the table's own order. */
  List<String> columns();

  /** Makes the row of one writer, given the table's column for each value. */
  RecordRow<T> newRow(List<Column> columns);
}
