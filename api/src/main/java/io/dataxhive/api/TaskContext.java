package io.dataxhive.api;

import io.dataxhive.api.source.SourceRow;

/** What a host provides to one task of a job: metrics, bad-row reporting and the rate limit. */
public interface TaskContext {
  /** Adds rows that the task has read from a source, good or bad, to the host's metrics. */
  void addTransferred(long rowCount, long byteCount);

  /** Returns this task's limit, or 0 for none. */
  double getMaxRowsPerSecond();

  /** Returns this task's limit, or 0 for none. */
  double getMaxBytesPerSecond();

  /** Counts and logs a source row that was not written. It is valid only during the call. */
  void reportBadRow(SourceRow row, String reason);

  /** Returns the number of rows that the host dropped before they reached this task. */
  default long getDroppedRowCount() {
    return 0;
  }

  /**
   * Returns a sentence that says what dropped those rows.
   *
   * @param areCountsFinal whether the task has received its last row
   */
  default String describeDroppedRows(boolean areCountsFinal) {
    return "The host dropped a row.";
  }
}
