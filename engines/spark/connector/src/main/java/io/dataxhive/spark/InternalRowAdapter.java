package io.dataxhive.spark;

import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.convert.Row;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/** Shows a row or a struct to core, with its fields in the order that core wants. */
final class InternalRowAdapter implements Row {
  private final int sentFields;
  private final int[] positions;
  private final ValueReader[] readers;
  private UnsafeRow row;

  InternalRowAdapter(StructType sent, TypeDescription wanted) {
    sentFields = sent.size();
    positions = new NameMatch(ColumnMatch.names(sent), wanted.getFieldNames()).positions();
    readers = new ValueReader[positions.length];
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] != NameMatch.NOT_SENT) {
        readers[i] =
            new ValueReader(sent.fields()[positions[i]].dataType(), wanted.getChildren().get(i));
      }
    }
  }

  InternalRowAdapter of(UnsafeRow next) {
    row = next;
    return this;
  }

  InternalRowAdapter ofStruct(SpecializedGetters parent, int position) {
    return of((UnsafeRow) parent.getStruct(position, sentFields));
  }

  @Override
  public int width() {
    return positions.length;
  }

  @Override
  public int byteSize() {
    return row.getSizeInBytes();
  }

  @Override
  public boolean isNull(int field) {
    return positions[field] == NameMatch.NOT_SENT || row.isNullAt(positions[field]);
  }

  @Override
  public void put(int field, Cell cell) {
    if (positions[field] == NameMatch.NOT_SENT) {
      cell.putNull();
    } else {
      readers[field].put(row, positions[field], cell);
    }
  }

  @Override
  public String show(int field) {
    return isNull(field) ? null : readers[field].show(row, positions[field]);
  }
}
