package io.dataxhive.formats.codec;

import java.util.Arrays;

/** Gives ids to the entries of a dictionary in the order of first use. Hashes may repeat. */
public final class LongDictionary {
  private static final long SPREAD = 0x9E3779B97F4A7C15L;
  private static final int SLOTS_PER_ENTRY = 4;

  private long[] entries = new long[32];

  /** An entry's id plus one; 0 is free. */
  private int[] slots = new int[SLOTS_PER_ENTRY * entries.length];

  private int size;

  /** The id of a value, which is added if it is new. */
  public int add(long entry) {
    int slot = find(entry);
    return idAt(slot) >= 0 ? idAt(slot) : insert(slot, entry);
  }

  /** The first slot that holds the entry, or else a free one for it. */
  int find(long entry) {
    return findFrom((int) (entry * SPREAD >>> Long.numberOfLeadingZeros(slots.length - 1)), entry);
  }

  int findAfter(int slot, long entry) {
    return findFrom(slot + 1 & slots.length - 1, entry);
  }

  private int findFrom(int slot, long entry) {
    int at = slot;
    while (slots[at] != 0 && entries[slots[at] - 1] != entry) {
      at = at + 1 & slots.length - 1;
    }
    return at;
  }

  /** Negative for a free slot. */
  int idAt(int slot) {
    return slots[slot] - 1;
  }

  int insert(int freeSlot, long entry) {
    entries[size++] = entry;
    slots[freeSlot] = size;
    if (size == entries.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    entries = Arrays.copyOf(entries, 2 * size);
    slots = new int[SLOTS_PER_ENTRY * entries.length];
    for (int id = 0; id < size; id++) {
      int slot = find(entries[id]);
      while (idAt(slot) >= 0) {
        slot = findAfter(slot, entries[id]);
      }
      slots[slot] = id + 1;
    }
  }

  public int size() {
    return size;
  }

  public long entry(int id) {
    return entries[id];
  }

  public long memory() {
    return (long) Long.BYTES * entries.length + (long) Integer.BYTES * slots.length;
  }
}
