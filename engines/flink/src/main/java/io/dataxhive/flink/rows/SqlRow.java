package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/**
 * Some fields of a SQL row. It reads the common types in place, which saves a box and several
 * virtual calls for each value.
 */
final class SqlRow implements RecordRow<RowData> {
  private final int[] positions;
  private final LogicalType[] types;
  private final LogicalTypeRoot[] roots;
  private final Field[] fields;
  private final ValueWriter[] writers;

  /** The fields whose values can be of any size. */
  private final int[] sized;

  private RowData row;

  SqlRow(RowType type, List<String> names, List<Column> columns) {
    List<Field> all = InternalValues.fields(type);
    List<Field> chosen = new ArrayList<>();
    positions = names.stream().mapToInt(type::getFieldIndex).toArray();
    types = new LogicalType[positions.length];
    roots = new LogicalTypeRoot[positions.length];
    for (int i = 0; i < positions.length; i++) {
      chosen.add(all.get(positions[i]));
      types[i] = type.getTypeAt(positions[i]);
      roots[i] = types[i].getTypeRoot();
    }
    fields = chosen.toArray(new Field[0]);
    writers = FieldsRow.writers(chosen, columns);
    sized =
        IntStream.range(0, types.length)
            .filter(i -> !types[i].isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.DATETIME))
            .toArray();
  }

  @Override
  public void set(RowData record) {
    FieldsRow.requireInsert(record);
    row = record;
  }

  @Override
  public int width() {
    return positions.length;
  }

  @Override
  public int byteSize() {
    if (row instanceof BinaryRowData) {
      return ((BinaryRowData) row).getSizeInBytes();
    }
    long size = (long) Sizes.SMALL * positions.length;
    for (int field : sized) {
      if (!isNull(field)) {
        size +=
            Sizes.of(
                roots[field] == LogicalTypeRoot.VARCHAR
                    ? row.getString(positions[field])
                    : fields[field].getter.apply(row));
      }
    }
    return (int) Math.min(Integer.MAX_VALUE, size);
  }

  @Override
  public boolean isNull(int field) {
    return row.isNullAt(positions[field]);
  }

  @Override
  public void put(int field, Cell cell) {
    int at = positions[field];
    if (row.isNullAt(at)) {
      cell.putNull();
      return;
    }
    switch (roots[field]) {
      case INTEGER:
        cell.putLong(row.getInt(at));
        break;
      case BIGINT:
        cell.putLong(row.getLong(at));
        break;
      case DOUBLE:
        cell.putDouble(row.getDouble(at));
        break;
      case DATE:
        cell.putDay(row.getInt(at));
        break;
      case VARCHAR:
        InternalValues.putText(row.getString(at), cell);
        break;
      case DECIMAL:
        DecimalType type = (DecimalType) types[field];
        InternalValues.putDecimal(row.getDecimal(at, type.getPrecision(), type.getScale()), cell);
        break;
      default:
        writers[field].put(fields[field].getter.apply(row), cell);
    }
  }

  @Override
  public String show(int field) {
    return Scalars.show(fields[field].getter.apply(row));
  }
}
