package io.dataxhive.mysql.udf;

import io.dataxhive.api.util.JdbcUrls;
import java.io.IOException;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mariadb.jdbc.Configuration;

/** A URL and options written for Connector/J, turned into those of MariaDB's driver. */
final class DriverOptions {
  static final String SSL_MODE = "sslMode";

  private static final Pattern URL =
      Pattern.compile(
          "(?i)jdbc:(?:mysql|mariadb):(?<mode>\\w+:)?//"
              + "(?:(?<user>[^:@/?]*)(?::(?<password>[^/?]*))?@)?"
              + "(?<address>[^?@]*)(?:\\?(?<options>.*))?");

  /** Each of these would change values or update counts, or break the transactions. */
  private static final String[] IGNORED = {
    "autocommit",
    "pool",
    "rewriteBatchedStatements",
    "transactionReplay",
    "useBulkStmts",
    "useServerPrepStmts"
  };

  private final String url;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** As with DBCP, the given options count for more than those in the URL. */
  DriverOptions(String jdbcUrl, Map<String, String> given) throws IOException {
    Matcher parts = URL.matcher(jdbcUrl);
    if (!parts.matches()) {
      throw new IOException("url must have the form jdbc:mysql://HOST:PORT/DATABASE?OPTIONS");
    }
    String mode = parts.group("mode");
    url = "jdbc:mariadb:" + (mode == null ? "" : mode) + "//" + parts.group("address");
    for (String key : Arrays.asList("user", "password")) {
      if (parts.group(key) != null) {
        options.put(key, decode(parts.group(key)));
      }
    }
    pairs(parts.group("options"), "&(amp;)?")
        .forEach((key, value) -> options.put(key, decode(value)));
    options.putAll(given);
    translate();
    try {
      Configuration.parse(url, properties());
    } catch (SQLException | RuntimeException e) {
      throw new IOException(
          "url is not valid: " + JdbcUrls.maskFromFirstSecret(String.valueOf(e.getMessage())));
    }
  }

  /** Splits a list of key=value, which may be null. */
  static Map<String, String> pairs(String list, String separator) {
    Map<String, String> pairs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String pair : list == null ? new String[0] : list.split(separator)) {
      String[] sides = pair.split("=", 2);
      pairs.put(sides[0].trim(), sides.length == 2 ? sides[1].trim() : "");
    }
    return pairs;
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value.replace("+", "%2B"), "UTF-8");
    } catch (IOException | IllegalArgumentException notEncoded) {
      return value;
    }
  }

  private void translate() {
    options.replaceAll(
        (key, value) ->
            key.matches("(?i)user|database|.*password") || !value.matches("(?i)yes|no")
                ? value
                : Boolean.toString(value.equalsIgnoreCase("yes")));
    Arrays.stream(IGNORED).forEach(options::remove);
    options.put("useBulkStmtsForInserts", "false");
    // A server must not be able to ask for the files of a Hive node.
    options.put("allowLocalInfile", "false");
    // The connection is always utf8mb4.
    if (!options.getOrDefault("connectionCollation", "").matches("(?i)utf8mb4_.*")) {
      options.remove("connectionCollation");
    }

    String useSsl = options.remove("useSSL");
    if (!options.containsKey(SSL_MODE)) {
      if (useSsl != null && useSsl.matches("(?i)false|0")) {
        options.put(SSL_MODE, "disable");
      } else if (isTrue("verifyServerCertificate")) {
        options.put(SSL_MODE, "verify-ca");
      } else if (useSsl != null || isTrue("requireSSL")) {
        options.put(SSL_MODE, "trust");
      }
    }
    options.computeIfPresent(
        SSL_MODE, (key, mode) -> mode.toLowerCase(Locale.ROOT).equals("preferred") ? null : mode);
  }

  private boolean isTrue(String key) {
    return Boolean.parseBoolean(options.get(key));
  }

  /** The URL without options or credentials. */
  String url() {
    return url;
  }

  Properties properties() {
    Properties properties = new Properties();
    properties.putAll(options);
    return properties;
  }

  boolean prefersTls() {
    return !options.containsKey(SSL_MODE);
  }

  boolean passwordEndsInSpace() {
    return options.getOrDefault("password", "").matches("(?s).*\\s");
  }
}
