package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.HadoopSecurityMode;
import io.dataxhive.runtime.JobReport;
import io.dataxhive.runtime.JobRunner;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one pair of a job, with one thread for each channel. */
final class PairExecutor {
  private static final Logger LOG = LoggerFactory.getLogger(PairExecutor.class);
  private static final int MAX_LOGGED_BAD_ROWS = 20;
  private static final long TASK_EXIT_TIMEOUT_SECONDS = 5;

  private final JobDefinition job;
  private final PluginPair pair;
  private final boolean isDryRun;
  private final JobRunner runner;
  private final ExecutorService threads = Executors.newCachedThreadPool(Background.threads("task"));

  PairExecutor(JobDefinition job, PluginPair pair, boolean isDryRun) {
    this.job = job;
    this.pair = pair;
    this.isDryRun = isDryRun;
    runner = new JobRunner(pair.getWriterOptions(), job.getSettings(), isDryRun);
  }

  /** A failure is returned in the report, and not thrown. */
  JobReport execute() {
    try (runner) {
      runner.runRecordingFailure(this::runPhases);
    } catch (RuntimeException | Error e) {
      if (runner.getReport().getFailure().isEmpty()) {
        LOG.warn("Could not clean up after the commit: {}", JobReport.formatError(e), e);
      }
    } finally {
      stopThreads();
      HadoopSecurityMode.reset();
    }
    return runner.getReport();
  }

  /** Returns the message of this pair's failure, and what the pair has changed. */
  String describeFailure(Throwable failure) {
    return LoadException.appendSentence(
        JobReport.formatError(failure), runner.describeOutcome(failure, false));
  }

  private void runPhases() {
    StopSignal.runInterruptibly(() -> runner.plan(pair));
    if (isDryRun) {
      StopSignal.runInterruptibly(runner::check);
      return;
    }
    try (ProgressBar progress = new ProgressBar(runner)) {
      TaskContext task =
          new ConsoleTask(
              progress, job.getChannelRateLimit("record"), job.getChannelRateLimit("byte"));
      StopSignal.runInterruptibly(runner::begin);
      StopSignal.runInterruptibly(() -> runTasks(task));
      runner.commit();
    }
  }

  /** Returns when all tasks have, or throws as soon as one has failed. */
  private void runTasks(TaskContext task) throws InterruptedException {
    runner.setTaskCount(job.getChannelCount());
    CompletionService<Void> tasks = new ExecutorCompletionService<>(threads);
    for (int index = 0; index < job.getChannelCount(); index++) {
      tasks.submit(() -> runner.runTask(task), null);
    }
    for (int index = 0; index < job.getChannelCount(); index++) {
      Future<Void> finished = tasks.take();
      if (finished.state() == Future.State.FAILED) {
        if (finished.exceptionNow() instanceof Error error) {
          throw error;
        }
        throw (RuntimeException) finished.exceptionNow();
      }
    }
  }

  /** Follows the runner's close, as an interrupt must not reach a task that is committing. */
  private void stopThreads() {
    threads.shutdownNow();
    Cleanup.attempt(
        "wait for the tasks",
        () -> threads.awaitTermination(TASK_EXIT_TIMEOUT_SECONDS, TimeUnit.SECONDS));
  }

  private record ConsoleTask(ProgressBar progress, double maxRowRate, double maxByteRate)
      implements TaskContext {
    @Override
    public void addTransferred(long rowCount, long byteCount) {
      progress.rowCount.add(rowCount);
    }

    @Override
    public double getMaxRowsPerSecond() {
      return maxRowRate;
    }

    @Override
    public double getMaxBytesPerSecond() {
      return maxByteRate;
    }

    @Override
    public void reportBadRow(SourceRow row, String reason) {
      long count = progress.badRowCount.incrementAndGet();
      if (count <= MAX_LOGGED_BAD_ROWS) {
        LOG.warn("Bad row: {}", reason);
      } else if (count == MAX_LOGGED_BAD_ROWS + 1) {
        LOG.warn(
            "Further bad rows are not logged. The writer's \"badRowsFile\" keeps all of them.");
      }
    }
  }
}
