package io.dataxhive.runtime;

import io.dataxhive.runtime.table.RowSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** Passes sinks from task to task, so that the number of files follows the concurrent tasks. */
final class SinkPool {
  private final Supplier<RowSink> factory;
  private final Deque<RowSink> idleSinks = new ArrayDeque<>();
  private int unstartedTaskCount;
  private int unfinishedTaskCount;

  SinkPool(Supplier<RowSink> factory) {
    this.factory = factory;
  }

  /** Each of these tasks calls {@link #borrow} and {@link #release} once. */
  synchronized void addExpectedTasks(int taskCount) {
    unstartedTaskCount += taskCount;
    unfinishedTaskCount += taskCount;
  }

  RowSink borrow() {
    synchronized (this) {
      unstartedTaskCount--;
      if (!idleSinks.isEmpty()) {
        return idleSinks.pop();
      }
    }
    return factory.get();
  }

  /** Finishes the sinks that no later task needs. */
  void release(RowSink sink) {
    synchronized (this) {
      idleSinks.push(sink);
    }
    for (RowSink surplus; (surplus = pollSurplusSink()) != null; ) {
      surplus.finish();
    }
    synchronized (this) {
      unfinishedTaskCount--;
    }
  }

  private synchronized RowSink pollSurplusSink() {
    return idleSinks.size() > unstartedTaskCount ? idleSinks.pop() : null;
  }

  synchronized void requireAllTasksFinished() {
    if (unfinishedTaskCount != 0) {
      throw new IllegalStateException(unfinishedTaskCount + " tasks have not finished");
    }
  }
}
