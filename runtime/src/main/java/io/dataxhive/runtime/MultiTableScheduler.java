package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableListing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a job with table patterns. Each task takes tables from a queue and commits them itself. One
 * table's failure does not stop the others, so only {@link #commit} throws it.
 */
final class MultiTableScheduler implements TableScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(MultiTableScheduler.class);

  private final JobContext job;
  private final List<QueuedTable> tables = new ArrayList<>();
  private final Deque<QueuedTable> waitingTables = new ArrayDeque<>();

  /** The number of tasks on each table that has any, in the order in which the tables began. */
  private final Map<QueuedTable, Integer> taskCountsByTable = new LinkedHashMap<>();

  private volatile int taskCount;
  private boolean isClosed;

  MultiTableScheduler(JobContext job) {
    this.job = job;
    if (job.records.isPresent() || !job.catalog.supportsTablePatterns()) {
      throw LoadException.badJob(
          "The option \"tables\" needs the writer hivewriter, and no transformer. For one table,"
              + " use \"table\".");
    }
    TableNamePattern pattern = new TableNamePattern(job.options);
    List<SourceTable> sourceTables = new ArrayList<>();
    try (TableListing listing = job.source.listTables()) {
      Set<String> missing = findMissingTables(listing, pattern);
      for (String name : listing.select(missing, job.options.isMirror())) {
        if (missing.contains(name)) {
          tables.add(QueuedTable.ofMissingSource(job, name, pattern.getOptions(name)));
        } else {
          SourceTable table = listing.getTable(name);
          sourceTables.add(table);
          tables.add(new QueuedTable(job, name, table, pattern.reserveTarget(name)));
        }
      }
    }
    TableOptionResolver.requireColumnsExist(job, sourceTables);
  }

  /** The tables of this source that were loaded under this pattern, and that it no longer lists. */
  private Set<String> findMissingTables(TableListing listing, TableNamePattern pattern) {
    Set<String> currentTargets =
        listing.getNames().stream().map(pattern::getTargetName).collect(Collectors.toSet());
    Set<String> missing = new TreeSet<>();
    job.catalog
        .listSources(job.options.getTableName(), currentTargets)
        .forEach(
            (target, origins) ->
                origins.forEach(
                    origin ->
                        listing
                            .findTableName(origin)
                            .filter(name -> pattern.getTargetName(name).equals(target))
                            .ifPresent(missing::add)));
    return missing;
  }

  @Override
  public void check() {
    tables.stream().filter(QueuedTable::hasSource).forEach(QueuedTable::check);
    requireNoFailure("would fail");
  }

  @Override
  public synchronized void begin() {
    tables.stream().filter(QueuedTable::hasSource).forEach(waitingTables::add);
    LOG.info("The job loads {} tables", waitingTables.size());
  }

  @Override
  public void setTaskCount(int count) {
    taskCount = count;
  }

  @Override
  public void runTask(TaskContext task) {
    for (QueuedTable table; (table = acquireTable()) != null; ) {
      table.read(task, taskCount);
      if (releaseTable(table)) {
        table.finish(task);
      }
      job.requireWithinBadRowLimit();
    }
  }

  /** Prefers a waiting table, which needs no splitting. Returns null if no work is left. */
  private synchronized QueuedTable acquireTable() {
    if (isClosed) {
      throw LoadException.aborted();
    }
    QueuedTable table =
        waitingTables.isEmpty()
            ? taskCountsByTable.keySet().stream()
                .filter(QueuedTable::acceptsMoreTasks)
                .findFirst()
                .orElse(null)
            : waitingTables.pop();
    if (table != null) {
      taskCountsByTable.merge(table, 1, Integer::sum);
    }
    return table;
  }

  /** Returns whether the calling task was the table's last. */
  private synchronized boolean releaseTable(QueuedTable table) {
    return taskCountsByTable.compute(table, (key, count) -> count == 1 ? null : count - 1) == null;
  }

  @Override
  public void commit() {
    requireNoFailure("failed");
  }

  private void requireNoFailure(String verb) {
    List<QueuedTable> failed =
        tables.stream().filter(table -> table.getFailure() != null).collect(Collectors.toList());
    if (!failed.isEmpty()) {
      throw new LoadException(
              failed.get(0).getFailure().kind(),
              String.format(
                  Locale.ROOT,
                  "%d of %d tables %s. The log lists each table under \"Tables of this job\". The"
                      + " first is %s",
                  failed.size(),
                  tables.size(),
                  verb,
                  failed.get(0).formatResult(0)),
              null)
          .withRetryable(failed.stream().allMatch(table -> table.getFailure().isRetryable()));
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
    }
    // First, as abort may wait for one table while the others would go on to commit.
    tables.forEach(QueuedTable::cancelScan);
    tables.forEach(QueuedTable::abort);
    int titleLength = tables.stream().mapToInt(table -> table.getTitle().length()).max().orElse(0);
    LOG.info(
        "Tables of this job:\n{}",
        tables.stream()
            .map(table -> table.formatResult(titleLength))
            .sorted()
            .collect(Collectors.joining("\n")));
  }

  @Override
  public int getTableCount() {
    return (int) tables.stream().filter(QueuedTable::hasSource).count();
  }

  @Override
  public int getFinishedTableCount() {
    return (int)
        tables.stream()
            .filter(QueuedTable::hasSource)
            .filter(table -> table.isCommitted() || table.getFailure() != null)
            .count();
  }

  @Override
  public String describeOutcome(Throwable failure, boolean areTasksRunning) {
    return tables.stream().filter(QueuedTable::isCommitted).count()
        + " of "
        + tables.size()
        + " tables have been loaded, and they stay so.";
  }

  @Override
  public List<TableReport> createReports(Throwable jobFailure) {
    return tables.stream().map(QueuedTable::createReport).collect(Collectors.toList());
  }
}
