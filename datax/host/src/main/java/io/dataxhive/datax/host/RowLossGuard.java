package io.dataxhive.datax.host;

import io.dataxhive.api.LoadException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Fails a job from one of our readers into another project's writer if it loses rows. Without
 * errorLimit, DataX drops dirty records and exits with 0. Our writers make this check themselves.
 */
public final class RowLossGuard {
  private static final String DROPPED_ROWS =
      "Rows dropped as dirty: %d, and the job has no errorLimit. DataX's log above shows the rows"
          + " and the causes, and %s keeps the rows that it wrote. Correct the data or, to let the"
          + " job drop such rows, set job.setting.errorLimit, for example to {\"record\": 10}.";

  private final String writerName;
  private final boolean rejectsDroppedRows;
  private final List<TaskHost> startedTasks = new ArrayList<>();
  private int expectedTaskCount;
  private boolean checked;

  /** Call in the reader's init, so that DataX stops the job before the writer's post phase. */
  public RowLossGuard(JobFile job) {
    writerName = job.getWriterName();
    rejectsDroppedRows = !job.hasOwnWriter() && !job.getSettings().hasErrorLimit();
    if (rejectsDroppedRows) {
      job.setZeroErrorLimit();
    }
  }

  public synchronized void addExpectedTasks(int taskCount) {
    expectedTaskCount += taskCount;
  }

  /** Tasks share one scan, so a retried task would skip the rows of its failed attempt. */
  public synchronized void registerTask(TaskHost task) {
    if (startedTasks.size() == expectedTaskCount) {
      throw LoadException.badJob(
          "DataX retried a failed task, but this reader cannot send a task's rows again. Run the"
              + " job again, and remove core.container.task.failOver.maxRetryTimes.");
    }
    startedTasks.add(task);
  }

  /** For the reader's post phase, when the counters are final. */
  public synchronized void requireNoDroppedRows() {
    checked = true;
    if (countRejectedRows() > 0) {
      throw new LoadException(LoadException.Kind.BAD_ROW, formatMessage(), null);
    }
  }

  /** For the reader's destroy phase. DataX's own message cites a limit that the job never set. */
  public synchronized void logDroppedRows() {
    if (!checked && countRejectedRows() > 0) {
      LoggerFactory.getLogger(RowLossGuard.class).error(formatMessage());
    }
  }

  private long countRejectedRows() {
    return rejectsDroppedRows
        ? startedTasks.stream().mapToLong(TaskHost::getDroppedRowCount).sum()
        : 0;
  }

  private String formatMessage() {
    return String.format(DROPPED_ROWS, countRejectedRows(), writerName);
  }
}
