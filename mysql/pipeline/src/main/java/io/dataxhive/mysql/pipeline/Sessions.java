package io.dataxhive.mysql.pipeline;

import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.JdbcSession;
import java.sql.DriverManager;

/** Connects to a pipeline's two servers. The advice says where the address and login came from. */
final class Sessions {
  private Sessions() {}

  static JdbcSession hive(String url, Credentials login, String advice) {
    return open("HiveServer2", url, login, advice);
  }

  /** Takes the URL of the DataX job, which is written for MySQL's driver and not MariaDB's. */
  static JdbcSession mysql(String url, Credentials login, String advice) {
    return open("MySQL", url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), login, advice);
  }

  private static JdbcSession open(String server, String url, Credentials login, String advice) {
    return new JdbcSession(server, url, login, DriverManager::getConnection, reason -> advice);
  }
}
