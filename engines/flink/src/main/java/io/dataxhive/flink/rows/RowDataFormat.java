package io.dataxhive.flink.rows;

import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Some fields of a SQL row, each for the column of its name. */
public final class RowDataFormat implements RecordFormat<RowData> {
  private static final long serialVersionUID = 1L;

  private final RowType type;
  private final ArrayList<String> names;

  public RowDataFormat(RowType type, List<String> names) {
    this.type = type;
    this.names = new ArrayList<>(names);
  }

  @Override
  public List<String> columns() {
    return names;
  }

  @Override
  public RecordRow<RowData> newRow(List<Column> columns) {
    return new SqlRow(type, names, columns);
  }
}
