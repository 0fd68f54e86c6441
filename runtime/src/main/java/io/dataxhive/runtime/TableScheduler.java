package io.dataxhive.runtime;

import io.dataxhive.api.TaskContext;
import java.util.List;

/** Assigns a job's tables to its tasks. {@link JobRunner} documents the methods. */
interface TableScheduler {
  void check();

  void begin();

  void setTaskCount(int taskCount);

  void runTask(TaskContext task);

  void commit();

  void close();

  int getTableCount();

  int getFinishedTableCount();

  String describeOutcome(Throwable failure, boolean areTasksRunning);

  /** After {@link #close}. {@code jobFailure} is null if the job has succeeded. */
  List<TableReport> createReports(Throwable jobFailure);
}
