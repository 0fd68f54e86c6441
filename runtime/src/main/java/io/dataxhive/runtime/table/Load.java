package io.dataxhive.runtime.table;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.ValueRules;
import java.util.List;

/**
 * One job's write to one table or directory. The runtime calls {@link #begin}, {@link #openSink}
 * for each task, {@link #commit} and {@link #close} in that order, or in a dry run only {@link
 * #check} and {@link #close}. Methods throw {@link LoadException} on failure.
 */
public interface Load extends AutoCloseable {
  /** Returns the name of the target, for messages. */
  String describe();

  /** Returns the names of a row's values, in order. */
  List<String> getFieldNames();

  /** Rejects a job that the target's data or permissions rule out, and writes nothing. */
  void check();

  /**
   * Takes the locks, and cleans up after orphaned jobs.
   *
   * @param preCommitCheck runs before each commit, and prevents it by throwing
   */
  void begin(Runnable preCommitCheck);

  /** After {@link #begin}: whether the job's label is committed, so that no row is needed. */
  default boolean isAlreadyCommitted() {
    return false;
  }

  /** Whether a timer thread may flush a sink between two of its rows. */
  default boolean flushesOnTimer() {
    return false;
  }

  /** Returns a sink for one task. Several may be written concurrently. */
  RowSink openSink(ValueRules rules);

  /**
   * Commits the rows of all sinks, which have finished.
   *
   * @throws LoadException of kind UNKNOWN_OUTCOME if the commit may have happened
   */
  void commit();

  /** Returns what has been committed so far. */
  Summary getSummary();

  /** Aborts what is not committed, even while sinks still write, and releases all connections. */
  @Override
  void close();
}
