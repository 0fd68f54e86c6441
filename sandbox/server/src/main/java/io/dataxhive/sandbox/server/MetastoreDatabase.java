package io.dataxhive.sandbox.server;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.derby.tools.ij;

/** The Derby database behind a metastore. */
public final class MetastoreDatabase {
  private MetastoreDatabase() {}

  /** Runs the scripts, which are resources. Leaves the database of an earlier start as it is. */
  public static void createIfAbsent(String url, String[] scripts) throws SQLException, IOException {
    try (Connection derby = DriverManager.getConnection(url + ";create=true")) {
      if (isEmpty(derby)) {
        for (String script : scripts) {
          run(derby, script);
        }
      }
    }
  }

  private static void run(Connection derby, String name) throws SQLException, IOException {
    try (InputStream script =
        MetastoreDatabase.class.getResourceAsStream("/" + name + ".derby.sql")) {
      ByteArrayOutputStream transcript = new ByteArrayOutputStream();
      if (ij.runScript(derby, script, "UTF-8", transcript, "UTF-8") != 0) {
        throw new SQLException(
            "The metastore's schema did not load:\n" + transcript.toString("UTF-8"));
      }
    }
  }

  private static boolean isEmpty(Connection derby) throws SQLException {
    try (ResultSet tables = derby.getMetaData().getTables(null, "APP", "%", null)) {
      return !tables.next();
    }
  }
}
