package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.util.JdbcUrls;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The watermark of one shard: the highest value of its incremental column that is not in the
 * future. It is an epoch second for instants, and else one of {@link LocalTimes}.
 */
final class ShardWatermark {

  /** The watermark of a shard in which no row has a valid time. It is below all others. */
  static final long NONE = Long.MIN_VALUE;

  private static final long SECONDS_PER_DAY = 86_400;

  /** The lowest time that every server accepts in a literal. */
  private static final long MIN_TIME = LocalDate.of(1000, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  /** From UTC-12 to UTC+14. */
  private static final long MAX_OFFSET_DIFFERENCE_SECONDS = 26 * 3600;

  final ShardScan scan;

  /** Which rows the shard reads, and in which zone. It may contain secrets. */
  final String identity;

  final SourceDefinition definition;

  /** Only formats SQL; its connection may be closed. */
  private final WatermarkDialect dialect;

  private final SourceColumn column;
  private final String columnSql;
  private final boolean isStored;
  private final boolean usesEpochSeconds;
  private final Set<String> serverIds = new HashSet<>();
  private final String firstServerId;
  private long current = Long.MAX_VALUE;

  /**
   * Reads the watermark, which must precede the read of any row.
   *
   * @param isStored whether {@code column} is one of the table, rather than of the job's result
   */
  ShardWatermark(ShardScan scan, SourceDatabase database, SourceColumn column, boolean isStored)
      throws SQLException {
    this.scan = scan;
    this.column = column;
    this.isStored = isStored;
    dialect = database.getWatermarkDialect();
    columnSql = database.quote(column.name());
    usesEpochSeconds = column.holdsInstants() && dialect.supportsEpochSeconds();
    identity =
        Arrays.asList(
                scan.shard.endpoint.urls.stream()
                    .map(JdbcUrls::address)
                    .collect(Collectors.toList()),
                // Row-level security and views can show each login other rows.
                scan.shard.endpoint.credentials.user(),
                scan.lookUp(database).origin,
                scan.shard.table,
                scan.shard.query,
                database.zoneOffsets())
            .toString();
    definition = readDefinition(database);
    lowerToServer(database);
    firstServerId = serverIds.iterator().next();
    scan.setBeginListener(this::lowerToServer);
  }

  /** Two replicas have different fingerprints, so only the server of the first read can tell. */
  boolean isRedefined(SourceDatabase database) throws SQLException {
    return database.getWatermarkDialect().readServerId().equals(firstServerId)
        && !readDefinition(database).toString().equals(definition.toString());
  }

  private SourceDefinition readDefinition(SourceDatabase database) throws SQLException {
    CatalogEntry table = scan.lookUp(database);
    WatermarkDialect connected = database.getWatermarkDialect();
    if (table.isQuery()) {
      return connected.readQueryDefinition(scan.select("").sql);
    }
    return connected.readTableDefinition(
        QualifiedName.parse(table.sql, false, UnaryOperator.identity())
            .orElseThrow(IllegalStateException::new));
  }

  /** After a failover, or behind a load balancer, rows may come from a replica that lags. */
  private synchronized void lowerToServer(SourceDatabase database) throws SQLException {
    if (!serverIds.add(database.getWatermarkDialect().readServerId())) {
      return;
    }
    String maximum = "MAX(" + columnSql + ")";
    String value =
        database.query(
                "SELECT "
                    + (usesEpochSeconds
                        ? dialect.formatEpochSecond(maximum)
                        : dialect.formatLocalTime(maximum))
                    + scan.from(isStored, columnSql + " <= " + dialect.getCurrentTimestampSql()))
            .get(0)[0];
    long time = (usesEpochSeconds ? parseEpochSecond(value) : LocalTimes.parse(value)).orElse(NONE);
    current = Math.min(current, time < MIN_TIME ? NONE : time);
  }

  /** Empty for NULL and for -infinity. */
  private static OptionalLong parseEpochSecond(String value) {
    return value == null || !value.matches("-?\\d+")
        ? OptionalLong.empty()
        : OptionalLong.of(Long.parseLong(value));
  }

  synchronized long getCurrent() {
    return current;
  }

  /**
   * Makes the scan skip the rows that a run which ended at {@code watermark} has certainly read.
   *
   * @return the time from which the scan reads, for the log
   */
  String restrictScan(long watermark, long lookbackSeconds) {
    long lookback = Math.min(lookbackSeconds, watermark - MIN_TIME);
    long since;
    if (usesEpochSeconds) {
      since = watermark - lookback;
    } else if (column.holdsInstants()) {
      // The driver formats each value at an offset of its own.
      since = watermark - lookback - MAX_OFFSET_DIFFERENCE_SECONDS;
    } else {
      since = LocalTimes.subtractLookback(watermark, lookback);
      since -= column.hiveType().equals("date") ? Math.floorMod(since, SECONDS_PER_DAY) : 0;
    }
    String bound =
        usesEpochSeconds
            ? dialect.getLowerBound(watermark, lookback)
            : dialect.quoteLocalTime(LocalTimes.format(since));
    scan.restrict(
        columnSql + " >= " + bound + " OR " + dialect.getUnsetCondition(columnSql), isStored);
    return format(since);
  }

  String format(long time) {
    if (time == NONE) {
      return "no value";
    }
    return usesEpochSeconds
        ? Instant.ofEpochSecond(time).toString()
        : LocalTimes.format(time).replace(' ', 'T');
  }
}
