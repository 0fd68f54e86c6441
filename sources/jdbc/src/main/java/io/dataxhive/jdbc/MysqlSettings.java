package io.dataxhive.jdbc;

import java.sql.SQLException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The default settings of a MySQL or MariaDB session, with the bundled driver or a user's. */
final class MysqlSettings {
  /** A lower limit would truncate every result, that of SHOW too. */
  static final String REMOVE_ROW_LIMIT = "SET sql_select_limit = " + Long.MAX_VALUE;

  private static final int IDLE_TIMEOUT_SECONDS = 86_400;
  private static final Map<String, Object> DEFAULTS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    DEFAULTS.put("lock_wait_timeout", SourceDatabase.LOCK_WAIT_SECONDS);
    // A slow writer blocks the server's writes, or leaves it idle between two key ranges.
    DEFAULTS.put("net_write_timeout", IDLE_TIMEOUT_SECONDS);
    DEFAULTS.put("wait_timeout", IDLE_TIMEOUT_SECONDS);
    DEFAULTS.put("idle_transaction_timeout", 0);
    DEFAULTS.put("idle_readonly_transaction_timeout", 0);
    DEFAULTS.put("tidb_idle_transaction_timeout", 0);
    // The statement timeouts of MySQL and of MariaDB.
    DEFAULTS.put("max_execution_time", 0);
    DEFAULTS.put("max_statement_time", 0);
    // If it is off, SHOW omits a generated invisible primary key.
    DEFAULTS.put("show_gipk_in_create_table_and_information_schema", "ON");
  }

  private MysqlSettings() {}

  /** Sets those of the variables that the server has. */
  static void applyDefaults(SourceDatabase database) throws SQLException {
    database.query(REMOVE_ROW_LIMIT);
    StringJoiner assignments = new StringJoiner(", ", "SET ", "").setEmptyValue("");
    for (String[] variable :
        database.query(
            "SHOW VARIABLES WHERE Variable_name IN ('"
                + String.join("', '", DEFAULTS.keySet())
                + "')")) {
      if (DEFAULTS.containsKey(variable[0])) {
        assignments.add(variable[0] + " = " + DEFAULTS.get(variable[0]));
      }
    }
    if (assignments.length() > 0) {
      database.query(assignments.toString());
    }
  }
}
