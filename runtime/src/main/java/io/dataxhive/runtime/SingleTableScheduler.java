package io.dataxhive.runtime;

import io.dataxhive.api.TaskContext;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives all tasks to one table, and commits it only after the host has seen them succeed. */
final class SingleTableScheduler implements TableScheduler {
  private final TableLoad load;
  private final AtomicInteger finishedTaskCount = new AtomicInteger();
  private int taskCount;

  SingleTableScheduler(TableLoad load) {
    this.load = load;
  }

  @Override
  public void check() {
    load.check();
  }

  @Override
  public void begin() {
    load.begin();
  }

  @Override
  public void setTaskCount(int count) {
    taskCount = count;
    load.sinks.addExpectedTasks(count);
  }

  @Override
  public void runTask(TaskContext task) {
    load.readSource(task, taskCount);
    if (finishedTaskCount.incrementAndGet() == taskCount) {
      load.finishReading(task);
    }
  }

  @Override
  public void commit() {
    load.commit();
  }

  @Override
  public void close() {
    try {
      load.close();
    } finally {
      load.cancelScan();
    }
  }

  @Override
  public int getTableCount() {
    return 1;
  }

  @Override
  public int getFinishedTableCount() {
    return load.isCommitted() ? 1 : 0;
  }

  @Override
  public String describeOutcome(Throwable failure, boolean areTasksRunning) {
    return load.describeOutcome(failure, areTasksRunning);
  }

  @Override
  public List<TableReport> createReports(Throwable jobFailure) {
    return Collections.singletonList(load.createReport(load.getSourceName(), jobFailure));
  }
}
