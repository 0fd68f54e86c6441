package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;

/** One channel's connection to the source. It connects when it must, and never holds two. */
public final class SourceChannel implements AutoCloseable {
  private final SourceOptions options;
  private SourceEndpoint connectedEndpoint;
  private SourceDatabase database;

  public SourceChannel(SourceOptions options) {
    this.options = options;
  }

  static void requireUsable(String url, boolean hasOwnDriver) {
    if (url.matches("(?is).*[?&;]password=.*")
        || url.matches("[^?;]*//[^/?;]*:[^/?;]*@.*")
        || url.matches("jdbc:oracle:\\w+:[^@]+/[^@]+@.*")) {
      throw LoadException.badJob(
          "The reader's \"jdbcUrl\" holds a password, which DataX prints in its log. Move it to"
              + " \"password\" or \"passwordFile\".");
    }
    if (hasOwnDriver || url.startsWith(PostgresDatabase.SCHEME)) {
      return;
    }
    if (!MysqlUrl.accepts(url)) {
      throw LoadException.badJob(
          "No bundled driver takes the reader's \"jdbcUrl\". Write it as"
              + " jdbc:mysql://host:3306/shop or jdbc:postgresql://host:5432/shop, or put your"
              + " database's driver in a folder and name that in \"jdbcDriverDir\".");
    }
    MysqlUrl.translate(url, "");
  }

  /** The server may have closed a connection that lay idle while Hive's lock was awaited. */
  SourceDatabase connect(SourceEndpoint endpoint) {
    if (database == null || endpoint != connectedEndpoint || !database.isAlive()) {
      close();
      database = endpoint.connect(options);
      connectedEndpoint = endpoint;
    }
    return database;
  }

  /** Drops a connection that may be in the middle of a result. */
  void abort() {
    if (database != null) {
      database.abort();
      database = null;
    }
  }

  @Override
  public void close() {
    if (database != null) {
      database.close();
      database = null;
    }
  }
}
