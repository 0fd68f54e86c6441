package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.write.SpillFile;
import io.dataxhive.formats.write.SpillQueue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Entries, dealt out by their key's hash, so that those of one shard fit in memory however many
 * there are in all. Several threads may add.
 */
final class KeyShards {
  static final int COUNT = 256;
  private static final int CHUNK_BYTES = 30 * 1024;

  private final SpillQueue[] shards = new SpillQueue[COUNT];

  KeyShards(SpillFile file) {
    Arrays.setAll(shards, shard -> new SpillQueue(file));
  }

  /** Its kind says how many of the numbers count. */
  void add(KeyEntry.Kind kind, RowKey row, long... numbers) {
    SpillQueue shard = shards[(int) (row.hash() >>> Long.SIZE - Byte.SIZE)];
    synchronized (shard) {
      ByteSink out = shard.tail();
      KeyEntry.start(kind, row, out);
      for (long number : numbers) {
        out.putSigned(number);
      }
      if (out.size() >= CHUNK_BYTES) {
        shard.spill();
      }
    }
  }

  void forEachChunk(int shard, Consumer<ByteBuffer> chunks) {
    synchronized (shards[shard]) {
      shards[shard].forEachChunk(chunks);
    }
  }

  void forEach(Consumer<KeyEntry> entries) {
    KeyEntry entry = new KeyEntry();
    for (int shard = 0; shard < COUNT; shard++) {
      forEachChunk(
          shard,
          chunk -> {
            while (chunk.hasRemaining()) {
              entry.read(chunk);
              entries.accept(entry);
            }
          });
    }
  }
}
