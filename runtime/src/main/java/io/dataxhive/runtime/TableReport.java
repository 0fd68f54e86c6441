package io.dataxhive.runtime;

import io.dataxhive.runtime.table.Summary;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What one run has done to one table. */
final class TableReport {
  /** The names of the counts in the JSON report, in its order. */
  static final List<String> COUNT_NAMES =
      Arrays.asList("rows", "inserted", "updated", "deleted", "unchanged", "badRows", "bytes");

  final String source;
  final String target;
  final RunStatus status;

  /** These three may be null. */
  final String error;

  String readMode;
  String offset;

  /** One for each of {@link #COUNT_NAMES}. */
  long[] counts = new long[COUNT_NAMES.size()];

  Duration duration = Duration.ZERO;
  List<String> schemaChanges = Collections.emptyList();
  boolean mayHaveCommitted;
  boolean isIdempotent;

  TableReport(String source, String target, RunStatus status, String error) {
    this.source = source;
    this.target = target;
    this.status = status;
    this.error = error;
  }

  void setCounts(Summary summary, long badRowCount, Duration elapsed) {
    duration = elapsed;
    counts =
        new long[] {
          summary.rows(),
          summary.rows() - summary.getUpdatedRowCount(),
          summary.getUpdatedRowCount(),
          summary.getDeletedRowCount(),
          summary.getUnchangedRowCount(),
          badRowCount,
          summary.getByteCount()
        };
  }
}
