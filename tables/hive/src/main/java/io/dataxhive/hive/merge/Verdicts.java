package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.ClockChanges;
import io.dataxhive.formats.orc.RowIdSet;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.RowSpool;
import io.dataxhive.hive.read.PartitionFiles;
import io.dataxhive.hive.read.RowIds;
import io.dataxhive.hive.read.TableFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.apache.orc.TypeDescription.Category;

/** Decides, key by key, which record is written and which rows leave the table. */
final class Verdicts {
  /** Clocks change only at multiples of it. */
  private static final long QUARTER_HOUR_SECONDS = 900;

  final TableFiles files;

  long inserted;
  long updated;
  long deleted;
  long stale;
  long unchanged;

  /** Rows that a mirror keeps because they may be those whose source keys are unreadable. */
  long retained;

  /** The keys whose rows a mirror must fetch. Null if there are none. */
  KeyFilter missing;

  private final Changes changes;
  private final boolean hasUnreadableKeys;
  private final LongPredicate isKnownWrite;
  private final BitSet[] written;
  private final RowIdSet[] removed;
  private final List<KeyEntry> stored = new ArrayList<>();
  private final Map<Long, Long> shiftsByQuarterHour = new HashMap<>();
  private final long[] numbers = new long[5];

  /** A mirror fetches a row again unless {@code isKnownWrite} vouches for its write id. */
  Verdicts(Changes changes, StoredKeys table, LongPredicate isKnownWrite) {
    this.changes = changes;
    this.isKnownWrite = isKnownWrite;
    hasUnreadableKeys = changes.getUnreadableKeyCount() > 0;
    files = table.files;
    written = new BitSet[changes.runs.size()];
    Arrays.setAll(written, run -> new BitSet());
    removed = new RowIdSet[files.partitions().size()];
    Arrays.setAll(removed, partition -> new RowIdSet());
    KeyGroups.forEach(Arrays.asList(changes.keys, table.keys), this::decide);
  }

  private void decide(List<KeyEntry> entries) {
    stored.clear();
    boolean isInSource = false;
    boolean isBad = false;
    boolean hasRecord = false;
    for (KeyEntry entry : entries) {
      switch (entry.kind) {
        case STORED:
          stored.add(entry);
          break;
        case STORED_WITHOUT_KEY:
          remove(entry);
          deleted++;
          break;
        case SOURCE_KEY:
        case BAD_ROW:
          isInSource = true;
          isBad |= entry.kind == KeyEntry.Kind.BAD_ROW;
          break;
        default:
          hasRecord = true;
      }
    }
    if (!hasRecord && !changes.plan.mirrors()) {
      return;
    }
    requireOnePartition();
    if (changes.plan.isKeyUniqueInSource && entries.size() - stored.size() > 1) {
      requireOneSourceRow(entries);
    }
    if (hasRecord) {
      KeyEntry record = winner(entries);
      if (!isOutdated(record)) {
        apply(record);
        return;
      }
      stale++;
    } else if (!isInSource && hasUnreadableKeys) {
      retained += stored.size();
    } else if (!isInSource) {
      stored.forEach(this::remove);
      deleted += stored.size();
    }
    if (!isInSource || isBad) {
      return;
    }
    if (isStoredRowCurrent(entries)) {
      unchanged++;
    } else {
      missing = missing == null ? new KeyFilter(changes.getSourceKeyCount().orElse(0)) : missing;
      missing.add(entries.get(0).hash());
    }
  }

  private boolean isStoredRowCurrent(List<KeyEntry> entries) {
    if (stored.size() != 1 || !isKnownWrite.test(stored.get(0).number(1))) {
      return false;
    }
    long storedHash = stored.get(0).getComparedHash();
    for (KeyEntry entry : entries) {
      if (entry.kind == KeyEntry.Kind.SOURCE_KEY && entry.getComparedHash() == storedHash) {
        return true;
      }
    }
    return false;
  }

  /** Each read of the source returns a unique key once, unless its conversion loses information. */
  private void requireOneSourceRow(List<KeyEntry> entries) {
    int keyCount = 0;
    int recordCount = 0;
    int fetchedCount = 0;
    for (KeyEntry entry : entries) {
      keyCount += entry.kind == KeyEntry.Kind.SOURCE_KEY ? 1 : 0;
      fetchedCount += entry.kind.isFetched() ? 1 : 0;
      recordCount += entry.kind.isRecord() && !entry.kind.isFetched() ? 1 : 0;
    }
    if (keyCount > 1 || recordCount > 1 || fetchedCount > 1) {
      throw LoadException.badJob(
          "Two different keys of the source both become %s in %s. If they are instants in an hour"
              + " that occurs twice, set \"timeZone\": \"UTC\" and load into a new table. Otherwise"
              + " give the key columns types that keep all of their values.",
          show(entries.get(0)), files.table().name());
    }
  }

