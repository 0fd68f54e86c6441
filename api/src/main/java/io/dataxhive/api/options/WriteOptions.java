package io.dataxhive.api.options;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The options that say which rows go where in a table, however the job reaches that table. */
public final class WriteOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  private final WriteMode mode;
  private final PartitionSpec partition;
  private final ArrayList<String> columns;
  private final FormatOptions format;

  public WriteOptions(
      WriteMode mode, PartitionSpec partition, List<String> columns, FormatOptions format) {
    this.mode = mode;
    this.partition = partition;
    this.columns = new ArrayList<>(columns);
    this.format = format;
  }

  public WriteMode mode() {
    return mode;
  }

  public PartitionSpec partition() {
    return partition;
  }

  /** The record's columns in order, or none for the table's own order. */
  public List<String> columns() {
    return Collections.unmodifiableList(columns);
  }

  public FormatOptions format() {
    return format;
  }
}
