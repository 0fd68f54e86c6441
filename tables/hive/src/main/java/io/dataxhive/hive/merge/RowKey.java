package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hive.common.util.Murmur3;
import org.apache.orc.TypeDescription;

/** The key and the version of one row at a time, as {@link OrderedBytes}. For one thread. */
final class RowKey {
  final ByteSink key = new ByteSink(32);
  final ByteSink version = new ByteSink(16);

  private final TypeDescription[] types;
  private final int keyColumns;
  private final int storedKeyColumns;
  private int partitionStart;

  RowKey(MergePlan plan) {
    types =
        Stream.concat(plan.key.stream(), plan.version.stream())
            .map(slot -> slot.column().type())
            .toArray(TypeDescription[]::new);
    keyColumns = plan.key.size();
    storedKeyColumns = plan.storedKeyColumns;
  }

  /** Returns the position of a column that is NULL, so that the row has no key, or else -1. */
  int readKey(ColumnVector[] vectors, int row) {
    key.truncate(0);
    for (int column = 0; column < keyColumns; column++) {
      if (Batches.isNull(vectors[column], row)) {
        return column;
      }
      OrderedBytes.put(types[column], vectors[column], row, key);
      partitionStart = column < storedKeyColumns ? key.size() : partitionStart;
    }
    return -1;
  }

  void readVersion(ColumnVector vector, int row) {
    version.truncate(0);
    OrderedBytes.put(types[keyColumns], vector, row, version);
  }

  long hash() {
    return Murmur3.hash64(key.array(), 0, key.size());
  }

  /** The part of the key that its partition columns make. It changes with the next row. */
  ByteBuffer partitionPart() {
    return ByteBuffer.wrap(key.array(), partitionStart, key.size() - partitionStart);
  }
}
