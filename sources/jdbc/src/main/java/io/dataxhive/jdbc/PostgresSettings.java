package io.dataxhive.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The default settings of a PostgreSQL session, with the bundled driver or a user's. */
final class PostgresSettings {
  private static final Map<String, String> DEFAULTS = new TreeMap<>();

  static {
    DEFAULTS.put(
        "lock_timeout", Long.toString(TimeUnit.SECONDS.toMillis(SourceDatabase.LOCK_WAIT_SECONDS)));
    // A query fails where a policy would filter its rows.
    DEFAULTS.put("row_security", "off");
    // A nonzero limit makes a GIN index scan return a random subset of the matching rows.
    DEFAULTS.put("gin_fuzzy_search_limit", "0");
    // A read is one statement, and its duration depends on the writer's speed.
    DEFAULTS.put("statement_timeout", "0");
    DEFAULTS.put("transaction_timeout", "0");
    DEFAULTS.put("idle_in_transaction_session_timeout", "0");
  }

  /** SET statements for the defaults that this server's version has. */
  private final String statements;

  /** Whether consecutive transactions may run in different server sessions. */
  final boolean isPooled;

  PostgresSettings(SourceDatabase database) throws SQLException {
    statements =
        database
            .query(
                "SELECT name FROM pg_catalog.pg_settings WHERE name IN ('"
                    + String.join("', '", DEFAULTS.keySet())
                    + "')")
            .stream()
            .map(row -> "SET " + row[0] + " = " + DEFAULTS.get(row[0]))
            .collect(Collectors.joining("; "));
    isPooled = detectPooler(database);
  }

  /** A pooler such as PgBouncer sends its own cancellation key in place of the backend's PID. */
  private static boolean detectPooler(SourceDatabase database) throws SQLException {
    Connection connection = database.connection;
    Object announcedPid;
    try {
      // A user's driver has its own copy of PGConnection, in another class loader.
      announcedPid = connection.getClass().getMethod("getBackendPID").invoke(connection);
    } catch (ReflectiveOperationException e) {
      return false;
    }
    return !announcedPid.toString().equals(database.query("SELECT pg_backend_pid()").get(0)[0]);
  }

  /** A named prepared statement would stay in a pooled server session, where its name collides. */
  static void disableNamedStatements(Properties driverProperties) {
    driverProperties.setProperty("prepareThreshold", "0");
  }

  void applyDefaults(SourceDatabase database) throws SQLException {
    database.query(statements);
  }
}
