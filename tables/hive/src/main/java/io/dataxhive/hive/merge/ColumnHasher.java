package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.schema.RowLayout;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hive.common.util.Murmur3;
import org.apache.orc.TypeDescription;

/** Hashes the columns that a mirror compares between the source and the table. For one thread. */
final class ColumnHasher {

  private final TypeDescription[] types;
  private final ByteSink bytes = new ByteSink(32);

  ColumnHasher(List<RowLayout.Slot> columns) {
    types = columns.stream().map(slot -> slot.column().type()).toArray(TypeDescription[]::new);
  }

  /** {@code vectors} has one element for each column. With no columns the hash is 0. */
  long hashRow(ColumnVector[] vectors, int row) {
    if (types.length == 0) {
      return 0;
    }
    bytes.truncate(0);
    for (int column = 0; column < types.length; column++) {
      int start = bytes.size();
      OrderedBytes.put(types[column], vectors[column], row, bytes);
      // NULL adds no bytes, so the length keeps it apart from the next column's value.
      bytes.putSigned(bytes.size() - start);
    }
    return Murmur3.hash64(bytes.array(), 0, bytes.size());
  }
}
