package io.dataxhive.hive.merge;

import io.dataxhive.formats.codec.RangeTest;
import io.dataxhive.formats.convert.ByteSink;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The first eight bytes of a job's keys, by which statistics can rule rows of the table out. */
final class KeyPrefixes implements RangeTest {
  /** So many keys leave hardly a gap, so only the two ends are kept. */
  private static final int MOST_KEPT = 1 << 20;

  private final long[] kept;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private int count;
  private boolean isSorted;

  KeyPrefixes(long keys) {
    kept = keys > MOST_KEPT ? null : new long[(int) keys];
  }

  /** As a number that sorts as the bytes do. For an integer, that is the integer itself. */
  private static long prefix(ByteBuffer bytes, int padding) {
    long prefix = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      prefix = prefix << Byte.SIZE | (bytes.hasRemaining() ? bytes.get() & 0xFF : padding);
    }
    return prefix ^ Long.MIN_VALUE;
  }

  void add(ByteBuffer key) {
    long prefix = prefix(key, 0);
    least = Math.min(least, prefix);
    greatest = Math.max(greatest, prefix);
    if (kept != null) {
      kept[count++] = prefix;
    }
  }

  @Override
  public boolean mayHold(long from, long to) {
    if (kept == null) {
      return from <= greatest && to >= least;
    }
    if (!isSorted) {
      Arrays.sort(kept, 0, count);
      isSorted = true;
    }
    int found = Arrays.binarySearch(kept, 0, count, from);
    return found >= 0 || -found - 1 < count && kept[-found - 1] <= to;
  }

  @Override
  public boolean mayHold(byte[] from, byte[] to) {
    return mayHold(prefixOfText(from, 0), prefixOfText(to, 0xFF));
  }

  /** The padding stands for the key's further columns. */
  private static long prefixOfText(byte[] text, int padding) {
    ByteSink bytes = new ByteSink(text.length);
    OrderedBytes.putText(text, 0, text.length, bytes);
    return prefix(ByteBuffer.wrap(bytes.array(), 0, bytes.size()), padding);
  }
}
