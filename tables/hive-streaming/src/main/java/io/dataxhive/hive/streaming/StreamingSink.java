package io.dataxhive.hive.streaming;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.CommitPace;
import io.dataxhive.api.util.Background;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.runtime.table.RowSink;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** One task's stream: decides when to commit, also while the reader sends nothing. */
final class StreamingSink implements RowSink {
  private final HiveConnection connection;
  private final PartitionPreparer.RowCheck rowCheck;
  private final CommitPace pace;
  private final Runnable preCommitCheck;
  private final Runnable commit = this::commit;
  private final ScheduledExecutorService timer = Background.timer("commit");

  /** Set while a transaction is open. */
  private ScheduledFuture<?> deadline;

  private long rows;
  private RuntimeException failure;

  StreamingSink(
      HiveConnection connection,
      PartitionPreparer.RowCheck rowCheck,
      CommitPace pace,
      Runnable preCommitCheck) {
    this.connection = connection;
    this.rowCheck = rowCheck;
    this.pace = pace;
    this.preCommitCheck = preCommitCheck;
  }

  @Override
  public synchronized void write(Row row) {
    requireHealthy();
    try {
      rowCheck.beforeRow(row, commit);
      if (deadline == null) {
        connection.begin();
        deadline = timer.schedule(this::commitOnTime, pace.millis, TimeUnit.MILLISECONDS);
      }
      connection.write(row);
      if (++rows >= pace.rows) {
        commit();
      }
    } catch (BadRowException e) {
      throw e;
    } catch (RuntimeException e) {
      fail(e);
      throw e;
    }
  }

  private synchronized void commitOnTime() {
    try {
      if (failure == null && deadline != null && deadline.getDelay(TimeUnit.MILLISECONDS) <= 0) {
        commit();
      }
    } catch (RuntimeException e) {
      fail(e);
    } catch (Error e) {
      fail(LoadException.cluster("commit", e));
    }
  }

  private void commit() {
    if (deadline != null) {
      deadline.cancel(false);
      deadline = null;
      preCommitCheck.run();
      if (rows > 0) {
        connection.commit();
      } else {
        connection.abort();
      }
      rows = 0;
    }
  }

  @Override
  public synchronized void finish() {
    requireHealthy();
    try {
      commit();
    } finally {
      close();
    }
  }

  /** Aborts the open transaction, if there is one. */
  synchronized void close() {
    fail(LoadException.aborted());
  }

  private void fail(RuntimeException cause) {
    if (failure == null) {
      failure = cause;
      timer.shutdownNow();
      connection.close();
    }
  }

  private void requireHealthy() {
    if (failure != null) {
      throw failure;
    }
  }
}
