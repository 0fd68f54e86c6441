package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Credentials;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One source database: its alternative URLs and its login. A job uses one URL throughout. */
final class SourceEndpoint {
  private static final Logger LOG = LoggerFactory.getLogger(SourceEndpoint.class);

  final List<String> urls;
  final Credentials credentials;

  /** Null until a server has accepted the login and passed {@link ReplicaCheck}. */
  private String selectedUrl;

  SourceEndpoint(List<String> urls, Credentials credentials) {
    this.urls = urls;
    this.credentials = credentials;
  }

  SourceDatabase connect(SourceOptions options) {
    String url;
    synchronized (this) {
      if (selectedUrl == null) {
        return selectServer(options);
      }
      url = selectedUrl;
    }
    return open(options, url, false);
  }

  private SourceDatabase selectServer(SourceOptions options) {
    for (int i = 0; ; i++) {
      try {
        SourceDatabase database = open(options, urls.get(i), true);
        selectedUrl = urls.get(i);
        return database;
      } catch (LoadException e) {
        if (i == urls.size() - 1) {
          throw e;
        }
        LOG.warn("Trying the next \"jdbcUrl\". {}", e.getMessage());
      }
    }
  }

  private SourceDatabase open(SourceOptions options, String url, boolean checksReplica) {
    SourceDatabase database = createDatabase(options, url);
    try {
      database.setUp();
      if (checksReplica) {
        ReplicaCheck.requireCurrent(database, url);
      }
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private SourceDatabase createDatabase(SourceOptions options, String url) {
    boolean isMysql = MysqlUrl.accepts(url);
    if (options.driverDir != null) {
      return isMysql
          ? new PlainMysqlDatabase(options, url, credentials)
          : new PlainDatabase(options, url, credentials);
    }
    return isMysql
        ? new MysqlDatabase(options, MysqlUrl.translate(url, options.driverVersion), credentials)
        : new PostgresDatabase(options, url, credentials);
  }
}
