package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.JdbcUrls;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The options "preSql" and "checkSlave", which reject a server whose data is stale. */
final class ReplicaCheck {
  private static final Logger LOG = LoggerFactory.getLogger(ReplicaCheck.class);
  private static final int ER_PARSE_ERROR = 1064;

  private ReplicaCheck() {}

  /** Throws if the server at {@code url} fails a check. */
  static void requireCurrent(SourceDatabase database, String url) {
    List<String> queries = database.options.preSql;
    for (int i = 0; i < queries.size(); i++) {
      String query = queries.get(i);
      String name = "query " + (i + 1) + " of \"preSql\"";
      List<String[]> rows = database.fetch("run " + name, unused -> database.query(query));
      if (rows.size() != 1 || !isZero(rows.get(0)[0])) {
        String result = rows.size() == 1 ? rows.get(0)[0] : rows.size() + " rows";
        throw createRejection(url, name + " returned " + result + ", and must return one 0");
      }
    }
    if (database.options.checkSlave && MysqlUrl.accepts(url)) {
      try {
        Optional<String> problem = findReplicationProblem(database);
        if (problem.isPresent()) {
          throw createRejection(url, "\"checkSlave\" found that " + problem.get());
        }
      } catch (SQLException e) {
        LOG.warn(
            "\"checkSlave\" could not read the replication status, and accepts the server: {}",
            LoadException.summarize(e));
      }
    }
  }

  /** DataX's readers use ResultSet.getInt, which also returns 0 for NULL and for a fraction. */
  private static boolean isZero(String value) {
    return value == null || value.trim().matches("-?0+(\\.\\d*)?|false");
  }

  private static LoadException createRejection(String url, String reason) {
    return LoadException.transientConflict(
        "The source at %s was rejected: %s. Run the job again when the server is up to date, or"
            + " add another server to \"jdbcUrl\".",
        JdbcUrls.address(url), reason);
  }

  /** As in DataX's mysqlreader, only a server with read_only counts as a replica. */
  private static Optional<String> findReplicationProblem(SourceDatabase database)
      throws SQLException {
    String[] server =
        database
            .query("SELECT CONCAT(@@global.read_only), TIMESTAMPDIFF(SECOND, CURDATE(), NOW())")
            .get(0);
    if (server[0].matches("0|OFF")) {
      return Optional.empty();
    }
    try (Statement statement = database.connection.createStatement();
        ResultSet status = queryReplicaStatus(statement)) {
      // MySQL renamed these columns, and MariaDB did not.
      boolean isRenamed = status.getMetaData().getColumnLabel(1).startsWith("Replica");
      String role = isRenamed ? "Replica" : "Slave";
      while (status.next()) {
        if (!"Yes".equalsIgnoreCase(status.getString(role + "_IO_Running"))
            || !"Yes".equalsIgnoreCase(status.getString(role + "_SQL_Running"))) {
          return Optional.of("replication is not running");
        }
        long lagSeconds = status.getLong("Seconds_Behind_" + (isRenamed ? "Source" : "Master"));
        if (lagSeconds > Long.parseLong(server[1])) {
          return Optional.of("replication lags by " + lagSeconds + " s, to before midnight");
        }
      }
    }
    return Optional.empty();
  }

  /** MySQL 8.4 has only the first spelling; MySQL 5.7 and MariaDB 10.4 have only the second. */
  private static ResultSet queryReplicaStatus(Statement statement) throws SQLException {
    try {
      return statement.executeQuery("SHOW REPLICA STATUS");
    } catch (SQLException e) {
      if (e.getErrorCode() != ER_PARSE_ERROR) {
        throw e;
      }
      return statement.executeQuery("SHOW SLAVE STATUS");
    }
  }
}
