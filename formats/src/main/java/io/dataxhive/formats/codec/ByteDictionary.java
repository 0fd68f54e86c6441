package io.dataxhive.formats.codec;

import io.dataxhive.formats.convert.ByteSink;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hive.common.util.Murmur3;

/** Numbers distinct byte strings in the order of their first use. */
public final class ByteDictionary {
  private final LongDictionary hashes = new LongDictionary();
  private final ByteSink bytes = new ByteSink(0);

  /** Entry i lies between starts[i] and starts[i + 1]. */
  private final IntList starts = new IntList();

  public ByteDictionary() {
    starts.add(0);
  }

  public int add(byte[] value, int start, int length) {
    long hash = hash(value, start, length);
    int slot = hashes.find(hash);
    for (int id; (id = hashes.idAt(slot)) >= 0; slot = hashes.findAfter(slot, hash)) {
      if (hash >= 0 || compare(id, value, start, length) == 0) {
        return id;
      }
    }
    bytes.put(value, start, length);
    starts.add(bytes.size());
    return hashes.insert(slot, hash);
  }

  /** A short value is its own hash, and needs no comparing. A longer one's is negative. */
  private static long hash(byte[] value, int start, int length) {
    if (length >= Long.BYTES) {
      return Murmur3.hash32(value, start, length, 0) | Long.MIN_VALUE;
    }
    long hash = 1;
    for (int i = 0; i < length; i++) {
      hash = hash << Byte.SIZE | value[start + i] & 0xFF;
    }
    return hash;
  }

  public int size() {
    return hashes.size();
  }

  /** Holds all entries, one after another. */
  public byte[] array() {
    return bytes.array();
  }

  public int start(int id) {
    return starts.values[id];
  }

  public int length(int id) {
    return start(id + 1) - start(id);
  }

  /** In the order of unsigned bytes. */
  public int compare(int one, int other) {
    return compare(one, array(), start(other), length(other));
  }

  private int compare(int id, byte[] value, int start, int length) {
    return WritableComparator.compareBytes(array(), start(id), length(id), value, start, length);
  }

  public long memory() {
    return array().length + hashes.memory() + starts.memory();
  }
}
