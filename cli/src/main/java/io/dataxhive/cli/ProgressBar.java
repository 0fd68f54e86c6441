package io.dataxhive.cli;

import io.dataxhive.api.util.Background;
import io.dataxhive.runtime.JobRunner;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Counts the rows of one pair, and shows its progress if standard error is a terminal. */
final class ProgressBar implements AutoCloseable {
  private static final int BAR_LENGTH = 20;
  private static final int MARKER_LENGTH = 3;
  private static final long REFRESH_MILLIS = 200;

  final LongAdder rowCount = new LongAdder();
  final AtomicLong badRowCount = new AtomicLong();

  private final JobRunner runner;
  private final ScheduledExecutorService timer = Background.timer("progress-bar");
  private final long startNanos = System.nanoTime();

  ProgressBar(JobRunner runner) {
    this.runner = runner;
    if (ConsoleLog.IS_TERMINAL) {
      timer.scheduleWithFixedDelay(this::refresh, 0, REFRESH_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void refresh() {
    if (!timer.isShutdown()) {
      ConsoleLog.setProgressLine(
          formatLine(
              runner.getFinishedTableCount(),
              runner.getTableCount(),
              rowCount.sum(),
              Duration.ofNanos(System.nanoTime() - startNanos)));
    }
  }

  /** A source's row count is not known ahead, so a single table has a moving marker. */
  static String formatLine(int finishedCount, int tableCount, long rowCount, Duration elapsed) {
    String bar =
        tableCount > 1
            ? "#".repeat(BAR_LENGTH * finishedCount / tableCount)
            : " ".repeat((int) (elapsed.toMillis() / REFRESH_MILLIS % (BAR_LENGTH - MARKER_LENGTH)))
                + "#".repeat(MARKER_LENGTH);
    return String.format(
        Locale.ROOT,
        "[%-" + BAR_LENGTH + "s] %d/%d tables  %,d rows  %,d rows/s",
        bar,
        finishedCount,
        tableCount,
        rowCount,
        rowCount * 1000 / Math.max(1, elapsed.toMillis()));
  }

  @Override
  public synchronized void close() {
    timer.shutdown();
    if (ConsoleLog.IS_TERMINAL) {
      ConsoleLog.setProgressLine("");
    }
  }
}
