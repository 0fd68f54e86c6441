package io.dataxhive.runtime;

import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.IncrementalScan;
import io.dataxhive.api.source.TableScan;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.runtime.table.KeyedLoad;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a mirror, upsert or delete from a {@link TableScan}. The methods are in the order of these
 * steps:
 *
 * <ol>
 *   <li>Lock the table, and restrict the scan to the changes since the table's offset, if that is
 *       still valid.
 *   <li>The tasks read the rows.
 *   <li>A mirror that has read only changes compares all keys, and fetches the rows that differ.
 *   <li>Commit the rows together with the next offset.
 * </ol>
 */
final class KeyedTableLoad extends TableLoad {
  private static final Logger LOG = LoggerFactory.getLogger(KeyedTableLoad.class);

  private final KeyedLoad keyedTarget;

  /** Null if the source always sends all rows, or if the job's label is already committed. */
  private IncrementalScan incrementalScan;

  /** The fields whose values a mirror's key scan compares with the table's. */
  private List<String> comparedFields;

  private String readMode;
  private boolean isResumed;
  private volatile boolean areKeysChecked;
  private Optional<String> nextOffset = Optional.empty();

  KeyedTableLoad(
      JobContext job,
      TargetOptions options,
      ColumnMapping mapping,
      List<String> schemaChanges,
      KeyedLoad target) {
    super(job, options, mapping, schemaChanges, target);
    keyedTarget = target;
  }

  @Override
  void beginTarget() {
    super.beginTarget();
    if (!target.isAlreadyCommitted()) {
      mapping.scan.getIncrementalScan().ifPresent(this::resumeScan);
    }
  }

  private void resumeScan(IncrementalScan scan) {
    incrementalScan = scan;
    int[] indexes = scan.getColumnsToCompare();
    comparedFields =
        keyedTarget.getComparableFields().stream()
            .filter(field -> Arrays.binarySearch(indexes, mapping.getSourceIndex(field)) >= 0)
            .collect(Collectors.toList());
    Optional<String> reason = findUntrackedChanges();
    Optional<String> offset =
        keyedTarget.loadOffset(
            stored -> reason.isPresent() ? reason : scan.findInvalidation(stored),
            invalidation -> readMode = "full, as " + reason.orElse(invalidation));
    isResumed = offset.isPresent();
    if (isResumed) {
      String since = scan.resume(offset.get());
      readMode = "incremental, since " + since;
      LOG.info("{} gets the rows that have changed since {}", target.describe(), since);
    } else {
      LOG.info("{} gets all rows: the read is {}", target.describe(), readMode);
    }
  }

  private Optional<String> findUntrackedChanges() {
    String column = incrementalScan.getColumnName();
    if (options.isMirror()
        && !mapping.containsSourceColumn(comparedFields, column)
        && !mapping.containsSourceColumn(keyedTarget.getKeyNames(), column)) {
      return Optional.of(
          "the table lacks the column \"" + column + "\", by which a mirror notices a restore");
    }
    return incrementalScan.findUntrackedChanges(
        name -> mapping.containsSourceColumn(comparedFields, name));
  }

  @Override
  void finishReading(TaskContext task) {
    requireDistinctKeys();
    if (isResumed) {
      if (options.isMirror()) {
        fetchDifferingRows(task);
      }
      incrementalScan.requireSameDefinitions();
    }
  }

  private void requireDistinctKeys() {
    if (!areKeysChecked && !target.isAlreadyCommitted()) {
      areKeysChecked = true;
      mapping.scan.requireNoRepeatedHour(
          Arrays.stream(mapping.getSourceIndexes(keyedTarget.getLocalTimeSensitiveKeys()))
              // A transformer may have added the key column.
              .filter(index -> index < mapping.getColumnCount())
              .toArray());
    }
  }

  private void fetchDifferingRows(TaskContext task) {
    ValueRules rules = job.createValueRules();
    int[] keyIndexes = mapping.getSourceIndexes(keyedTarget.getKeyNames());
    ScannedRow key = new ScannedRow(task);
    Consumer<Row> keySink = keyedTarget.openKeySink(rules, comparedFields);
    incrementalScan.readKeys(
        keyIndexes, mapping.getSourceIndexes(comparedFields), row -> keySink.accept(key.of(row)));
    Optional<Predicate<Row>> keyFilter = keyedTarget.findKeysToFetch(rules);
    if (keyFilter.isPresent()) {
      sinks.addExpectedTasks(1);
      writeRows(
          task,
          rows ->
              incrementalScan.readRows(keyIndexes, row -> keyFilter.get().test(key.of(row)), rows));
    }
  }

  @Override
  synchronized void commit() {
    // No task has called finishReading if the rows came as records.
    requireDistinctKeys();
    boolean hasBadRows = badRows.getBadRowCount() > 0;
    if (incrementalScan != null) {
      nextOffset = incrementalScan.getNextOffset(hasBadRows);
      nextOffset.ifPresent(keyedTarget::setNextOffset);
    }
    super.commit();
    if (incrementalScan != null && hasBadRows) {
      LOG.warn(
          "The watermark of {} does not advance, so that the next run reads the bad rows again",
          target.describe());
    }
  }

  @Override
  boolean isIncremental() {
    return isResumed;
  }

  @Override
  long getSourceRowCount() {
    return keyedTarget.getSourceKeyCount().orElse(super.getSourceRowCount());
  }

  @Override
  String describeReadMode() {
    return readMode == null ? super.describeReadMode() : readMode;
  }

  @Override
  Optional<String> getNextOffset() {
    return nextOffset.map(job.source::formatOffset);
  }
}
