package io.dataxhive.api.source;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Restricts a {@link TableScan} to the rows that have changed since an offset. An offset is opaque
 * text of letters, digits, dots and minus signs, which the target table stores with a commit.
 * Column indexes refer to {@link TableScan#getSchema}.
 */
public interface IncrementalScan {
  /** Returns the column that contains the time of each row's last change. */
  String getColumnName();

  /** Returns the sorted indexes of the columns that can reveal a change below the watermark. */
  int[] getColumnsToCompare();

  /**
   * Returns the reason why all rows must be read, whatever offset the target has.
   *
   * @param isCompared whether the job compares the column of that name with the target's
   */
  Optional<String> findUntrackedChanges(Predicate<String> isCompared);

  /** Returns the reason why the scan cannot resume from {@code offset}. */
  Optional<String> findInvalidation(String offset);

  /**
   * Restricts the scan, before its first read.
   *
   * @return the time from which rows are read, for the log
   */
  String resume(String offset);

  /** Reads the key columns, followed by the extra columns, of all rows, changed or not. */
  void readKeys(int[] keyIndexes, int[] extraIndexes, Consumer<SourceRow> keys);

  /** Reads the whole rows, changed or not, whose key columns {@code keyFilter} accepts. */
  void readRows(int[] keyIndexes, Predicate<SourceRow> keyFilter, Consumer<SourceRow> rows);

  /** After the last read: rejects a source that was redefined since the scan was planned. */
  void requireSameDefinitions();

  /**
   * Returns the offset to commit with this scan's rows, or empty if there is none.
   *
   * @param hasBadRows whether rows were dropped, which the next run must read again
   */
  Optional<String> getNextOffset(boolean hasBadRows);
}
