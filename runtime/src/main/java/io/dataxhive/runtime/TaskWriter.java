package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.runtime.table.RowSink;
import java.util.List;
import java.util.function.LongSupplier;

/** Writes the rows of one task to one table, on one thread at a time. */
public final class TaskWriter {
  private static final int ROWS_PER_ERROR_CHECK = 4096;

  private final TableLoad load;
  private final TaskContext task;
  private final InputRow input;

  /** The same row, in the order of the target's fields. */
  private final Row reordered;

  private final RowSink sink;
  private long rowCount;

  /** Not volatile, as that would slow each row: the progress log may read a stale count. */
  private long goodRowCount;

  private final LongSupplier goodRowCounter = () -> goodRowCount;

  TaskWriter(TableLoad load, TaskContext task, InputRow input) {
    this.load = load;
    this.task = task;
    this.input = input;
    reordered = load.mapping == null ? input : load.mapping.reorder(input);
    load.badRows.addTask(task);
    sink = load.sinks.borrow();
    load.progress.addTask(goodRowCounter);
  }

  /**
   * Writes the current values of the task's {@link InputRow}.
   *
   * @return false for a bad row that errorLimit may allow
   * @throws LoadException if the load must stop
   */
  public boolean writeRow() {
    boolean isGood = true;
    try {
      sink.write(reordered);
      goodRowCount++;
    } catch (BadRowException e) {
      isGood = false;
      rejectRow(e);
    }
    if (++rowCount % ROWS_PER_ERROR_CHECK == 0) {
      load.badRows.check();
    }
    return isGood;
  }

  private void rejectRow(BadRowException cause) {
    List<String> fields = load.target.getFieldNames();
    String reason = cause.getMessage() + input.diagnose(fields);
    boolean isJobAtFault = goodRowCount == 0 && reordered.width() != fields.size();
    // Not before the first row, as a job whose source is empty works with any column list.
    if (isJobAtFault && input.isColumnCountFixed(fields)) {
      throw LoadException.badJob("No row can be loaded with the reader's columns: %s.", reason);
    }
    load.badRows.reportBadRow(load.target.describe(), input, reason, !isJobAtFault);
  }

  /** Counts a blank line of a file, which is neither written nor bad. */
  public void skipEmptyRow() {
    load.target.getSummary().addSkippedEmptyRow();
  }

  /** Follows the task's last row. */
  public void finish() {
    load.badRows.finishTask(task, goodRowCount);
    load.progress.finishTask(goodRowCounter);
    load.sinks.release(sink);
  }
}
