package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing buffer that is reused from row to row, with none of a stream's locking. */
public final class ByteSink {
  private static final int LONGEST_VARYING = 10;

  private static final int MAX_RETAINED_BYTES = 1 << 20;

  private byte[] bytes;
  private int size;

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** Empties the buffer, and frees an array that has grown for a large value. */
  public void clear() {
    if (size > MAX_RETAINED_BYTES) {
      bytes = new byte[0];
    }
    size = 0;
  }

  /** Adds {@code count} bytes for the caller to fill, and returns where they start. */
  public int extend(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + count));
    }
    size += count;
    return size - count;
  }

  public void put(int value) {
    int at = extend(1);
    bytes[at] = (byte) value;
  }

  public void put(byte[] source, int start, int length) {
    int at = extend(length);
    System.arraycopy(source, start, bytes, at, length);
  }

  public void put(byte[] source) {
    if (source.length == 1) {
      put(source[0]);
    } else {
      put(source, 0, source.length);
    }
  }

  /** Puts an unsigned value seven bits at a time, lowest first, as ORC and Parquet do. */
  public void putVarint(long value) {
    int at = extend(LONGEST_VARYING);
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    bytes[at] = (byte) rest;
    size = at + 1;
  }

  /** Puts a value of either sign, so that small ones are short. */
  public void putSigned(long value) {
    putVarint(zigzag(value));
  }

  /** Reads what {@link #putSigned} has put. */
  public static long takeSigned(ByteBuffer in) {
    long bits = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      bits |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return bits >>> 1 ^ -(bits & 1);
      }
    }
  }

  /** Moves the sign to the lowest bit. */
  public static long zigzag(long value) {
    return value << 1 ^ value >> Long.SIZE - 1;
  }

  /** Puts the lowest {@code count} bytes. */
  public void putLittleEndian(long value, int count) {
    int at = extend(count);
    for (int i = 0; i < count; i++) {
      bytes[at + i] = (byte) (value >> Byte.SIZE * i);
    }
  }

  /** Puts the lowest {@code count} bytes; past eight, the sign fills them. */
  public void putBigEndian(long value, int count) {
    int start = extend(count);
    long rest = value;
    for (int at = start + count - 1; at >= start; at--, rest >>= Byte.SIZE) {
      bytes[at] = (byte) rest;
    }
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
