package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.JdbcSession;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One read-only connection to a source, in the dialect of its server. */
abstract class SourceDatabase {
  /** How long a statement waits for a lock at the source, unless "session" says otherwise. */
  static final int LOCK_WAIT_SECONDS = 60;

  private static final int VALID_SECONDS = 10;
  private static final Pattern TLS_FAILURE =
      Pattern.compile("(?i)certificate|certification|\\bssl\\b");

  final SourceOptions options;
  final Connection connection;
  private final JdbcSession session;

  /** Whether each transaction may run in another server session, which other clients share. */
  private boolean isPooled;

  private boolean isInImplicitTransaction;

  /** Takes the columns of a result, and returns what takes its rows. */
  interface RowsTaker {
    Consumer<SourceRow> of(List<String> columnNames);
  }

  SourceDatabase(
      SourceOptions options, String url, Credentials credentials, JdbcSession.Opener opener) {
    this.options = options;
    session =
        new JdbcSession(
            "the source database",
            url,
            credentials,
            opener,
            reason ->
                TLS_FAILURE.matcher(reason).find()
                    ? "Check the TLS options in the reader's \"jdbcUrl\". For MySQL, name a trust"
                        + " store in trustCertificateKeyStoreUrl, or accept any certificate with"
                        + " verifyServerCertificate=false."
                    : "Check the reader's \"jdbcUrl\", \"username\" and password.");
    connection = session.call("connect", opened -> opened);
  }

  /**
   * Runs the job's "session" statements, and makes the connection read-only after them. Behind a
   * pooler, {@link #begin} does so for each transaction instead.
   */
  final void setUp() {
    isPooled = fetch("set up the source's session", unused -> detectPooler());
    if (!isPooled) {
      call("set up the source's session", this::applySessionSettings);
      call("make the source's session read-only", this::enforceSettings);
    }
  }

  private void applySessionSettings() throws SQLException {
    applyDefaults();
    for (int i = 0; i < options.session.size(); i++) {
      session.run("run statement " + (i + 1) + " of \"session\"", options.session.get(i));
    }
  }

  /** A step that needs the connection. */
  interface Step {
    void run() throws SQLException;
  }

  final void call(String action, Step step) {
    fetch(
        action,
        unused -> {
          step.run();
          return null;
        });
  }

  final <T> T fetch(String action, JdbcSession.Work<T> work) {
    try {
      return runWithSettings(work);
    } catch (SQLException e) {
      LoadException failure = session.failure(action, e);
      if (String.valueOf(e.getMessage()).contains("row-level security")) {
        throw LoadException.badJob(
            "%s. Give the login BYPASSRLS, or put \"SET row_security = on\" in \"session\" to load"
                + " only the rows that it can see.",
            failure.getMessage());
      }
      throw failure;
    }
  }

  /** Behind a pooler, starts a transaction for {@code work} unless one is open. */
  private <T> T runWithSettings(JdbcSession.Work<T> work) throws SQLException {
    if (!isPooled || !connection.getAutoCommit()) {
      return work.run(connection);
    }
    isInImplicitTransaction = true;
    try {
      startTransaction(null);
      return work.run(connection);
    } finally {
      if (isInImplicitTransaction) {
        Cleanup.attempt("end a transaction at the source", this::end);
      }
    }
  }

  /** The rows of a small result. */
  final List<String[]> query(String sql, String... parameters) throws SQLException {
    return runWithSettings(unused -> session.query(sql, parameters));
  }

  /** Returns whether the server is a PostgreSQL behind a pooler. It runs before all else. */
  boolean detectPooler() throws SQLException {
    return false;
  }

  /** Settings that "session" may override. */
  abstract void applyDefaults() throws SQLException;

  /** Settings on which exact values depend. */
  abstract void enforceSettings() throws SQLException;

  abstract String quote(String name);

  /** The tables of the connection's schema, largest first where the server knows. */
  final List<String> baseTables() {
    return fetch("list the source's tables", unused -> listBaseTables());
  }

  abstract List<String> listBaseTables() throws SQLException;

  abstract CatalogEntry lookUp(String table) throws SQLException;

  /** Adds what only a scan of the table needs. Unlike {@link #lookUp}, it may read rows. */
  void completeEntry(CatalogEntry entry) throws SQLException {}

  /** Looks up a table to scan. A dot in {@code table} ends a schema's name, if that finds one. */
  final CatalogEntry resolveTable(String table) throws SQLException {
    CatalogEntry entry;
    try {
      entry = lookUp(table);
      if (entry.columnComments.isEmpty() && isTableNameWithDot(table)) {
        entry = lookUp(quote(table));
      }
    } catch (SQLException | LoadException e) {
      if (!isTableNameWithDot(table)) {
        throw e;
      }
      entry = lookUp(quote(table));
    }
    if (!entry.isQuery()) {
      completeEntry(entry);
    }
    return entry;
  }

  private boolean isTableNameWithDot(String table) throws SQLException {
    return table.contains(".") && listBaseTables().contains(table);
  }

  abstract List<SourceColumn> describe(String select) throws SQLException;

  /** The offset in seconds with which the server shows an instant. */
  abstract int offsetAt(long epochSecond) throws SQLException;

  abstract WatermarkDialect getWatermarkDialect() throws SQLException;

  /** Tells one zone of the session from another. */
  String zoneOffsets() {
    return ShownZone.offsets(
        instant -> fetch("read the source's zone", unused -> offsetAt(instant)));
  }

  /** Starts a transaction, which sees what {@code snapshot} does unless that is null. */
  final void begin(String snapshot) throws SQLException {
    if (isInImplicitTransaction) {
      end();
    }
    startTransaction(snapshot);
  }

  private void startTransaction(String snapshot) throws SQLException {
    connection.setAutoCommit(false);
    if (isPooled) {
      query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    }
    if (snapshot != null) {
      query("SET TRANSACTION SNAPSHOT '" + snapshot + "'");
    }
    if (isPooled) {
      // The rollback in end() reverts SET, so no setting reaches the pool's other clients.
      applySessionSettings();
      query("SET TRANSACTION READ ONLY");
    }
  }

  /** A name by which other connections can see what this transaction does, or null. */
  String exportSnapshot() throws SQLException {
    return null;
  }

  /** Streams all rows, or throws. */
  abstract void read(Select select, RowsTaker taker) throws SQLException;

  /** Compares a key with literals column by column. The operator is &lt;, &gt; or &gt;=. */
  String compare(List<String> key, String operator, List<String> literals) {
    int last = key.size() - 1;
    String condition = key.get(last) + " " + operator + " " + literals.get(last);
    for (int i = last - 1; i >= 0; i--) {
      condition =
          String.format(
              "%1$s %2$c %3$s OR (%1$s = %3$s AND (%4$s))",
              key.get(i), operator.charAt(0), literals.get(i), condition);
    }
    return condition;
  }

  final void end() throws SQLException {
    isInImplicitTransaction = false;
    connection.rollback();
    connection.setAutoCommit(true);
  }

  final boolean isAlive() {
    return session.call("reach the source", unused -> connection.isValid(VALID_SECONDS));
  }

  /** A plain close would first read all rows that are still to come. */
  final void abort() {
    Cleanup.attempt("drop the source connection", () -> connection.abort(Runnable::run));
  }

  final void close() {
    session.close();
  }
}