  private KeyEntry winner(List<KeyEntry> entries) {
    // A fetch returns all rows that the source has for the key.
    boolean hasFetched = false;
    for (KeyEntry entry : entries) {
      hasFetched |= entry.kind.isFetched();
    }
    KeyEntry best = null;
    boolean isTied = false;
    for (KeyEntry entry : entries) {
      if (!entry.kind.isRecord() || entry.kind.isFetched() != hasFetched) {
        continue;
      }
      int order = best == null ? 1 : entry.compareVersion(best);
      stale += best == null ? 0 : 1;
      isTied = order <= 0 && (isTied || order == 0 && !entry.saysSameAs(best));
      best = order > 0 ? entry : best;
    }
    if (isTied) {
      throw new LoadException(
          LoadException.Kind.BAD_ROW,
          "Two different records have the key "
              + show(best)
              + (changes.plan.version.isEmpty()
                  ? ". Name the column that tells the newer one in \"versionColumn\", or correct"
                      + " \"primaryKey\"."
                  : " and the same highest version. Name a finer \"versionColumn\", or correct"
                      + " \"primaryKey\"."),
          null);
    }
    return best;
  }

  /**
   * Whether the table's row has a higher version. That does not count where a mirror has read all
   * source rows of the key, as the source then no longer has the table's row.
   */
  private boolean isOutdated(KeyEntry record) {
    if (changes.plan.mirrors()
        && (record.kind.isFetched() || !changes.getSourceKeyCount().isPresent())) {
      return false;
    }
    for (KeyEntry row : stored) {
      if (row.compareVersion(record) > 0 && !mayFollowClockChange(record, row)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the source's only row for a key may be newer than {@code row} despite its lower local
   * time, because the clocks were set back in between.
   */
  private boolean mayFollowClockChange(KeyEntry record, KeyEntry row) {
    if (!changes.plan.isKeyUniqueInSource
        || changes.plan.version.get(0).column().type().getCategory() != Category.TIMESTAMP
        || !record.getVersionSeconds().isPresent()) {
      return false;
    }
    long seconds = record.getVersionSeconds().getAsLong();
    long difference = row.getVersionSeconds().getAsLong() - seconds;
    return difference <= ClockChanges.MAX_SHIFT_SECONDS
        && difference
            < shiftsByQuarterHour.computeIfAbsent(
                Math.floorDiv(seconds, QUARTER_HOUR_SECONDS),
                quarter -> ClockChanges.findMaxShift(seconds, seconds));
  }

  private void apply(KeyEntry record) {
    stored.forEach(this::remove);
    if (record.kind.deletes()) {
      deleted += stored.size();
      return;
    }
    record.numbers(numbers);
    written[(int) numbers[0]].set((int) numbers[1]);
    if (stored.isEmpty()) {
      inserted++;
    } else {
      updated++;
      deleted += stored.size() - 1;
    }
  }

  private void requireOnePartition() {
    for (int i = 1; i < stored.size(); i++) {
      if (stored.get(i).number(0) != stored.get(0).number(0)) {
        throw LoadException.conflict(
            "The key %s is in the partitions %s and %s of %s, but a key must be unique among the"
                + " partitions that a job covers. If each partition is a snapshot, name one in"
                + " \"partition\", or add its column to \"primaryKey\".",
            show(stored.get(0)),
            partitionOf(stored.get(i)),
            partitionOf(stored.get(0)),
            files.table().name());
      }
    }
  }

  private PartitionName partitionOf(KeyEntry row) {
    return files.partitions().get((int) row.number(0)).partition.name();
  }

  private void remove(KeyEntry row) {
    row.numbers(numbers);
    if (numbers[2] == RowIds.NO_BUCKET) {
      throw LoadException.conflict(
          "A row that is to change lies in a file of %s whose name is not one of Hive's, so that it"
              + " has no row id. Have Hive rewrite it with INSERT OVERWRITE, then run the job"
              + " again.",
          partitionOf(row).describeIn(files.table().name()));
    }
    removed[(int) numbers[0]].cursor().add(numbers[1], (int) numbers[2], numbers[3]);
  }

  private String show(KeyEntry entry) {
    ByteBuffer key = entry.key();
    return RowLayout.columnsOf(changes.plan.key).stream()
        .map(column -> column.name() + "=" + OrderedBytes.show(column.type(), key))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** The partitions that gain or lose a row, each with those changes. */
  List<PartitionChange> byPartition() {
    Map<PartitionName, PartitionChange> all = new TreeMap<>();
    for (int position = 0; position < removed.length; position++) {
      PartitionFiles partition = files.partitions().get(position);
      all.put(
          partition.partition.name(),
          new PartitionChange(partition.partition.name(), partition, removed[position]));
    }
    for (int number = 0; number < written.length; number++) {
      RowSpool.Run run = changes.runs.get(number);
      if (!written[number].isEmpty()) {
        all.computeIfAbsent(run.partition, name -> new PartitionChange(name, null, new RowIdSet()))
            .written
            .put(run, written[number]);
      }
    }
    return all.values().stream()
        .filter(change -> !change.written.isEmpty() || !change.removed.isEmpty())
        .collect(Collectors.toList());
  }
}
