package io.dataxhive.runtime;

import io.dataxhive.api.TaskContext;
import io.dataxhive.api.util.Background;
import java.util.concurrent.TimeUnit;

/** Passes one task's row and byte counts to its host, and keeps the task within its limits. */
final class RateLimiter {
  private static final int ROWS_PER_REPORT = 4096;
  private static final int ROWS_PER_PAUSE = 32;
  private static final double NANOS_PER_SECOND = 1e9;

  /** Lost time is made up for only this far, so that no burst follows a wait. */
  private static final long MAX_CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final TaskContext task;
  private final double nanosPerRow;
  private final double nanosPerByte;
  private final int rowsPerFlush;
  private long dueNanos = System.nanoTime();
  private int rowCount;
  private long byteCount;

  RateLimiter(TaskContext task) {
    this.task = task;
    nanosPerRow = toNanosPerUnit(task.getMaxRowsPerSecond());
    nanosPerByte = toNanosPerUnit(task.getMaxBytesPerSecond());
    rowsPerFlush = nanosPerRow + nanosPerByte > 0 ? ROWS_PER_PAUSE : ROWS_PER_REPORT;
  }

  private static double toNanosPerUnit(double unitsPerSecond) {
    return unitsPerSecond > 0 ? NANOS_PER_SECOND / unitsPerSecond : 0;
  }

  void addRow(int rowBytes) {
    byteCount += rowBytes;
    if (++rowCount == rowsPerFlush) {
      flush();
    }
  }

  void flush() {
    task.addTransferred(rowCount, byteCount);
    long now = System.nanoTime();
    dueNanos =
        Math.max(dueNanos, now - MAX_CATCH_UP_NANOS)
            + (long) Math.max(rowCount * nanosPerRow, byteCount * nanosPerByte);
    rowCount = 0;
    byteCount = 0;
    if (dueNanos > now) {
      Background.pause(TimeUnit.NANOSECONDS.toMillis(dueNanos - now), "keep to the speed limit");
    }
  }
}
