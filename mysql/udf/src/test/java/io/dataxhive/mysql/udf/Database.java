package io.dataxhive.mysql.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.MariaDb;
import io.dataxhive.sandbox.Prerequisite;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** One MariaDB server for all tests, with the database report. */
final class Database {
  static final String UPSERT =
      "insert into t(k, pv) values(?, ?) on duplicate key update pv = pv + ?";

  private static MariaDb server;
  private static Connection connection;

  private Database() {}

  static MariaDb server() throws IOException, InterruptedException, SQLException {
    assumeTrue(Prerequisite.hasMariaDb());
    if (server == null) {
      // The functions must not count on the server to be strict.
      server = MariaDb.start("--sql-mode=", "--max-allowed-packet=4M");
      connection = server.connect("");
    }
    return server;
  }

  /** Leaves an empty table t, and nothing else. */
  static void reset() throws IOException, InterruptedException, SQLException {
    server();
    mysql("DROP DATABASE IF EXISTS report");
    mysql("CREATE DATABASE report");
    mysql("USE report");
    mysql("CREATE TABLE t (k VARCHAR(9) PRIMARY KEY, pv BIGINT NOT NULL)");
  }

  static List<String> mysql(String sql) throws SQLException {
    return rows(connection, sql);
  }

  /** Each row as its values with a bar between them. */
  static List<String> rows(Connection from, String sql) throws SQLException {
    return Sql.execute(from, sql).stream()
        .skip(1)
        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
        .toList();
  }

  /** Makes the first insert of a key into t fail, as a passing fault would. */
  static void failOnceAt(String key) throws SQLException {
    // No rollback reaches this table.
    mysql("CREATE TABLE faults (n INT) ENGINE=MyISAM");
    mysql(
        """
        CREATE TRIGGER fault BEFORE INSERT ON t FOR EACH ROW
        IF NEW.k = '%s' AND NOT EXISTS (SELECT 1 FROM faults) THEN
          INSERT INTO faults VALUES (1);
          SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'a passing fault';
        END IF
        """
            .formatted(key));
  }

  /** The wait is shorter than the minute after which the pool drops idle connections. */
  static void assertConnectionsClosed() throws SQLException, InterruptedException {
    String others =
        "SELECT id FROM information_schema.processlist WHERE db = 'report' AND id <>"
            + " CONNECTION_ID()";
    Instant deadline = Instant.now().plusSeconds(30);
    while (!mysql(others).isEmpty() && Instant.now().isBefore(deadline)) {
      Thread.sleep(20);
    }
    assertThat(mysql(others)).as("open connections").isEmpty();
  }
}
