package io.dataxhive.mysql.udf;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.PropertiesFile;
import io.dataxhive.api.util.SqlQuoting;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** A properties file with DBCP's keys. Like DBCP, it ignores those that it has no use for. */
final class ConfigFile {
  private static final String FOLDER = "/user/hive/udf/mysqludf/";
  private static final String SUFFIX = ".properties";
  private static final int LARGEST_FILE = 1 << 20;
  private static final int DEFAULT_CONNECTIONS = 8;
  private static final int UNLIMITED_CONNECTIONS = 1000;
  private static final long DEFAULT_WAIT_MILLIS = 600_000;

  /** The pool opens connections in the background, and the wait includes that. */
  private static final long SHORTEST_WAIT_MILLIS = 5000;

  private final String location;
  private final Map<String, String> values;
  private final DriverOptions driverOptions;
  private final long maxActive;
  private final long maxWait;
  private final String retryTable;

  ConfigFile(String location, byte[] content) throws IOException {
    this.location = location;
    values = PropertiesFile.parseLeniently(content).asMap();
    if (text("url") == null) {
      throw new IOException(
          "the key url is missing. Add a line such as url=jdbc:mysql://HOST:3306/DATABASE");
    }
    if (Boolean.parseBoolean(text("defaultReadOnly"))) {
      throw new IOException("defaultReadOnly is true, but these functions write. Remove that key");
    }
    driverOptions = new DriverOptions(text("url"), connectionProperties());
    maxActive = number(DEFAULT_CONNECTIONS, "maxTotal", "maxActive");
    maxWait = number(-1, "maxWaitMillis", "maxWait");
    retryTable = text("retryTable") == null ? "hive_udf_retries" : text("retryTable");
    if (!retryTable.matches("[\\w$-]+(\\.[\\w$-]+)?")) {
      throw new IOException("retryTable must be TABLE, DATABASE.TABLE or none");
    }
  }

  /** Reads the file that a function's first argument names. No message quotes a password. */
  static ConfigFile read(String name, Configuration hadoop) throws IOException {
    if (name.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())) {
      throw new IOException(
          "the first argument is a JDBC URL. Put the URL in a properties file, and name that file");
    }
    String location =
        name.contains("/") ? name : FOLDER + name + (name.endsWith(SUFFIX) ? "" : SUFFIX);
    try {
      Path path = new Path(location);
      // Hive shares this object, so it stays open.
      FileSystem files = path.getFileSystem(hadoop);
      long length = files.getFileStatus(path).getLen();
      if (length > LARGEST_FILE) {
        throw new IOException("it is larger than 1 MiB, which is too large for a properties file");
      }
      byte[] content = new byte[(int) length];
      try (InputStream in = files.open(path)) {
        IOUtils.readFully(in, content, 0, content.length);
      }
      return new ConfigFile(location, content);
    } catch (FileNotFoundException e) {
      throw new IOException("the config file " + location + " does not exist", e);
    } catch (IOException | IllegalArgumentException | LoadException e) {
      throw new IOException(
          "the config file " + location + " cannot be used: " + e.getMessage(), e);
    }
  }

  private Map<String, String> connectionProperties() {
    Map<String, String> options = DriverOptions.pairs(text("connectionProperties"), ";");
    String user = text("username", "user");
    if (user != null) {
      options.put("user", user);
    }
    if (values.containsKey("password")) {
      options.put("password", values.get("password"));
    }
    String isolation = text("defaultTransactionIsolation");
    if (isolation != null && isolation.matches("(?i)READ_.*|REPEATABLE_READ|SERIALIZABLE")) {
      options.put("transactionIsolation", isolation.replace('_', '-'));
    }
    return options;
  }

  /** The value of the first of these keys that has one, else null. */
  private String text(String... keys) {
    for (String key : keys) {
      String value = values.getOrDefault(key, "").trim();
      if (!value.isEmpty()) {
        return value;
      }
    }
    return null;
  }

  private long number(long absent, String... keys) throws IOException {
    for (String key : keys) {
      if (text(key) != null) {
        try {
          return Long.parseLong(text(key));
        } catch (NumberFormatException e) {
          throw new IOException(key + " must be a whole number, with nothing after it");
        }
      }
    }
    return absent;
  }

  String location() {
    return location;
  }

  DriverOptions driverOptions() {
    return driverOptions;
  }

  int maxConnections() {
    return maxActive > 0 ? (int) Math.min(maxActive, UNLIMITED_CONNECTIONS) : UNLIMITED_CONNECTIONS;
  }

  /** DBCP's endless wait is cut short: here it would also be the wait for a server that is down. */
  long maxWaitMillis() {
    return maxWait > 0 ? Math.max(maxWait, SHORTEST_WAIT_MILLIS) : DEFAULT_WAIT_MILLIS;
  }

  /** Null to have the driver ping. */
  String validationQuery() {
    return text("validationQuery");
  }

  /** What to run on each new connection. SET NAMES is left out: the driver speaks only utf8mb4. */
  List<String> initStatements() {
    List<String> statements = new ArrayList<>();
    if (text("defaultCatalog") != null) {
      statements.add("USE " + SqlQuoting.name(text("defaultCatalog")));
    }
    String script = text("connectionInitSqls", "initConnectionSqls");
    for (String sql : script == null ? new String[0] : script.split(";")) {
      if (!sql.matches("(?is)\\s*(SET\\s+(NAMES|CHARSET|CHARACTER\\s+SET)\\b.*)?")) {
        statements.add(sql.trim());
      }
    }
    return statements;
  }

  /** Null if the user has said that the statements are safe to repeat. */
  String retryTable() {
    return retryTable.equalsIgnoreCase("none") ? null : retryTable;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ConfigFile
        && location.equals(((ConfigFile) other).location)
        && values.equals(((ConfigFile) other).values);
  }

  @Override
  public int hashCode() {
    return location.hashCode();
  }
}
