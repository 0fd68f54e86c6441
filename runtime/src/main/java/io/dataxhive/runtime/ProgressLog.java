package io.dataxhive.runtime;

import io.dataxhive.api.util.Background;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Logs a table's progress. A timer reads the tasks' own counters, so a row costs nothing. */
final class ProgressLog implements AutoCloseable {
  private final LongSupplier badRowCounter;
  private final ScheduledExecutorService timer = Background.timer("progress");
  private final Set<LongSupplier> runningTaskCounters = new HashSet<>();
  private long finishedTaskRowCount;
  private long lastRowCount;

  ProgressLog(LongSupplier badRowCounter) {
    this.badRowCounter = badRowCounter;
  }

  void start(Duration interval, Consumer<String> log) {
    long millis = interval.toMillis();
    timer.scheduleWithFixedDelay(
        () -> log.accept(formatProgress(interval)), millis, millis, TimeUnit.MILLISECONDS);
  }

  synchronized void addTask(LongSupplier rowCounter) {
    runningTaskCounters.add(rowCounter);
  }

  synchronized void finishTask(LongSupplier rowCounter) {
    runningTaskCounters.remove(rowCounter);
    finishedTaskRowCount += rowCounter.getAsLong();
  }

  /** It avoids the summary's "rows=", for which scripts search the log. */
  synchronized String formatProgress(Duration sinceLastCall) {
    long rowCount =
        finishedTaskRowCount
            + runningTaskCounters.stream().mapToLong(LongSupplier::getAsLong).sum();
    long rowsPerSecond = Math.round((rowCount - lastRowCount) * 1000.0 / sinceLastCall.toMillis());
    lastRowCount = rowCount;
    return String.format(
        Locale.ROOT,
        "%,d rows written, %,d bad rows, %,d rows per second",
        rowCount,
        badRowCounter.getAsLong(),
        rowsPerSecond);
  }

  @Override
  public void close() {
    timer.shutdown();
  }
}
