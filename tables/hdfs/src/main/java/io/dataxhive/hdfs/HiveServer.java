package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.JdbcSession;
import io.dataxhive.api.util.JdbcUrls;
import io.dataxhive.formats.hadoop.Cluster;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The job's session with HiveServer2: opened from the job's options, as the job's user. */
final class HiveServer implements AutoCloseable {
  static final List<String> KEYS =
      Arrays.asList("jdbcUrl", "username", "password", "passwordFile", "jdbcDriverDir");

  private static final Logger LOG = LoggerFactory.getLogger(HiveServer.class);
  private static final Pattern CREDENTIAL = Pattern.compile("(?i);(user|password)=([^;?#]*)");

  private final Cluster cluster;
  private final Driver driver;
  private final String url;
  private final Credentials credentials;
  private JdbcSession session;

  HiveServer(Options options, Cluster cluster) {
    this.cluster = cluster;
    String given = String.valueOf(options.list("jdbcUrl").stream().findFirst().orElse(null)).trim();
    if (!given.matches(JdbcUrls.HIVE_SERVER2)) {
      throw LoadException.badJob(
          "The key \"jdbcUrl\" is not a HiveServer2 address. Write it as"
              + " jdbc:hive2://host:10000/default.");
    }
    // The driver logs its URL, so the credentials are taken out of it.
    Map<String, String> inUrl = new HashMap<>();
    for (Matcher credential = CREDENTIAL.matcher(given); credential.find(); ) {
      inUrl.put(credential.group(1).toLowerCase(Locale.ROOT), credential.group(2));
    }
    url = CREDENTIAL.matcher(given).replaceAll("");
    credentials =
        new Credentials(
            options.text("username", inUrl.getOrDefault("user", cluster.userName())),
            options.password().orElse(inUrl.getOrDefault("password", "")));
    driver = JdbcDriver.load(options);
    connect();
  }

  private void connect() {
    session = new JdbcSession("HiveServer2", url, credentials, this::open, HiveServer::advice);
  }

  private Connection open(String address, Properties login) throws Exception {
    Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
    return cluster.asUser(() -> driver.connect(address, login));
  }

  private static String advice(String reason) {
    if (reason.contains("client_protocol")) {
      return "The server is older than the bundled driver: put the cluster's own driver in a"
          + " folder, and name that in \"jdbcDriverDir\".";
    }
    String check = "Check \"jdbcUrl\", \"username\" and \"password\".";
    return LoadException.asksForKerberos(reason)
        ? LoadException.KERBEROS_HINT + " " + check
        : check;
  }

  /** A session that lay idle while the rows were written may have been closed. */
  void reconnectIfLost() {
    try {
      query("SELECT current_database()");
    } catch (SQLException lost) {
      LOG.info("Connecting to HiveServer2 again");
      close();
      connect();
    }
  }

  /** Whether the server's major version is one of those given, as in "[23]". */
  boolean isVersion(String majorVersions) {
    return session
        .call(
            "read HiveServer2's version",
            connection -> connection.getMetaData().getDatabaseProductVersion())
        .matches(majorVersions + "\\..*");
  }

  List<String[]> query(String sql) throws SQLException {
    return session.query(sql);
  }

  List<String[]> run(String action, String sql) {
    return session.run(action, sql);
  }

  LoadException failure(String action, SQLException cause) {
    return session.failure(action, cause);
  }

  String explain(Throwable failure) {
    return session.explain(failure);
  }

  /** Goes by the name, as the driver may have Thrift classes of its own. */
  static boolean isLostConnection(Throwable failure) {
    return failure != null
        && (failure.getClass().getSimpleName().equals("TTransportException")
            || isLostConnection(failure.getCause()));
  }

  /** Whether Hive began to run the statement, and so aborted any transaction of it. */
  static boolean isFailedTask(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("Execution Error");
  }

  /** Whether Hive refused the statement before it began to run it, by the codes of its ErrorMsg. */
  static boolean isRefusal(SQLException failure) {
    int code = failure.getErrorCode();
    boolean unauthorizedOrLocked = code == 403 || code == 10;
    return !isFailedTask(failure)
        && (code >= 10_000 && code < 20_000 || code == 40_000 || unauthorizedOrLocked);
  }

  @Override
  public void close() {
    session.close();
  }
}
