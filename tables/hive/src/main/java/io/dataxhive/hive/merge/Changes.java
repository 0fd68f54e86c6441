package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.convert.RecordWidth;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.BucketHash;
import io.dataxhive.formats.write.RowSpool;
import io.dataxhive.formats.write.SpillFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** All that a job's source has sent: its rows in a spool, and their keys in shards. */
public final class Changes implements AutoCloseable {
  /** The rows of a partition are numbered by ints. */
  private static final int MOST_RECORDS = 2_000_000_000;

  final MergePlan plan;
  final KeyShards keys;
  final List<RowSpool.Run> runs = new ArrayList<>();

  /** The values of the key's partition columns that records have, as {@link RowKey} spells them. */
  final Set<ByteBuffer> partitionParts = ConcurrentHashMap.newKeySet();

  /** The buckets that records fall into, where the key decides that. */
  final Set<Integer> buckets = ConcurrentHashMap.newKeySet();

  /** Whether the source has a key that the table cannot hold, so that its row is a bad one. */
  boolean hasBadSourceKeys;

  /** The columns that the scan of the source's keys reads too. */
  List<RowLayout.Slot> comparedColumns = Collections.emptyList();

  private final SpillFile file = new SpillFile();
  private final LongAdder records = new LongAdder();
  private final LongAdder unreadableKeys = new LongAdder();
  private boolean hasKeyScan;
  private long sourceKeys;
  private volatile boolean fetching;

  public Changes(MergePlan plan) {
    this.plan = plan;
    keys = new KeyShards(file);
  }

  /** Null unless the table is bucketed by columns of the key. */
  BucketHash bucketsByKey(ValueRules rules) {
    Bucketing bucketing = plan.write.bucketing();
    return bucketing.isBucketed()
            && plan.keyNames().containsAll(NameMatch.normalize(bucketing.columns()))
        ? new BucketHash(plan.write.rowLayout(), bucketing, rules, plan.write.format().changes())
        : null;
  }

  /** Takes records on one thread at a time. It throws {@link BadRowException}, and can go on. */
  public Consumer<Row> newSink(ValueRules rules) {
    return new Sink(rules);
  }

  /**
   * Takes all keys of the source, as rows with the columns of {@link MergePlan#keyNames} and then
   * {@code comparedFields}. A mirror fetches a row whose values in those differ from the table's.
   */
  public Consumer<Row> newKeySink(ValueRules rules, List<String> comparedFields) {
    hasKeyScan = true;
    comparedColumns = plan.getSlots(comparedFields);
    // The scan meets the unreadable keys of the records again.
    unreadableKeys.reset();
    List<String> names = plan.keyNames();
    names.addAll(comparedFields);
    UnaryOperator<Row> layOut = layingOut(names);
    RecordKeys reader = new RecordKeys(plan, rules);
    ToLongFunction<Row> hasher = newHasher(rules);
    return sourceRow -> {
      sourceKeys++;
      Row row = layOut.apply(sourceRow);
      try {
        readKey(reader, row);
        keys.add(KeyEntry.Kind.SOURCE_KEY, reader.current, hasher.applyAsLong(row));
      } catch (BadRowException e) {
        hasBadSourceKeys = true;
      }
    };
  }

  private ToLongFunction<Row> newHasher(ValueRules rules) {
    RowConverter converter = RecordKeys.newConverter(plan, comparedColumns, rules);
    VectorizedRowBatch values = Batches.create(converter.schema(), 1);
    ColumnHasher hasher = new ColumnHasher(comparedColumns);
    return row -> {
      try {
        values.reset();
        converter.append(row, values);
        return hasher.hashRow(values.cols, 0);
      } catch (BadRowException e) {
        // It differs from the table's hash, so the row is fetched and reported as bad.
        return -1;
      }
    };
  }

  private void readKey(RecordKeys reader, Row row) {
    try {
      reader.readKey(row);
    } catch (BadRowException e) {
      if (e.isUnreadable() && !fetching) {
        unreadableKeys.increment();
      }
      throw e;
    }
  }

