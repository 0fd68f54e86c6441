package io.dataxhive.runtime.table;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tables, or the directory, that one job writes to. It owns the job's login and connections.
 * Each call gets the options of one table. All methods are thread-safe, and throw {@link
 * LoadException} on failure.
 */
public interface Catalog extends AutoCloseable {
  /** Validates a load that appends or overwrites against its table, and writes nothing. */
  Load planLoad(TargetOptions options);

  /**
   * The same for a load by key. A catalog that does not support those rejects their write modes
   * when it is created.
   */
  default KeyedLoad planKeyedLoad(TargetOptions options, ChangeSource source) {
    throw new UnsupportedOperationException("This catalog has no loads by key");
  }

  /**
   * Creates or alters the table, as far as {@code options} allow.
   *
   * @return the statements that were run or, in a dry run, would be
   */
  default List<String> prepareTable(TargetOptions options, TargetTableSpec spec, boolean isDryRun) {
    return Collections.emptyList();
  }

  /** Whether the table exists and has a PRIMARY KEY. */
  default boolean hasPrimaryKey(TableName table) {
    return false;
  }

  /** Whether an overwrite that writes no rows would remove any. */
  default boolean containsRowsToReplace(TargetOptions options) {
    return false;
  }

  /**
   * Returns, by table name, the origins of the sources from which tables were loaded.
   *
   * @param pattern its table name contains a * for any text
   * @param skippedNames tables to leave out of the result
   */
  default Map<String, List<String>> listSources(TableName pattern, Set<String> skippedNames) {
    return Collections.emptyMap();
  }

  /** Whether one job may load several tables. */
  default boolean supportsTablePatterns() {
    return false;
  }

  /**
   * Returns the state of each existing table that {@code options} name, sorted by name. It changes
   * nothing and takes no lock.
   */
  default List<TableStatus> getStatus(TargetOptions options) {
    throw LoadException.badJob(
        "Only a job with hivewriter has a status. Another writer cleans up after an orphaned job"
            + " at the start of its next run.");
  }

  /** Rolls back what orphaned jobs have left in those tables, and returns their state then. */
  default List<TableStatus> recover(TargetOptions options) {
    return getStatus(options);
  }

  @Override
  default void close() {}
}
