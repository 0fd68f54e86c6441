package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.SourceRowView;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.BucketHash;
import io.dataxhive.formats.write.SpillFile;
import io.dataxhive.hive.read.BatchRow;
import io.dataxhive.hive.read.PartitionFiles;
import io.dataxhive.hive.read.PartitionReader;
import io.dataxhive.hive.read.RowIds;
import io.dataxhive.hive.read.TableFiles;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Scans the key columns of a table, and keeps the rows that a job's changes may concern. */
final class StoredKeys implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StoredKeys.class);

  final KeyShards keys;
  final TableFiles files;

  private final SpillFile spill = new SpillFile();
  private final Changes changes;
  private final MergePlan plan;
  private final RowKey current;
  private final List<String> columns;
  private final ColumnVector[] vectors;
  private final ColumnHasher hasher;
  private final int[] comparedIndexes;
  private final ColumnVector[] comparedVectors;

  /** These three are null where nothing can be passed over, as in a mirror. */
  private KeyFilter changed;

  private KeyPrefixes prefixes;
  private BucketHash bucketHash;
  private long[] hashes = new long[0];
  private boolean[] isCandidate = new boolean[0];
  private long scannedRows;

  StoredKeys(Changes changes, TableFiles files) {
    this.changes = changes;
    this.files = files;
    plan = changes.plan;
    keys = new KeyShards(spill);
    current = new RowKey(plan);
    columns = plan.keyNames();
    plan.options.versionColumn().ifPresent(columns::add);
    List<String> compared = Column.names(RowLayout.columnsOf(changes.comparedColumns));
    compared.stream().filter(name -> !columns.contains(name)).forEachOrdered(columns::add);
    vectors = new ColumnVector[columns.size()];
    hasher = new ColumnHasher(changes.comparedColumns);
    comparedIndexes = compared.stream().mapToInt(columns::indexOf).toArray();
    comparedVectors = new ColumnVector[comparedIndexes.length];
  }

  void scan() {
    if (!plan.mirrors()) {
      if (changes.records() == 0) {
        return;
      }
      learnWhatToLookFor();
    }
    for (int position = 0; position < files.partitions().size(); position++) {
      scanPartition(position);
    }
    LOG.info("Scanned the keys of {} rows of {}", scannedRows, files.table().name());
  }

  private void learnWhatToLookFor() {
    changed = new KeyFilter(changes.records());
    prefixes = new KeyPrefixes(changes.records());
    bucketHash = changes.bucketsByKey(ValueRules.standard());
    changes.keys.forEach(
        entry -> {
          changed.add(entry.hash());
          prefixes.add(entry.key());
        });
  }

  private void scanPartition(int position) {
    PartitionFiles partition = files.partitions().get(position);
    PartitionReader reader = files.reader(partition, columns);
    if (!mayHoldChangedKey(reader)) {
      return;
    }
    for (int file = 0; file < partition.dataFiles.size(); file++) {
      int bucket = partition.dataFiles.get(file).bucket();
      boolean[] isOtherBucket = {bucketHash != null && !changes.buckets.contains(bucket)};
      reader.read(
          file,
          prefixes,
          (rows, ids) -> {
            take(position, rows, ids);
            // ALTER TABLE can declare buckets over files that have none, so a name alone is no
            // proof.
            boolean isLongEnough = rows.size() >= VectorizedRowBatch.DEFAULT_SIZE / 2;
            isOtherBucket[0] = isOtherBucket[0] && areAllIn(bucket, rows);
            return !(isOtherBucket[0] && isLongEnough);
          });
    }
  }

  private boolean mayHoldChangedKey(PartitionReader partition) {
    if (changed == null || plan.storedKeyColumns == plan.key.size()) {
      return true;
    }
    ByteSink part = new ByteSink(32);
    for (int column = plan.storedKeyColumns; column < plan.key.size(); column++) {
      OrderedBytes.put(
          plan.key.get(column).column().type(), partition.partitionValue(column), 0, part);
    }
    return changes.partitionParts.contains(ByteBuffer.wrap(part.array(), 0, part.size()));
  }

  private boolean areAllIn(int bucket, BatchRow rows) {
    Row row = plan.laidOut(new SourceRowView().of(rows), columns);
    try {
      for (int nth = 0; nth < rows.size(); nth++) {
        rows.moveTo(nth);
        if (bucketHash.bucketOf(row) != bucket) {
          return false;
        }
      }
      return true;
    } catch (BadRowException e) {
      return false;
    }
  }

  private void take(int partition, BatchRow rows, RowIds ids) {
    Arrays.setAll(vectors, rows::vector);
    Arrays.setAll(comparedVectors, column -> vectors[comparedIndexes[column]]);
    if (changed != null) {
      findCandidates(rows);
    }
    for (int nth = 0; nth < rows.size(); nth++) {
      if (changed == null || isCandidate[nth]) {
        keep(partition, rows.moveTo(nth), ids, scannedRows + nth);
      }
    }
    scannedRows += rows.size();
  }

  /** The filter is asked in a loop of its own, in which the processor overlaps its cache misses. */
  private void findCandidates(BatchRow rows) {
    if (hashes.length < rows.size()) {
      hashes = new long[rows.size()];
      isCandidate = new boolean[rows.size()];
    }
    for (int nth = 0; nth < rows.size(); nth++) {
      isCandidate[nth] = current.readKey(vectors, rows.moveTo(nth)) < 0;
      hashes[nth] = current.hash();
    }
    for (int nth = 0; nth < rows.size(); nth++) {
      isCandidate[nth] &= changed.mayHold(hashes[nth]);
    }
  }

  private void keep(int partition, int row, RowIds ids, long number) {
    boolean hasKey = current.readKey(vectors, row) < 0;
    if (!hasKey) {
      // Only to spread such rows over the shards.
      OrderedBytes.putLong(number, current.key);
    }
    if (!plan.version.isEmpty()) {
      current.readVersion(vectors[plan.key.size()], row);
    }
    keys.add(
        hasKey ? KeyEntry.Kind.STORED : KeyEntry.Kind.STORED_WITHOUT_KEY,
        current,
        partition,
        ids.writeId(row),
        ids.bucketProperty(row),
        ids.rowId(row),
        hasher.hashRow(comparedVectors, row));
  }

  @Override
  public void close() {
    spill.close();
  }
}
