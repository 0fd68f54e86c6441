package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Counts one table's bad rows, and applies errorLimit. Without one, a bad row fails the load. */
final class BadRowTracker {
  private static final String ERROR_LIMIT_ADVICE =
      " Correct the data or, to let the job drop such rows, set job.setting.errorLimit, for example"
          + " to {\"record\": 10}.";

  private final JobContext job;
  private final boolean hasErrorLimit;
  private final Set<TaskContext> runningTasks = ConcurrentHashMap.newKeySet();
  private final AtomicLong badRowCount = new AtomicLong();
  private final AtomicLong goodRowCount = new AtomicLong();
  private final AtomicReference<LoadException> failure = new AtomicReference<>();
  private volatile String firstReason;

  /** Why the host dropped rows of the first finished task that lost any. */
  private volatile String firstDropReason;

  BadRowTracker(JobContext job) {
    this.job = job;
    hasErrorLimit = job.settings.hasErrorLimit();
  }

  void addTask(TaskContext task) {
    runningTasks.add(task);
  }

  void finishTask(TaskContext task, long goodRowCountOfTask) {
    goodRowCount.addAndGet(goodRowCountOfTask);
    if (task.getDroppedRowCount() > 0 && firstDropReason == null) {
      firstDropReason = task.describeDroppedRows(true);
      failUnlessErrorLimitIsSet(firstDropReason + ERROR_LIMIT_ADVICE);
    }
    requireNoFailure();
    runningTasks.remove(task);
    badRowCount.addAndGet(task.getDroppedRowCount());
  }

  /** {@code advisesErrorLimit} is false where the job is at fault, and not the data. */
  void reportBadRow(String target, InputRow row, String reason, boolean advisesErrorLimit) {
    badRowCount.incrementAndGet();
    job.badRowCount.incrementAndGet();
    if (firstReason == null) {
      firstReason = reason;
    }
    job.badRowsFile.add(target, row, reason);
    row.reportAsBad(reason);
    if (!hasErrorLimit) {
      failUnlessErrorLimitIsSet(
          "Bad row: " + reason + "." + (advisesErrorLimit ? ERROR_LIMIT_ADVICE : ""));
      requireNoFailure();
    }
  }

  private void failUnlessErrorLimitIsSet(String message) {
    if (!hasErrorLimit) {
      failure.compareAndSet(null, LoadException.badRows("%s", message));
    }
  }

  private void requireNoFailure() {
    if (!hasErrorLimit) {
      runningTasks.stream()
          .filter(task -> task.getDroppedRowCount() > 0)
          .forEach(
              task ->
                  failUnlessErrorLimitIsSet(task.describeDroppedRows(false) + ERROR_LIMIT_ADVICE));
    }
    if (failure.get() != null) {
      throw failure.get();
    }
  }

  /** While tasks run: throws if the load can no longer succeed. */
  void check() {
    requireNoFailure();
    if (!job.records.isPresent()) {
      job.requireWithinBadRowLimit();
    }
  }

  void checkBeforeCommit() {
    check();
    job.badRowsFile.flush();
  }

  /** After all tasks have ended. A host that supplies records applies the limit itself. */
  void requireWithinErrorLimit() {
    if (job.records.isPresent()) {
      return;
    }
    job.requireWithinBadRowLimit();
    long rowCount = getBadRowCount() + getGoodRowCount();
    if ((double) getBadRowCount() / Math.max(1, rowCount) > job.settings.getMaxBadRowRatio()) {
      throw LoadException.badRows(
          "%d of the table's %d rows were bad, which is more than errorLimit allows. The first:"
              + " %s.",
          getBadRowCount(), rowCount, firstReason);
    }
  }

  /** After all tasks have ended. An overwrite with only bad rows would empty its target. */
  void requireNotAllBad() {
    if (goodRowCount.get() == 0 && badRowCount.get() > 0) {
      throw LoadException.badRows(
          "Every row was bad (%d in all), which errorLimit never allows. Correct the job or the"
              + " data. %s",
          badRowCount.get(),
          firstReason == null
              ? firstDropReason
              : "The first that reached the writer: " + firstReason + ".");
    }
  }

  /** Of the tasks that have finished. */
  long getGoodRowCount() {
    return goodRowCount.get();
  }

  long getBadRowCount() {
    return badRowCount.get()
        + runningTasks.stream().mapToLong(TaskContext::getDroppedRowCount).sum();
  }
}
