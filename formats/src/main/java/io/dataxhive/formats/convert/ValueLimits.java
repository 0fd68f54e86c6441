package io.dataxhive.formats.convert;

import java.time.ZoneId;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/**
 * What a file format does to each value while its row can still be left out as bad: it refuses
 * those that it cannot hold although their type allows them, and may put others in the form that it
 * stores.
 */
public interface ValueLimits {
  ValueLimits NONE = (type, isColumn) -> null;

  /** Gets a converted value that is not null. */
  interface Check {
    /** Throws {@link BadValueException}, or leaves the value in the form that the format stores. */
    void apply(ColumnVector vector, int index);

    /** One after the other. Either may be null. */
    static Check both(Check first, Check second) {
      if (first == null || second == null) {
        return first == null ? second : first;
      }
      return (vector, index) -> {
        first.apply(vector, index);
        second.apply(vector, index);
      };
    }
  }

  /** The check for a column, or for a primitive part of one, or null for none. */
  Check checkFor(TypeDescription type, boolean isColumn);

  /** Why a column cannot be NULL while a later one has a value, or null if it can. */
  default String whyNullsComeLast() {
    return null;
  }

  /**
   * The zone in which a timestamp becomes the instant that the format stores, and that its batches
   * then hold. Null if the format stores wall-clock time.
   */
  default ZoneId zoneOfInstants(TypeDescription type, boolean isColumn) {
    return null;
  }
}
