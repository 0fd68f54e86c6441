package io.dataxhive.formats.codec;

import org.apache.hadoop.hive.common.type.FastHiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Turns Hive's decimal, which is three words of sixteen digits, into a 128-bit integer. Hive's own
 * way does that by repeated long division.
 */
public final class WideDecimal extends FastHiveDecimal {
  public static final int BYTES = 2 * Long.BYTES;

  private static final long WORD = 10_000_000_000_000_000L;
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private long high;
  private long low;

  /** Becomes the value's digits at {@code scale}, which is at least its own. */
  public void set(HiveDecimalWritable value, int scale) {
    fastSet(value);
    high = 0;
    low = fast2;
    multiplyAndAdd(WORD, fast1);
    multiplyAndAdd(WORD, fast0);
    for (int missing = scale - fastScale; missing > 0; missing--) {
      multiplyAndAdd(10, 0);
    }
    if (fastSignum < 0) {
      high = low == 0 ? -high : ~high;
      low = -low;
    }
  }

  public long high() {
    return high;
  }

  public long low() {
    return low;
  }

  private void multiplyAndAdd(long factor, long addend) {
    long bottom = (low & LOW_HALF) * (factor & LOW_HALF);
    long cross = (low >>> 32) * (factor & LOW_HALF) + (bottom >>> 32);
    long otherCross = (low & LOW_HALF) * (factor >>> 32) + (cross & LOW_HALF);
    high = high * factor + (low >>> 32) * (factor >>> 32) + (cross >>> 32) + (otherCross >>> 32);
    low = low * factor + addend;
    high += Long.compareUnsigned(low, addend) < 0 ? 1 : 0;
  }
}
