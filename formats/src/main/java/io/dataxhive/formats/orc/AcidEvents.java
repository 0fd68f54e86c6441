package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.BatchPair;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** The columns that a full ACID file has before its rows, for a decoder's latest batch. */
public final class AcidEvents {
  public static final int INSERT = 0;
  public static final int DELETE = 2;

  private final BatchPair batches;

  AcidEvents(BatchPair batches) {
    this.batches = batches;
  }

  public long operation(int row) {
    return value(0, row);
  }

  /** The write id that inserted the row. With the next two, it makes the row's id. */
  public long originalWriteId(int row) {
    return value(1, row);
  }

  public int bucketProperty(int row) {
    return (int) value(2, row);
  }

  public long rowId(int row) {
    return value(3, row);
  }

  /** The write id of the event itself. */
  public long currentWriteId(int row) {
    return value(4, row);
  }

  private long value(int column, int row) {
    LongColumnVector vector = (LongColumnVector) batches.latest().cols[column];
    return vector.vector[vector.isRepeating ? 0 : row];
  }

  /** As Hive's BucketCodec.V1 packs them. */
  public static int bucketProperty(int bucket, int statement) {
    return 1 << 29 | bucket << 16 | statement;
  }

  /** Files from before Hive 3 hold the bare number. */
  static int bucket(int bucketProperty) {
    return bucketProperty >>> 29 == 0 ? bucketProperty : bucketProperty >>> 16 & 0xFFF;
  }
}
