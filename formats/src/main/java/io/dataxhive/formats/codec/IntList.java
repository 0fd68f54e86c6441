package io.dataxhive.formats.codec;

import java.util.Arrays;

/** A growing list of levels, dictionary numbers or positions in a vector. */
public final class IntList {
  public int[] values = new int[0];
  public int size;

  public void reserve(int more) {
    if (more > values.length - size) {
      values = Arrays.copyOf(values, Math.max(2 * values.length, size + more));
    }
  }

  public void add(int value) {
    reserve(1);
    values[size++] = value;
  }

  public long memory() {
    return (long) Integer.BYTES * values.length;
  }
}
