package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.IntList;
import io.dataxhive.formats.convert.ByteSink;

/** Parquet's RLE/bit-packing hybrid, for levels and dictionary ids. */
final class RleHybridEncoder {
  /** Parquet packs values in groups of eight. */
  private static final int GROUP = 8;

  /** A run and the packed group after it have headers, which a short repeat does not earn back. */
  private static final int LEAST_RUN_BITS = 32;

  private RleHybridEncoder() {}

  /** The bits that values up to {@code greatest} need. */
  static int width(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  /** Empties the list into {@code out}, where more may follow. */
  static void move(IntList list, ByteSink out, int width) {
    int[] values = list.values;
    int size = list.size;
    int leastRun = Math.max(GROUP, LEAST_RUN_BITS / Math.max(1, width));
    int packedFrom = 0;
    int at = 0;
    while (at < size) {
      int end = at + 1;
      while (end < size && values[end] == values[at]) {
        end++;
      }
      if (end - at >= leastRun || size - at < GROUP) {
        putPacked(values, packedFrom, at, width, out);
        putRun(values[at], end - at, width, out);
        at = end;
        packedFrom = end;
      } else {
        at += GROUP;
      }
    }
    putPacked(values, packedFrom, size, width, out);
    list.size = 0;
  }

  static void putRun(int value, int count, int width, ByteSink out) {
    out.putVarint(count << 1);
    out.putLittleEndian(value, (width + Byte.SIZE - 1) / Byte.SIZE);
  }

  private static void putPacked(int[] values, int from, int to, int width, ByteSink out) {
    if (from == to) {
      return;
    }
    int groups = (to - from) / GROUP;
    out.putVarint(groups << 1 | 1);
    int next = out.extend(groups * width);
    byte[] bytes = out.array();
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << bits;
      for (bits += width; bits >= Byte.SIZE; bits -= Byte.SIZE) {
        bytes[next++] = (byte) pending;
        pending >>>= Byte.SIZE;
      }
    }
  }
}
