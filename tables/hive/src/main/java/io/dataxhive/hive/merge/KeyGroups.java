package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Brings together all entries of each key, one shard at a time. */
final class KeyGroups {
  /** An entry takes about 100 bytes, with its key and its place in the index. */
  private static final long MOST_ENTRIES = Runtime.getRuntime().maxMemory() / 200;

  private final List<KeyEntry> entries = new ArrayList<>();
  private final List<KeyEntry> group = new ArrayList<>();
  private int count;

  private KeyGroups() {}

  /** The list that {@code groups} gets is reused. */
  static void forEach(List<KeyShards> sources, Consumer<List<KeyEntry>> groups) {
    KeyGroups grouping = new KeyGroups();
    for (int shard = 0; shard < KeyShards.COUNT; shard++) {
      grouping.count = 0;
      for (KeyShards source : sources) {
        source.forEachChunk(shard, grouping::read);
      }
      grouping.send(groups);
    }
  }

  private void read(ByteBuffer chunk) {
    while (chunk.hasRemaining()) {
      if (count == MOST_ENTRIES) {
        throw LoadException.badJob(
            "The keys do not fit in the heap: more than %,d records and rows have the same few"
                + " keys, or there are about %d times as many in all. Check that \"primaryKey\""
                + " identifies a row, or give DataX more heap with --jvm.",
            MOST_ENTRIES, KeyShards.COUNT);
      }
      if (count == entries.size()) {
        entries.add(new KeyEntry());
      }
      entries.get(count++).read(chunk);
    }
  }

  private void send(Consumer<List<KeyEntry>> groups) {
    // Open addressing, at most half full. A place holds the position of a key's latest entry.
    int[] latest = new int[4 * Integer.highestOneBit(count + 1)];
    Arrays.fill(latest, -1);
    for (int position = 0; position < count; position++) {
      KeyEntry entry = entries.get(position);
      int place = (int) entry.hash() & latest.length - 1;
      while (latest[place] >= 0 && !entries.get(latest[place]).hasKeyOf(entry)) {
        place = place + 1 & latest.length - 1;
      }
      entry.next = latest[place];
      latest[place] = position;
    }
    for (int first : latest) {
      if (first >= 0) {
        group.clear();
        for (int position = first; position >= 0; position = entries.get(position).next) {
          group.add(entries.get(position));
        }
        groups.accept(group);
      }
    }
  }
}
