package io.dataxhive.jdbc;

import io.dataxhive.api.options.Options;
import io.dataxhive.api.source.Source;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableListing;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The database of a jdbcreader block. It opens one connection for each concurrent call. */
public final class JdbcSource implements Source {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcSource.class);

  private final SourceOptions options;
  private final Optional<String> timeZoneOption;
  private final ChannelPool pool;

  public JdbcSource(Options reader, Options writer) {
    options = parseOptions(reader, writer);
    timeZoneOption = Optional.ofNullable(reader.text("timeZone", null));
    pool = new ChannelPool(options);
  }

  /** Parses a jdbcreader block, and logs a warning for each option that is unknown or unsafe. */
  public static SourceOptions parseOptions(Options reader, Options writer) {
    SourceOptions options = new SourceOptions(reader, writer);
    SourceOptions.warnings(reader).forEach(LOG::warn);
    if (options.hasSecretInUrl()) {
      LOG.warn("The reader's \"jdbcUrl\" holds a secret, which DataX prints in its log");
    }
    return options;
  }

  @Override
  public boolean hasTablePatterns() {
    return options.hasTablePatterns();
  }

  @Override
  public SourceTable getTable() {
    return new JdbcTable(options, options.shards(), pool);
  }

  @Override
  public TableListing listTables() {
    return options.listTables(pool);
  }

  @Override
  public Optional<String> getTimeZoneOption() {
    return timeZoneOption;
  }

  @Override
  public Optional<String> getIncrementalColumn() {
    return Optional.ofNullable(options.incrementalColumn);
  }

  @Override
  public String formatOffset(String offset) {
    return IncrementalQuery.formatOffset(offset);
  }

  @Override
  public void closeIdleConnections() {
    pool.closeIdleChannels();
  }

  @Override
  public void close() {
    pool.close();
  }
}
