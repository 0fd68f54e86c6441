package io.dataxhive.api.util;

import io.dataxhive.api.LoadException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/**
 * A connection to HiveServer2 or a database, for statements with small results. Its errors say what
 * was being done, and show no password.
 */
public final class JdbcSession implements AutoCloseable {
  private static final int CONNECT_SECONDS = 30;

  /** Opens a connection, as {@link java.sql.Driver#connect} does. */
  public interface Opener {
    Connection open(String url, Properties credentials) throws Exception;
  }

  /** Anything that is done with the connection. */
  public interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private final String server;
  private final String url;
  private final Connection connection;

  /**
   * Connects, or fails after 30 seconds.
   *
   * @param server the server's name in messages, such as "HiveServer2"
   * @param advice turns the reason why connecting failed into a sentence that says what to do
   */
  public JdbcSession(
      String server,
      String url,
      Credentials credentials,
      Opener opener,
      UnaryOperator<String> advice) {
    this(server, url, credentials, opener, advice, CONNECT_SECONDS);
  }

  JdbcSession(
      String server,
      String url,
      Credentials credentials,
      Opener opener,
      UnaryOperator<String> advice,
      int seconds) {
    this.server = server;
    this.url = url;
    try {
      // HiveConnection would keep DriverManager's login timeout as the limit for every statement.
      connection = Background.within(seconds, () -> opener.open(url, credentials.toProperties()));
    } catch (ExecutionException e) {
      throw notConnected(explain(e.getCause()), advice)
          .withRetryable(
              e.getCause() instanceof SQLException
                  && LoadException.isTransient((SQLException) e.getCause()));
    } catch (TimeoutException e) {
      throw notConnected("it did not answer in " + seconds + " seconds", advice)
          .withRetryable(true);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LoadException.cluster("connect to " + server, e);
    }
  }

  private LoadException notConnected(String reason, UnaryOperator<String> advice) {
    return LoadException.badJob(
        "Could not connect to %s at %s: %s. %s",
        server, JdbcUrls.address(url), reason, advice.apply(reason));
  }

  /** The rows of a statement, if it has any, for a caller that looks at the error itself. */
  public List<String[]> query(String sql, String... parameters) throws SQLException {
    if (parameters.length == 0) {
      try (Statement statement = connection.createStatement()) {
        return statement.execute(sql) ? rows(statement.getResultSet()) : new ArrayList<>();
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      return rows(statement.executeQuery());
    }
  }

  private static List<String[]> rows(ResultSet result) throws SQLException {
    List<String[]> rows = new ArrayList<>();
    while (result.next()) {
      String[] row = new String[result.getMetaData().getColumnCount()];
      for (int i = 0; i < row.length; i++) {
        row[i] = result.getString(i + 1);
      }
      rows.add(row);
    }
    return rows;
  }

  /** The same, but an error names {@code action}, as the statement's text may hold secrets. */
  public List<String[]> run(String action, String sql) {
    return call(action, unused -> query(sql));
  }

  public <T> T call(String action, Work<T> work) {
    try {
      return work.run(connection);
    } catch (SQLException e) {
      throw failure(action, e);
    }
  }

  /** The result has no cause, because a stack trace would print that cause's message unmasked. */
  public LoadException failure(String action, SQLException cause) {
    return new LoadException(
            LoadException.Kind.CLUSTER, "Could not " + action + ": " + explain(cause), null)
        .withRetryable(LoadException.isTransient(cause));
  }

  /** The first line of the driver's message, without the URL's options and without secrets. */
  public String explain(Throwable failure) {
    return JdbcUrls.maskSecrets(
        LoadException.summarize(failure).replace(url, JdbcUrls.address(url)));
  }

  @Override
  public void close() {
    Cleanup.attempt("close the " + server + " session", connection::close);
  }
}
