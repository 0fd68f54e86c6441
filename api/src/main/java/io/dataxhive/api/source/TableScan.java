package io.dataxhive.api.source;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One read of one table, which any number of tasks share. All methods are thread-safe. */
public interface TableScan {
  SourceSchema getSchema();

  /** Whether the job, or the data itself, gives the zone in which instants are converted. */
  boolean hasExplicitTimeZone();

  /** Returns the columns by which the source table is partitioned. */
  default List<String> getPartitionColumns() {
    return Collections.emptyList();
  }

  /** Whether the job's options restrict {@code column} to a single value. */
  default boolean isConstant(String column) {
    return false;
  }

  /** Whether the keys of the schema are constraints that no two rows of this scan violate. */
  default boolean enforcesKeys() {
    return false;
  }

  /** Whether the source keeps each row in memory until it has received the next one. */
  default boolean retainsPreviousRow() {
    return false;
  }

  /** Makes {@link #read} fail if the column names differ from those of {@link #getSchema}. */
  default void requireStableColumnNames() {}

  /** Returns empty if this scan always reads all rows. */
  default Optional<IncrementalScan> getIncrementalScan() {
    return Optional.empty();
  }

  /**
   * Reads rows until none is left for the calling task. The scan is complete once every call has
   * returned. If one call throws, the others soon do too.
   *
   * @param parallelism the maximum number of concurrent calls
   */
  void read(int parallelism, Consumer<SourceRow> rows);

  /** Whether one more call of {@link #read} might find rows. */
  default boolean hasRemainingRows() {
    return true;
  }

  /**
   * Rejects an instant that has the same local date-time as an earlier one.
   *
   * @param keyIndexes the indexes of the key columns that are stored as local date-times
   */
  default void requireNoRepeatedHour(int[] keyIndexes) {}

  /** Makes running and later calls of {@link #read} fail. */
  void cancel();
}
