package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.TargetOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The load of one table or directory, which all tasks that write to it share. */
class TableLoad {
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(30);
  private static final Logger LOG = LoggerFactory.getLogger(TableLoad.class);

  final JobContext job;
  final TargetOptions options;

  /** Null if the reader is another project's. */
  final ColumnMapping mapping;

  final Load target;
  final BadRowTracker badRows;
  final ProgressLog progress;
  final SinkPool sinks;

  private final List<String> schemaChanges;
  private final FailureOutcome outcome;
  private final AtomicLong zeroDateCount = new AtomicLong();
  private final long startNanos = System.nanoTime();
  private boolean isDryRun;
  private volatile boolean hasBegun;
  private volatile boolean isCommitted;

  TableLoad(
      JobContext job,
      TargetOptions options,
      ColumnMapping mapping,
      List<String> schemaChanges,
      Load target) {
    this.job = job;
    this.options = options;
    this.mapping = mapping;
    this.schemaChanges = schemaChanges;
    this.target = target;
    badRows = new BadRowTracker(job);
    progress = new ProgressLog(badRows::getBadRowCount);
    sinks = new SinkPool(() -> target.openSink(job.createValueRules()));
    outcome = new FailureOutcome(target, options, !schemaChanges.isEmpty());
  }

  /** For a dry run. It closes the load. */
  final void check() {
    isDryRun = true;
    try (Load load = target) {
      matchColumns();
      if (preservesColumnCount()) {
        job.records.ifPresent(records -> records.requireColumnCount(load.getFieldNames()));
      } else {
        LOG.info(
            "The number of the reader's columns is not checked, as a transformer may change it");
      }
      load.check();
      LOG.info(
          "Checked {}; nothing was written. Each record must hold: {}",
          load.describe(),
          String.join(", ", load.getFieldNames()));
    }
  }

  final void begin() {
    beginTarget();
    hasBegun = true;
    progress.start(
        PROGRESS_INTERVAL, counts -> LOG.info("Loading {}: {}", target.describe(), counts));
  }

  void beginTarget() {
    matchColumns();
    outcome.recordBegin();
    target.begin(badRows::checkBeforeCommit);
    // hdfswriter's preSql may have created or altered the table.
    matchColumns();
  }

  private boolean preservesColumnCount() {
    return job.records.map(RecordInput::preservesColumnCount).orElse(true);
  }

  private void matchColumns() {
    List<String> fields = target.getFieldNames();
    if (mapping == null) {
      job.records.ifPresent(records -> records.requireColumnOrder(fields));
    } else if (!fields.isEmpty()) {
      if (preservesColumnCount()) {
        mapping.requireColumnCount(fields);
      }
      mapping.matchFields(target.describe(), fields);
    }
  }

  final boolean hasBegun() {
    return hasBegun;
  }

  /** Whether one more task might find rows to read. */
  final boolean acceptsMoreTasks() {
    return !hasBegun || !target.isAlreadyCommitted() && mapping.scan.hasRemainingRows();
  }

  /** Writes one task's share of the scan. */
  final void readSource(TaskContext task, int parallelism) {
    writeRows(task, rows -> mapping.scan.read(parallelism, rows));
  }

  /** Writes, as one of the expected tasks, the rows that {@code read} passes to its argument. */
  final void writeRows(TaskContext task, Consumer<Consumer<SourceRow>> read) {
    ScannedRow view = new ScannedRow(task);
    TaskWriter writer = new TaskWriter(this, task, view);
    RateLimiter limiter = new RateLimiter(task);
    // A reservation would deadlock with a Hive scan's buffer limit, or a flush on a timer thread.
    boolean reservesUntilNextRow = mapping.scan.retainsPreviousRow() && !target.flushesOnTimer();
    try (LargeRowReservation reservation = new LargeRowReservation()) {
      if (reservesUntilNextRow) {
        reservation.coverIncomingRows();
      }
      if (!target.isAlreadyCommitted()) {
        read.accept(
            row -> {
              int rowBytes = row.byteSize();
              limiter.addRow(rowBytes);
              view.of(row);
              if (reservesUntilNextRow) {
                reservation.reserve(rowBytes);
              }
              if (writer.writeRow() && view.zeroDates() > 0) {
                zeroDateCount.addAndGet(view.zeroDates());
              }
            });
      }
    } finally {
      limiter.flush();
    }
    writer.finish();
  }

