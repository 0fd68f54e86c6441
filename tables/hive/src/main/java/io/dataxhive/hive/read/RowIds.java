package io.dataxhive.hive.read;

import io.dataxhive.formats.orc.AcidEvents;
import java.util.function.LongSupplier;

/** What identifies each row of a decoder's latest batch within its partition. */
public interface RowIds {
  /** The bucket property of a row that Hive cannot delete, as its file's name gives no bucket. */
  int NO_BUCKET = -1;

  long writeId(int row);

  int bucketProperty(int row);

  long rowId(int row);

  /** For rows that are numbered one after another, in each batch from {@code firstRowId} on. */
  static RowIds counted(long writeId, int bucketProperty, LongSupplier firstRowId) {
    return new RowIds() {
      @Override
      public long writeId(int row) {
        return writeId;
      }

      @Override
      public int bucketProperty(int row) {
        return bucketProperty;
      }

      @Override
      public long rowId(int row) {
        return firstRowId.getAsLong() + row;
      }
    };
  }

  static RowIds of(AcidEvents events) {
    return new RowIds() {
      @Override
      public long writeId(int row) {
        return events.originalWriteId(row);
      }

      @Override
      public int bucketProperty(int row) {
        return events.bucketProperty(row);
      }

      @Override
      public long rowId(int row) {
        return events.rowId(row);
      }
    };
  }
}
