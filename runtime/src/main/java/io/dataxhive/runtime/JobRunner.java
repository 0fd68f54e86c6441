package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.source.Source;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;
import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Runs one reader and writer of a job file. A host calls {@link #plan}, and then either {@link
 * #check} for a dry run, or {@link #begin}, {@link #setTaskCount}, {@link #runTask} or {@link
 * #openRecordWriter} once for each task, and {@link #commit}. It always calls {@link #close}, which
 * aborts whatever is not committed, and may do so while tasks run.
 */
public final class JobRunner implements AutoCloseable {
  private final Options writer;
  private final JobSettings settings;
  private final boolean isDryRun;
  private final Instant startTime = Instant.now();
  private final AtomicReference<Throwable> firstFailure = new AtomicReference<>();

  /** Each of these is null until {@link #plan} has created it. */
  private ReportFiles reportFiles;

  private Source source;
  private Catalog catalog;
  private JobContext job;

  /** Null in a job with table patterns, which takes no records. */
  private TableLoad singleLoad;

  /** It stays null in a dry run whose table would first have to be created or altered. */
  private volatile TableScheduler scheduler;

  private boolean isCommitted;
  private JobReport report;

  /** {@code writer} is the writer's block of the job file. */
  public JobRunner(Options writer, JobSettings settings, boolean isDryRun) {
    this.writer = writer;
    this.settings = settings;
    this.isDryRun = isDryRun;
  }

  /**
   * Runs a step, and keeps its failure for the report. The methods of this class do so themselves;
   * a host uses it for its own loop over a {@link TaskWriter}.
   */
  public void runRecordingFailure(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      firstFailure.compareAndSet(null, e);
      throw e;
    }
  }

  /** Validates the job against its source and target. It may create or alter a single table. */
  public void plan(JobPlugins plugins) {
    runRecordingFailure(
        () -> {
          ReportFiles files = new ReportFiles(writer, settings);
          if (!isDryRun) {
            files.writeRunning(startTime);
            reportFiles = files;
          }
          planTables(plugins);
        });
  }

  private void planTables(JobPlugins plugins) {
    source = plugins.openSource().orElse(null);
    Optional<String> zone = source == null ? Optional.empty() : source.getTimeZoneOption();
    TargetOptions options =
        new TargetOptions(zone.map(id -> writer.with("timeZone", id)).orElse(writer));
    if (source != null) {
      source.authenticate();
    }
    catalog = plugins.openCatalog(options);
    job = new JobContext(options, settings, source, plugins.getRecordInput(), catalog, isDryRun);
    if (source != null && source.hasTablePatterns()) {
      scheduler = new MultiTableScheduler(job);
    } else if (options.hasTablePattern()) {
      throw LoadException.badJob(
          "A * in the writer's \"table\" needs jdbcreader with the option \"tables\". Name one"
              + " table.");
    } else {
      singleLoad =
          job.planLoad(options, source == null ? null : source.getTable().planScan()).orElse(null);
      scheduler = singleLoad == null ? null : new SingleTableScheduler(singleLoad);
    }
  }

  /** For a dry run: makes the checks that write nothing. */
  public void check() {
    runRecordingFailure(
        () -> {
          if (scheduler != null) {
            scheduler.check();
          }
          isCommitted = true;
        });
  }

  /** Takes the locks of a single table, for which it may wait. */
  public void begin() {
    runRecordingFailure(
        () -> {
          job.badRowsFile.open();
          scheduler.begin();
        });
  }

  public void setTaskCount(int taskCount) {
    scheduler.setTaskCount(taskCount);
  }

  /** Reads the source until no work is left. With table patterns, it also commits tables. */
  public void runTask(TaskContext task) {
    try {
      runRecordingFailure(() -> scheduler.runTask(task));
    } finally {
      source.closeIdleConnections();
    }
  }

  /** After {@link #begin}: returns the number of values that each record must have. */
  public int getFieldCount() {
    return singleLoad.target.getFieldNames().size();
  }

  /** Starts a task whose rows are the host's records, each of which {@code row} views in turn. */
  public TaskWriter openRecordWriter(TaskContext task, InputRow row) {
    return new TaskWriter(singleLoad, task, row);
  }

  /** Follows the last task. If it returns, every table is committed. */
  public void commit() {
    runRecordingFailure(scheduler::commit);
    isCommitted = true;
  }

  /** Returns the number of tables to load. Any thread may call it. */
  public int getTableCount() {
    return scheduler == null ? 0 : scheduler.getTableCount();
  }

  /** Returns the number of tables that have been committed or have failed. */
  public int getFinishedTableCount() {
    return scheduler == null ? 0 : scheduler.getFinishedTableCount();
  }

  /**
   * Returns a sentence that says what a failed job has changed.
   *
   * @param areTasksRunning whether other tasks may still commit
   */
  public String describeOutcome(Throwable failure, boolean areTasksRunning) {
    if (job == null || isDryRun) {
      return FailureOutcome.NOTHING_CHANGED;
    }
    if (scheduler == null) {
      return job.hasChangedSchema()
          ? "No rows were written. " + FailureOutcome.SCHEMA_CHANGED
          : FailureOutcome.NOTHING_CHANGED;
    }
    return scheduler.describeOutcome(failure, areTasksRunning);
  }

  /** After {@link #close}. */
  public JobReport getReport() {
    return report;
  }

  /** Aborts what is not committed, and writes "reportFile" and "metricsFile". */
  @Override
  public synchronized void close() {
    if (report != null) {
      return;
    }
    if (!isCommitted) {
      firstFailure.compareAndSet(
          null,
          new LoadException(
                  LoadException.Kind.CLUSTER,
                  "The host ended the job before its commit. Its log has the cause.",
                  null)
              .withRetryable(false));
    }
    try {
      releaseResources();
    } finally {
      Throwable failure = firstFailure.get();
      report =
          new JobReport(
              startTime,
              scheduler == null ? Collections.emptyList() : scheduler.createReports(failure),
              failure);
      if (reportFiles != null) {
        reportFiles.write(report);
      }
    }
  }

  private void releaseResources() {
    try {
      if (scheduler != null) {
        scheduler.close();
      }
    } finally {
      if (source != null) {
        source.close();
      }
      if (job != null) {
        job.badRowsFile.close();
      }
      if (catalog != null) {
        catalog.close();
      }
    }
  }
}
