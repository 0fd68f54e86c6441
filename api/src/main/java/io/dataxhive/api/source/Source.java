package io.dataxhive.api.source;

import io.dataxhive.api.LoadException;
import java.util.Optional;

/**
 * The database or Hive table that a job reads. Creating one validates its options and opens no
 * connection. All methods are thread-safe, and throw {@link LoadException} on failure.
 */
public interface Source extends AutoCloseable {
  /** Whether the job selects tables by pattern, each of which has a target table of its own. */
  boolean hasTablePatterns();

  /** Returns the table of a job without patterns. */
  SourceTable getTable();

  /** Lists the tables for a job with patterns. The caller closes the result. */
  TableListing listTables();

  /**
   * Logs in if the source uses Kerberos. The runtime calls this before it opens the target, as the
   * first login sets the JVM's Hadoop security mode, and Kerberos serves an unsecured cluster too.
   */
  default void authenticate() {}

  /** Returns the "timeZone" option if it also applies to the target, whose own it overrides. */
  default Optional<String> getTimeZoneOption() {
    return Optional.empty();
  }

  /** Returns the "incrementalColumn" option. */
  default Optional<String> getIncrementalColumn() {
    return Optional.empty();
  }

  /** Formats a result of {@link IncrementalScan#getNextOffset} for users, with no connection. */
  default String formatOffset(String offset) {
    return offset;
  }

  /** Closes the connections that no call is using, for which a pooler may have others waiting. */
  default void closeIdleConnections() {}

  /** Releases connections and locks. Scans that are still running then fail. */
  @Override
  void close();
}
