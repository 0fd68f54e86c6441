package io.dataxhive.formats.codec;

import io.dataxhive.formats.convert.Batches;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Two batches that a decoder fills in turn. A small file never needs the second. */
public final class BatchPair {
  private final TypeDescription schema;
  private final int rows;
  private VectorizedRowBatch latest;
  private VectorizedRowBatch other;

  public BatchPair(TypeDescription schema, int rows) {
    this.schema = schema;
    this.rows = rows;
  }

  /** Empty, and not the one that the last call gave. */
  public VectorizedRowBatch next() {
    VectorizedRowBatch next = other == null ? Batches.create(schema, rows) : other;
    other = latest;
    latest = next;
    next.reset();
    return next;
  }

  public VectorizedRowBatch latest() {
    return latest;
  }
}
