package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableScan;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One table of a job with table patterns. Its failure is recorded, and not thrown. */
final class QueuedTable {
  private static final Logger LOG = LoggerFactory.getLogger(QueuedTable.class);

  private final JobContext job;
  private final String sourceName;

  /** Null if the source no longer lists the table. */
  private final SourceTable source;

  /** How the table's options differ from the job's. */
  private final List<String> optionChanges = new CopyOnWriteArrayList<>();

  private volatile TargetOptions options;

  /** Null before the table has begun, and again once it has ended. */
  private volatile TableLoad activeLoad;

  private volatile boolean isBeginAttempted;
  private volatile LoadException failure;
  private volatile boolean isCommitted;
  private volatile String result = "was not loaded, as the job ended first";

  /** Null unless a load of the table has ended. */
  private volatile TableReport report;

  QueuedTable(JobContext job, String sourceName, SourceTable source, TargetOptions options) {
    this.job = job;
    this.sourceName = sourceName;
    this.source = source;
    this.options = options;
  }

  /** For a table that was loaded before, and that the source no longer lists. */
  static QueuedTable ofMissingSource(JobContext job, String sourceName, TargetOptions options) {
    QueuedTable table = new QueuedTable(job, sourceName, null, options);
    String problem =
        "the source no longer lists this table: it was dropped or renamed, or the login has lost"
            + " its grant";
    table.result = "was not loaded, as " + problem;
    if (options.isMirror()) {
      table.result = "No rows were changed.";
      table.recordFailure(
          LoadException.badJob(
              "The mirror is stale, as %s. Restore it, name it in \"excludeTables\", or drop %s.",
              problem, options.getTableName()));
    }
    return table;
  }

  boolean hasSource() {
    return source != null;
  }

  private Optional<TableLoad> planLoad() {
    TableNamePattern.requireValid(options.getTableName());
    TableScan scan = source.planScan();
    options =
        TableOptionResolver.resolve(options, scan.getSchema(), job.catalog, optionChanges::add);
    return job.planLoad(options, scan);
  }

  void check() {
    runRecordingFailure(
        () -> {
          planLoad().ifPresent(TableLoad::check);
          result = "can be loaded" + formatOptionChanges();
        });
  }

  private void runRecordingFailure(Runnable step) {
    try {
      step.run();
    } catch (LoadException e) {
      recordFailure(e);
    } catch (RuntimeException e) {
      recordFailure(LoadException.cluster("load the table", e).withRetryable(false));
    } catch (OutOfMemoryError e) {
      // A driver throws this for one huge value, which leaves the heap usable for other tables.
      recordFailure(
          LoadException.badJob(
              "The table's rows do not fit in the heap. Raise -Xmx (with --jvm under DataX), or use"
                  + " fewer channels."));
    }
  }

  private void recordFailure(LoadException cause) {
    if (failure == null) {
      failure = cause;
      LOG.error("Could not load " + getTitle() + ": " + cause.getMessage(), cause.getCause());
    }
    cancelScan();
  }

  void cancelScan() {
    TableLoad load = activeLoad;
    if (load != null) {
      load.cancelScan();
    }
  }

  boolean acceptsMoreTasks() {
    TableLoad load = activeLoad;
    return failure == null && (load == null ? !isBeginAttempted : load.acceptsMoreTasks());
  }

  /** The first task begins the load, while any others wait for that. */
  void read(TaskContext task, int parallelism) {
    runRecordingFailure(
        () -> {
          TableLoad load = beginOnce();
          if (load != null) {
            load.sinks.addExpectedTasks(1);
            load.readSource(task, parallelism);
          }
        });
  }

  private synchronized TableLoad beginOnce() {
    if (!isBeginAttempted) {
      runRecordingFailure(
          () -> {
            activeLoad = planLoad().orElseThrow(IllegalStateException::new);
            activeLoad.begin();
          });
      isBeginAttempted = true;
    }
    return failure == null ? activeLoad : null;
  }

  /** For the table's last task. */
  synchronized void finish(TaskContext task) {
    if (activeLoad != null && failure == null) {
      runRecordingFailure(
          () -> {
            activeLoad.finishReading(task);
            requireNotEmptied();
            activeLoad.commit();
            isCommitted = true;
          });
    }
    closeLoad();
  }

  /** A table that is suddenly empty is more often a fault at the source than its true state. */
  private void requireNotEmptied() {
    if (activeLoad.isSourceEmpty()
        && !options.getMinRows().isPresent()
        && options.isOverwrite()
        && job.catalog.containsRowsToReplace(options)) {
      throw LoadException.conflict(
          "The source table has no rows, so the overwrite would empty %s. If that is meant, set"
              + " \"minRows\" to 0.",
          activeLoad.target.describe());
    }
  }

  /** Drops the reference to the load, so that an ended table retains no memory. */
  private synchronized void closeLoad() {
    TableLoad load = activeLoad;
    if (load == null) {
      return;
    }
    activeLoad = null;
    isBeginAttempted = true;
    load.cancelScan();
    Cleanup.attempt("end the load of " + getTitle(), load::close);
    result =
        isCommitted
            ? load.describeCounts() + " read=" + load.describeReadMode() + formatOptionChanges()
            : load.describeOutcome(failure, false);
    report =
        load.createReport(
            sourceName, isCommitted || failure != null ? failure : LoadException.aborted());
  }

  private String formatOptionChanges() {
    return optionChanges.stream().map(change -> "; " + change).collect(Collectors.joining());
  }

  /** For the job's end. It waits for a commit in progress, but not for a pending lock request. */
  void abort() {
    TableLoad load = activeLoad;
    if (load != null && load.hasBegun()) {
      closeLoad();
    }
  }

  /** Returns null if the table has not failed. */
  LoadException getFailure() {
    return failure;
  }

  boolean isCommitted() {
    return isCommitted;
  }

  String getTitle() {
    return sourceName + " -> " + options.getTableName();
  }

  /** Returns the table's line in the log, with the title padded to {@code titleLength}. */
  String formatResult(int titleLength) {
    String title = String.format("%-" + Math.max(1, titleLength) + "s  ", getTitle());
    if (failure == null) {
      return title + result;
    }
    return title + "FAILED: " + failure.getMessage() + (result.endsWith(".") ? " " + result : "");
  }

  TableReport createReport() {
    if (report != null) {
      return report;
    }
    String target = options.getTableName().toString();
    return failure == null
        ? new TableReport(sourceName, target, RunStatus.SKIPPED, "The table " + result + ".")
        : new TableReport(sourceName, target, RunStatus.FAILED, failure.getMessage());
  }
}