  /** For the task that was the last to read the source. */
  void finishReading(TaskContext task) {}

  final void cancelScan() {
    if (mapping != null) {
      mapping.scan.cancel();
    }
  }

  /** After all tasks have ended. */
  final boolean isSourceEmpty() {
    return !target.isAlreadyCommitted()
        && badRows.getGoodRowCount() + badRows.getBadRowCount() == 0;
  }

  /** Whether the source has sent only the rows that changed since the previous run. */
  boolean isIncremental() {
    return false;
  }

  /** Returns the number of rows that "minRows" applies to. */
  long getSourceRowCount() {
    return badRows.getGoodRowCount();
  }

  synchronized void commit() {
    progress.close();
    sinks.requireAllTasksFinished();
    badRows.requireWithinErrorLimit();
    // The few changes of one run may well all be bad.
    if (!isIncremental()) {
      badRows.requireNotAllBad();
    }
    long minRows = options.getMinRows().orElse(0);
    if (getSourceRowCount() < minRows && !target.isAlreadyCommitted()) {
      throw LoadException.badRows(
          "The job has %d good rows, but \"minRows\" asks for %d. Check the source, or lower"
              + " \"minRows\".",
          getSourceRowCount(), minRows);
    }
    try {
      target.commit();
    } catch (RuntimeException | Error e) {
      outcome.recordCommitFailure(e);
      throw e;
    }
    isCommitted = true;
  }

  final boolean isCommitted() {
    return isCommitted;
  }

  final String getSourceName() {
    return mapping == null ? job.records.get().getReaderName() : mapping.getOrigin();
  }

  /** Returns how the source was read, and why. */
  String describeReadMode() {
    return job.source
        .getIncrementalColumn()
        .filter(column -> !mapping.scan.getIncrementalScan().isPresent())
        .map(column -> "full, as the table has no time column \"" + column + "\"")
        .orElse("full");
  }

  final String describeOutcome(Throwable failure, boolean areTasksRunning) {
    outcome.recordFailure(failure);
    return outcome.describe(badRows.getBadRowCount(), areTasksRunning);
  }

  final String describeCounts() {
    return target.getSummary().describe(badRows.getBadRowCount())
        + (zeroDateCount.get() == 0 ? "" : " (zero dates that became NULL: " + zeroDateCount + ")");
  }

  /** Returns the source offset that the commit was to store, formatted for users. */
  Optional<String> getNextOffset() {
    return Optional.empty();
  }

  /** {@code failure} is null if the load has succeeded. */
  final TableReport createReport(String sourceName, Throwable failure) {
    outcome.recordFailure(failure);
    TableReport report =
        new TableReport(
            sourceName,
            target.describe(),
            isCommitted ? RunStatus.SUCCEEDED : RunStatus.FAILED,
            isCommitted ? null : JobReport.formatError(failure));
    report.setCounts(
        target.getSummary(),
        badRows.getBadRowCount(),
        Duration.ofNanos(System.nanoTime() - startNanos));
    report.readMode = isIncremental() ? "incremental" : "full";
    report.offset = isCommitted ? getNextOffset().orElse(null) : null;
    report.schemaChanges = schemaChanges;
    report.mayHaveCommitted = outcome.mayHaveCommitted();
    report.isIdempotent = options.isIdempotent();
    return report;
  }

  /** Its log line is the only statement of the outcome when the host itself fails the job. */
  final void close() {
    if (isDryRun) {
      return;
    }
    progress.close();
    try {
      target.close();
    } finally {
      if (isCommitted) {
        LOG.info("Loaded {}: {}", target.describe(), describeCounts());
      } else {
        LOG.error("The load failed. {}", outcome.describe(badRows.getBadRowCount(), false));
      }
    }
  }
}
