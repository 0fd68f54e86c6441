package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.ValueSink;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rejects an instant in a key that has the same local date-time as an earlier instant, as those of
 * the hour after summer time ends have. The target table could not tell the two keys apart.
 */
final class RepeatedHourCheck {

  /** All amounts by which the zones in use set their clocks back. */
  private static final int[] SHIFT_SECONDS = {1800, 3600, 7200};

  private final ShardScan scan;
  private final SourceDatabase database;
  private final String column;
  private final List<String> key;

  /** {@code column} is the column of instants among the result's columns {@code key}. */
  RepeatedHourCheck(ShardScan scan, SourceDatabase database, String column, List<String> key) {
    this.key = key;
    this.scan = scan;
    this.database = database;
    this.column = column;
  }

  /** Checks the rows that the job reads. */
  void run() throws SQLException {
    Optional<String> repeatedTime =
        database.options.zone == null ? findInServerZone() : findInJobZone(database.options.zone);
    if (repeatedTime.isPresent() && !hasGeneratedId()) {
      throw LoadException.badJob(
          "The key column \"%s\" of %s contains %s, in an hour that occurs twice in the job's zone,"
              + " so two source keys could become one. Set \"timeZone\": \"UTC\", and load into a"
              + " new table.",
          column, scan.shard, repeatedTime.get());
    }
  }

  /** Whether another key column identifies each row, as in a partitioned table's (id, time). */
  private boolean hasGeneratedId() throws SQLException {
    if (!scan.listsNames()) {
      return false;
    }
    String from = " FROM " + scan.lookUp(database).sql;
    for (String name : key) {
      String id = database.quote(name);
      try (Statement statement = database.connection.createStatement();
          ResultSet result = statement.executeQuery("SELECT " + id + from + " WHERE 1 = 0")) {
        // An INSERT can still repeat a generated value.
        if (result.getMetaData().isAutoIncrement(1)
            && database
                .query("SELECT COUNT(*) - COUNT(DISTINCT " + id + ")" + from)
                .get(0)[0]
                .equals("0")) {
          return true;
        }
      }
    }
    return false;
  }

  /** Only the server knows the rules of its zone. */
  private Optional<String> findInServerZone() throws SQLException {
    WatermarkDialect dialect = database.getWatermarkDialect();
    String sql = database.quote(column);
    boolean isStored = scan.listsNames() && scan.lookUp(database).isBaseTable;
    String isRepeated =
        IntStream.of(SHIFT_SECONDS)
            .mapToObj(shift -> dialect.getRepeatedTimeCondition(sql, shift, isStored))
            .collect(Collectors.joining(" OR "));
    return Optional.ofNullable(
        dialect.queryValue(
            "SELECT "
                + dialect.formatLocalTime("MIN(" + sql + ")")
                + scan.fromRestricted(isRepeated)));
  }

  private Optional<String> findInJobZone(ShownZone zone) throws SQLException {
    AtomicReference<String> found = new AtomicReference<>();
    // Only putInstant matters among the methods of the sink.
    ValueSink instants =
        (ValueSink)
            Proxy.newProxyInstance(
                ValueSink.class.getClassLoader(),
                new Class<?>[] {ValueSink.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("putInstant")
                      && isRepeated(zone, (Long) arguments[2])) {
                    found.compareAndSet(null, LocalTimes.format((Long) arguments[0]));
                  }
                  return null;
                });
    database.read(
        scan.selectColumns(database.quote(column), scan.fromRestricted("")),
        names -> row -> row.put(0, instants));
    return Optional.ofNullable(found.get());
  }

  private static boolean isRepeated(ShownZone zone, long epochSecond) {
    int offset = zone.offsetAt(epochSecond);
    return IntStream.of(SHIFT_SECONDS)
        .anyMatch(shift -> zone.offsetAt(epochSecond - shift) - shift == offset);
  }
}
