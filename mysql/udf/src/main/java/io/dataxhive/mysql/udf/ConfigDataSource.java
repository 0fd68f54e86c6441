package io.dataxhive.mysql.udf;

import io.dataxhive.api.util.JdbcUrls;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;
import org.mariadb.jdbc.MariaDbDataSource;

/** Opens connections for the pool, which thus never holds a password that it could log. */
final class ConfigDataSource extends MariaDbDataSource {
  private static final String ACCESS_DENIED = "28000";

  private final ConfigFile config;
  private final boolean bulk;
  private final DriverOptions options;

  ConfigDataSource(ConfigFile config, boolean bulk) {
    this.bulk = bulk;
    this.config = config;
    options = config.driverOptions();
  }

  @Override
  public Connection getConnection() throws SQLException {
    try {
      return runInitStatements(connect());
    } catch (SQLException | RuntimeException e) {
      // The cause is left out, because its message may hold the password.
      String message = JdbcUrls.maskFromFirstSecret(String.valueOf(e.getMessage()));
      if (options.passwordEndsInSpace()) {
        message += ". The password ends in a space, which counts as part of it";
      }
      throw new SQLException(message);
    }
  }

  /** Like Connector/J, this uses TLS where the server offers it. The driver has no such mode. */
  private Connection connect() throws SQLException {
    if (options.prefersTls()) {
      Properties withTls = properties();
      withTls.setProperty(DriverOptions.SSL_MODE, "trust");
      try {
        return Driver.connect(Configuration.parse(options.url(), withTls));
      } catch (SQLException e) {
        if (ACCESS_DENIED.equals(e.getSQLState())) {
          throw e;
        }
      }
    }
    return Driver.connect(Configuration.parse(options.url(), properties()));
  }

  private Properties properties() {
    Properties properties = options.properties();
    properties.setProperty("useBulkStmts", Boolean.toString(bulk));
    return properties;
  }

  private Connection runInitStatements(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : config.initStatements()) {
        statement.execute(sql);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** The pool passes maxWait, which may be endless. The URL's connectTimeout applies instead. */
  @Override
  public void setLoginTimeout(int seconds) {}
}
