package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.IncrementalScan;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.SourceSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Reads one table, or all of its shards, once, on any number of channels. */
public final class MultiShardScan {
  private final SourceOptions options;
  private final List<ShardScan> shards = new ArrayList<>();
  private final AtomicInteger nextShard = new AtomicInteger();
  private volatile List<String> requiredNames;

  /** Every channel throws the first failure, as DataX reports only that of one task. */
  private final AtomicReference<RuntimeException> failure = new AtomicReference<>();

  public MultiShardScan(SourceOptions options, List<Shard> shards) {
    this.options = options;
    shards.forEach(shard -> this.shards.add(new ShardScan(options, shard)));
  }

  /** The schema of the first shard. No transaction stays open. */
  public SourceSchema describe(SourceChannel channel) {
    return shards.get(0).describe(channel, shards.size() > 1);
  }

  /** Empty unless the job has "incrementalColumn", and the table that column. */
  Optional<IncrementalScan> planIncrementalScan(ChannelPool pool, SourceSchema schema) {
    return options.incrementalColumn == null
        ? Optional.empty()
        : IncrementalQuery.plan(options, shards, schema, key -> byKey(schema, key), pool);
  }

  /** A further read of the job's rows, by the columns of the result at these positions. */
  private KeyScan byKey(SourceSchema schema, int[] key) {
    return new KeyScan(options, shards, schema, key, this::guarded);
  }

  /** Whether each column of the result is the table's own of that name. */
  public boolean selectsStoredColumns() {
    return shards.stream().allMatch(ShardScan::listsNames);
  }

  /** Rejects an instant in {@code keyColumn} that has the local date-time of an earlier one. */
  public void requireNoRepeatedHour(SourceChannel channel, String keyColumn, List<String> key) {
    if (options.zone != null && options.zone.isFixedOffset()) {
      return;
    }
    KeyScan.forEachShard(
        shards,
        channel,
        (scan, database) -> new RepeatedHourCheck(scan, database, keyColumn, key).run());
  }

  private SourceDatabase.RowsTaker guarded(
      Shard shard, boolean isWholeRow, Consumer<SourceRow> rows) {
    return names -> {
      if (isWholeRow) {
        requireSameNames(shard, names);
      }
      return row -> {
        requireNotCancelled();
        rows.accept(row);
      };
    };
  }

  /** Makes the scan fail where a shard has other columns than these, which are matched by name. */
  public void requireNames(List<String> names) {
    requiredNames = names;
  }

  /** Whether one more channel might find rows to read. */
  public boolean hasMore() {
    return failure.get() == null && shards.stream().anyMatch(ShardScan::hasMore);
  }

  /**
   * Reads rows until none is left for this channel. The scan is whole once every call has returned.
   * If one call throws, the others soon do too.
   *
   * @param channels how many channels may take part
   */
  public void read(SourceChannel channel, int channels, Consumer<SourceRow> rows) {
    try {
      for (int next; (next = nextShard.getAndIncrement()) < shards.size(); ) {
        read(shards.get(next), channel, channels, rows);
      }
      // Then it helps with the shards that other channels have begun.
      shards.forEach(shard -> read(shard, channel, channels, rows));
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(
          null,
          e instanceof Error ? LoadException.cluster("read the source", e) : (RuntimeException) e);
      channel.abort();
      throw e;
    }
  }

  private void read(ShardScan scan, SourceChannel channel, int channels, Consumer<SourceRow> rows) {
    requireNotCancelled();
    scan.read(channel, options.splitsTables() ? channels : 1, guarded(scan.shard, true, rows));
  }

  private void requireSameNames(Shard shard, List<String> names) {
    List<String> required = requiredNames;
    if (required != null && !required.toString().equalsIgnoreCase(names.toString())) {
      throw LoadException.transientConflict(
          "The columns of %s are %s, but the job was planned for %s. If the table has just been"
              + " altered, run the job again. If shards differ, list their columns in the reader's"
              + " \"column\".",
          shard, names, required);
    }
  }

  private void requireNotCancelled() {
    RuntimeException cause = failure.get();
    if (cause != null) {
      throw cause;
    }
  }

  /** Any thread may call this. */
  public void cancel() {
    failure.compareAndSet(null, LoadException.aborted());
  }
}