  /**
   * Tests rows of keys against {@code missing}. From now on, records are those that were asked for,
   * and supersede the earlier ones.
   */
  Predicate<Row> beginFetching(KeyFilter missing, ValueRules rules) {
    fetching = true;
    RecordKeys reader = new RecordKeys(plan, rules);
    UnaryOperator<Row> layOut = layingOut(plan.keyNames());
    return row -> {
      try {
        reader.readKey(layOut.apply(row));
        return missing.mayHold(reader.current.hash());
      } catch (BadRowException e) {
        // The row is fetched and reported as bad.
        return true;
      }
    };
  }

  /** A reader shows all of its rows through one object, so one view of that is enough. */
  private UnaryOperator<Row> layingOut(List<String> names) {
    Row[] shownAndView = new Row[2];
    return row -> {
      if (shownAndView[0] != row) {
        shownAndView[0] = row;
        shownAndView[1] = plan.laidOut(row, names);
      }
      return shownAndView[1];
    };
  }

  /** The good ones. */
  long records() {
    return records.sum();
  }

  /** Empty unless the source's keys were scanned, because the records are only its changes. */
  public OptionalLong getSourceKeyCount() {
    return hasKeyScan ? OptionalLong.of(sourceKeys) : OptionalLong.empty();
  }

  /** The rows of the source whose keys it could not deliver. Any row of the table may be one. */
  long getUnreadableKeyCount() {
    return unreadableKeys.sum();
  }

  void requireWithinLimit() {
    if (records() + sourceKeys > MOST_RECORDS) {
      throw LoadException.badJob(
          "A job by key takes at most %,d records and keys for one table. Split it by partition.",
          MOST_RECORDS);
    }
  }

  private final class Sink implements Consumer<Row> {
    private final int width = plan.fields().size();
    private final UnaryOperator<Row> layOut = layingOut(plan.fields());
    private final RecordKeys reader;
    private final RowSpool spool;
    private final BucketHash bucketHash;
    private final Predicate<Row> deletes;

    Sink(ValueRules rules) {
      reader = new RecordKeys(plan, rules);
      spool = new RowSpool(plan.write, rules, file, runs);
      bucketHash = bucketsByKey(rules);
      deletes =
          plan.options
              .deleteColumn()
              .<Predicate<Row>>map(column -> new DeleteCondition(plan, column, rules)::holdsFor)
              .orElse(record -> plan.onlyDeletes());
    }

    @Override
    public void accept(Row record) {
      if (record.width() != width) {
        throw new BadRowException(
            "the record has "
                + RecordWidth.conflict(record.width(), plan.fields())
                + "; make the reader's columns match the writer's \"column\"");
      }
      Row row = layOut.apply(record);
      readKey(reader, row);
      try {
        reader.readVersion(row);
        add(row, deletes.test(record));
      } catch (BadRowException e) {
        if (plan.mirrors()) {
          keys.add(KeyEntry.Kind.BAD_ROW, reader.current);
        }
        throw e;
      }
      records.increment();
      noteWhereToLook(row);
    }

    private void add(Row row, boolean isDelete) {
      RowKey key = reader.current;
      if (isDelete) {
        keys.add(fetching ? KeyEntry.Kind.FETCHED_DELETE : KeyEntry.Kind.DELETE, key);
        return;
      }
      RowSpool.Run run = spool.add(row);
      keys.add(
          fetching ? KeyEntry.Kind.FETCHED_UPSERT : KeyEntry.Kind.UPSERT,
          key,
          run.number,
          run.rows() - 1,
          spool.fingerprint() + run.partition.hashCode());
    }

    private void noteWhereToLook(Row row) {
      if (bucketHash != null) {
        buckets.add(bucketHash.bucketOf(row));
      }
      if (plan.storedKeyColumns < plan.key.size()) {
        ByteBuffer part = reader.current.partitionPart();
        if (!partitionParts.contains(part)) {
          partitionParts.add(
              ByteBuffer.wrap(Arrays.copyOfRange(part.array(), part.position(), part.limit())));
        }
      }
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
