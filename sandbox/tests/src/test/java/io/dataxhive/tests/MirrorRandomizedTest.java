package io.dataxhive.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Mirrors a database and a sharded table run after run, with seeded events at the source, in the
 * job and in Hive. The system properties mirror.runs and mirror.seed select a longer or another
 * series, and mirror.server only one {@link SourceServer}.
 */
class MirrorRandomizedTest extends WithSources {

  private static final int RUN_COUNT = Integer.getInteger("mirror.runs", 4);
  private static final long SEED = Long.getLong("mirror.seed", 1);
  private static final int EVENTS_PER_RUN = 4;
  private static final ZoneId SERVER_ZONE = ZoneId.of(SourceServer.ZONE);
  private static final String COLUMNS = "id, code, qty, due, amount, owner, region";

  /** Full ACID, non-transactional with a key of two columns, insert-only, and one with no key. */
  private static final List<String> TABLES = List.of("orders", "items", "stock", "events");

  /** Both are mirrored into the table "parts". */
  private static final List<String> SHARDS = List.of("part_0", "part_1");

  /** In the order in which the events of one run are applied. */
  private enum Event {
    RESTORE,
    REPEATED_HOUR,
    LAGGING_SHARD,
    BACKFILL,
    ADDED_COLUMN,
    TYPE_CHANGE,
    CASCADE,
    BAD_ROW,
    FUTURE_ROW,
    /** It follows the other changes at the source, which its locks would block. */
    LATE_COMMIT,
    KILL,
    HIVE_INSERT,
    HIVE_UPDATE,
    HIVE_DELETE,
    HIVE_OVERWRITE,
    COMPACTION,
    TRUNCATE
  }

  private final List<Set<Event>> history = new ArrayList<>();
  private final Deque<Event> pendingEvents = new ArrayDeque<>();
  private final List<String> replicationBacklog = new ArrayList<>();
  private final Set<String> widenedTables = new HashSet<>();
  private Random random;
  private SourceDb shop;
  private Connection lateSession;

  /**
   * The time of the source's newest change. It starts early, as each repeated hour takes a year.
   */
  private Instant clock = Instant.parse("1990-01-01T20:00:00Z");

  private boolean isBeforeRepeatedHour;
  private String orderColumns = COLUMNS;
  private int nextId = 1000;
  private int compactionCount;

  /** The bad row, which keeps its earlier values for one run. */
  private int badId = -1;

  @ParameterizedTest
  @EnumSource(SourceServer.class)
  void tablesEqualSourceAfterEachRun(SourceServer server) throws Exception {
    assumeTrue(System.getProperty("mirror.server", server.name()).equals(server.name()));
    random = new Random(new SplittableRandom(SEED * 3 + server.ordinal()).nextLong());
    shop = source(server);
    int resumedCount = 0;
    try (Connection second = shop.server().connect(shop.name())) {
      lateSession = second;
      shop.useUtc(shop.session());
      shop.useUtc(lateSession);
      lateSession.setAutoCommit(false);
      createTables();
      for (int run = 0; run < RUN_COUNT; run++) {
        if (run > 0) {
          applyChanges();
        }
        String log = newDatabaseJob().succeeds() + newShardJob().succeeds();
        resumedCount += log.split("rows that have changed since", -1).length - 1;
        for (String table : TABLES) {
          assertEqualToSource(table, table, log);
        }
        assertEqualToSource(
            "parts", "(SELECT * FROM part_0 UNION ALL SELECT * FROM part_1) shards", log);
      }
    }
    System.out.printf(
        "%s: %d runs, %d incremental loads, events %s%n", server, RUN_COUNT, resumedCount, history);
    assertThat(resumedCount).as("incremental loads").isGreaterThanOrEqualTo(RUN_COUNT);
  }

  private void assertEqualToSource(String table, String from, String log) throws Exception {
    boolean isOrders = table.equals("orders");
    String query = "SELECT %s FROM %s" + (isOrders ? " WHERE id <> " + badId : "");
    String columns = isOrders ? orderColumns : COLUMNS;
    assertThat(queryHive(query, columns, ods + "." + table))
        .as("%s after %s%n%s", table, history, log)
        .isEqualTo(shop.lines(query.formatted(columns, from)));
  }

  /**
   * If Hive's cleaner deletes a compacted delta while AcidUtils lists its partition, FetchOperator
   * logs a warning and returns no rows of that partition. Only such a query is repeated.
   */
  private static List<String> queryHive(String format, Object... arguments) throws IOException {
    long warningCount = countSkippedPathWarnings();
    List<String> rows = sql(format, arguments);
    return countSkippedPathWarnings() == warningCount ? rows : sql(format, arguments);
  }

  private static long countSkippedPathWarnings() throws IOException {
    try (Stream<String> lines = Files.lines(hive.folder().resolve("server.log"), ISO_8859_1)) {
      return lines.filter(line -> line.contains("FetchOperator - Input path")).count();
    }
  }

  private void createTables() throws SQLException {
    shop.run(
        "CREATE TABLE owners (id int PRIMARY KEY)",
        "INSERT INTO owners SELECT n FROM " + shop.numbers(100));
    for (String table : Stream.concat(TABLES.stream(), SHARDS.stream()).toList()) {
      shop.run(
          """
          CREATE TABLE %s (id int, code varchar(9), qty int, due date, amount int, owner int,
            region varchar(5), updated %s NULL, %s
            FOREIGN KEY (owner) REFERENCES owners (id) ON UPDATE CASCADE ON DELETE SET NULL)\
          """
              .formatted(
                  table,
                  hasLocalTimes(table) ? shop.getLocalTimeType() : shop.getInstantType(),
                  switch (table) {
                    case "events" -> "";
                    case "items" -> "PRIMARY KEY (code, id),";
                    default -> "PRIMARY KEY (id),";
                  }),
          """
          INSERT INTO %s SELECT n + %d, concat('é', CHR(39), n %% 7), 0, DATE '2026-01-01', n,
            n %% 100, concat('r', n %% 3), %s FROM %s\
          """
              .formatted(
                  table,
                  table.equals("part_1") ? 500 : 0,
                  formatTime(table, clock.minus(Duration.ofDays(9))),
                  shop.numbers(200))
              .replace("CHR(39)", shop.isMysql() ? "CHAR(39 USING utf8mb4)" : "CHR(39)"),
          "UPDATE %s SET updated = %s WHERE id %% 500 = 0"
              .formatted(table, formatTime(table, clock)));
    }
    for (String table : TABLES) {
      shop.run("CREATE TABLE backup_%s AS SELECT * FROM %1$s".formatted(table));
    }
    sql("CREATE DATABASE %s", ods);
    String columns =
        "(id int, code string, qty int, due date, amount bigint, owner int, updated timestamp)"
            + " PARTITIONED BY (region string)";
    sql("CREATE TABLE %s.orders %s %s", ods, columns, ACID);
    sql("CREATE EXTERNAL TABLE %s.items %s STORED AS PARQUET", ods, columns);
    sql("CREATE TABLE %s.stock %s %s", ods, columns, Kind.INSERT_ONLY.storage);
  }

  private static boolean hasLocalTimes(String table) {
    return table.equals("items");
  }

  private static String formatTime(String table, Instant time) {
    return "TIMESTAMP '%1$tF %1$tT'"
        .formatted(time.atZone(hasLocalTimes(table) ? SERVER_ZONE : ZoneOffset.UTC));
  }

  private Job newDatabaseJob() {
    return hivewriter(ods + ".*", "mirror")
        .with("createTable", true)
        .allowBadRows(10)
        .channels(2)
        .reader(
            "jdbcreader",
            shop.reader(
                "tables", "*",
                "excludeTables", "owners, part_*, backup_*",
                "incrementalColumn", "updated"));
  }

  private Job newShardJob() {
    return hivewriter(ods + ".parts", "mirror")
        .with("createTable", true)
        .with("primaryKey", "id")
        .reader("jdbcreader", shop.reader("table", SHARDS, "incrementalColumn", "updated"));
  }

  private void applyChanges() throws Exception {
    lateSession.commit();
    // The repair leaves the row's time as it is.
    shop.run("UPDATE orders SET due = DATE '2026-02-02' WHERE id = " + badId);
    badId = -1;
    Set<Event> events = drawEvents();
    boolean isRestore = events.contains(Event.RESTORE);
    for (String table : TABLES) {
      if (isRestore) {
        restoreBackup(table);
      }
      shop.run(
          "DELETE FROM backup_" + table,
          "INSERT INTO backup_%s SELECT %s, updated FROM %1$s".formatted(table, COLUMNS));
    }
    Instant updateTime = advanceClock(events.contains(Event.REPEATED_HOUR));
    for (String table : TABLES) {
      // Without new changes, a restore lowers the highest time. With them, it does not.
      if (!isRestore || random.nextBoolean()) {
        shop.run(generateChanges(table, updateTime));
      }
    }
    shop.run(generateChanges(SHARDS.getFirst(), updateTime));
    Collections.addAll(replicationBacklog, generateChanges(SHARDS.getLast(), updateTime));
    if (!events.contains(Event.LAGGING_SHARD)) {
      shop.run(replicationBacklog.toArray(String[]::new));
      replicationBacklog.clear();
    }
    for (Event event : events) {
      applyEvent(event);
    }
  }

  private Set<Event> drawEvents() {
    Set<Event> events = EnumSet.noneOf(Event.class);
    while (events.size() < EVENTS_PER_RUN) {
      if (pendingEvents.isEmpty()) {
        List<Event> all = new ArrayList<>(List.of(Event.values()));
        Collections.shuffle(all, random);
        pendingEvents.addAll(all);
      }
      events.add(pendingEvents.pop());
    }
    history.add(events);
    return events;
  }

  /** Returns the table to its state before the previous run's changes. */
  private void restoreBackup(String table) throws SQLException {
    shop.run(
        (random.nextBoolean() ? "TRUNCATE TABLE " : "DELETE FROM ") + table,
        "INSERT INTO %s (%s, updated) SELECT %s, updated FROM backup_%1$s b"
            .formatted(
                table,
                COLUMNS,
                COLUMNS.replace("owner", "(SELECT o.id FROM owners o WHERE o.id = b.owner)")));
  }

  /** A repeated hour takes two runs: one before the clocks go back, and one after. */
  private Instant advanceClock(boolean startsRepeatedHour) {
    if (isBeforeRepeatedHour) {
      isBeforeRepeatedHour = false;
      clock = clock.plus(Duration.ofMinutes(15));
      return clock;
    }
    ZoneOffsetTransition next = SERVER_ZONE.getRules().nextTransition(clock.plusSeconds(86_400));
    next = next.isOverlap() ? next : SERVER_ZONE.getRules().nextTransition(next.getInstant());
    isBeforeRepeatedHour =
        startsRepeatedHour && next.getInstant().isBefore(Instant.now().minus(Duration.ofDays(365)));
    clock =
        isBeforeRepeatedHour
            ? next.getInstant().minus(Duration.ofMinutes(10))
            : clock.plus(Duration.ofDays(1));
    return clock.minus(Duration.ofHours(3));
  }

  private String[] generateChanges(String table, Instant updateTime) {
    return new String[] {
      "UPDATE %s SET qty = qty + 1, region = 'r%d', updated = %s WHERE id %% 19 = %d"
          .formatted(table, random.nextInt(4), formatTime(table, updateTime), random.nextInt(19)),
      "DELETE FROM %s WHERE id %% 197 = %d".formatted(table, random.nextInt(197)),
      generateInsert(table, clock)
    };
  }

  private String generateInsert(String table, Instant time) {
    return "INSERT INTO %s (id, code, qty, updated, region) VALUES (%d, 'new\\\\', 1, %s, 'r1')"
        .formatted(table, nextId++, formatTime(table, time));
  }

  private void applyEvent(Event event) throws Exception {
    String orders = ods + ".orders";
    int remainder = random.nextInt(23);
    switch (event) {
      case RESTORE, REPEATED_HOUR, LAGGING_SHARD -> {
        // These three shape the run's ordinary changes.
      }
      case BACKFILL, FUTURE_ROW -> {
        Duration years = Duration.ofDays(1000);
        Instant time = event == Event.BACKFILL ? clock.minus(years) : Instant.now().plus(years);
        for (String table : TABLES) {
          shop.run(generateInsert(table, time));
        }
      }
      case ADDED_COLUMN -> {
        String name = "c" + nextId++;
        shop.run("ALTER TABLE orders ADD " + name + " int DEFAULT " + remainder);
        orderColumns += ", " + name;
      }
      case TYPE_CHANGE -> changeType(TABLES.get(random.nextInt(3)));
      case CASCADE ->
          shop.run(
              "UPDATE owners SET id = id + 2300 WHERE id %% 23 = %d ".formatted(remainder),
              "DELETE FROM owners WHERE id % 100 = " + random.nextInt(100));
      case LATE_COMMIT -> {
        for (String table : TABLES) {
          Sql.execute(
              lateSession,
              "UPDATE %s SET qty = qty + 100, updated = %s WHERE id = %d"
                  .formatted(
                      table,
                      formatTime(table, clock.minus(Duration.ofMinutes(8))),
                      100 + remainder));
        }
      }
      case BAD_ROW -> {
        badId = 50 + remainder;
        shop.run(
            shop.isMysql() ? "SET sql_mode = ''" : "SELECT 1",
            "UPDATE orders SET qty = -1, due = '%s', updated = %s WHERE id = %d"
                .formatted(
                    shop.isMysql() ? "2027-00-00" : "infinity",
                    formatTime("orders", clock.minus(Duration.ofHours(5))),
                    badId));
      }
      case KILL -> killJob();
      case HIVE_INSERT -> {
        for (String table : List.of("orders", "stock")) {
          sql(
              "INSERT INTO %s.%s PARTITION (region='r0') (id, code) VALUES (%d, 'stray')",
              ods, table, -5 - nextId++);
        }
      }
      case HIVE_UPDATE -> sql("UPDATE %s SET qty = -7 WHERE id %% 23 = %d", orders, remainder);
      case HIVE_DELETE -> sql("DELETE FROM %s WHERE id %% 23 = %d", orders, remainder);
      case HIVE_OVERWRITE ->
          sql(
              "INSERT OVERWRITE TABLE %s.items PARTITION (region='r1') SELECT id, code, -9, due,"
                  + " amount, owner, updated FROM %1$s.items WHERE region = 'r1'",
              ods);
      case COMPACTION -> {
        // Each partition in turn, as Hive's read time grows with the square of its delta count.
        List<String> partitions = sql("SHOW PARTITIONS %s", orders);
        sql(
            "ALTER TABLE %s PARTITION (%s') COMPACT '%s'",
            orders,
            partitions.get(compactionCount++ % partitions.size()).replace("=", "='"),
            random.nextBoolean() ? "major" : "minor");
        awaitNoCompaction("orders", "initiated|working");
      }
      default -> sql("TRUNCATE TABLE %s PARTITION (region='r2')", orders);
    }
  }

  /** A migration that changes every value of a column, and no row's time. */
  private void changeType(String table) throws SQLException {
    String type = widenedTables.remove(table) || !widenedTables.add(table) ? "int" : "bigint";
    String value = "(amount * 7 + 1) % 1000";
    if (shop.isMysql()) {
      shop.run(
          "ALTER TABLE %s MODIFY amount %s".formatted(table, type),
          "UPDATE %s SET amount = %s".formatted(table, value));
    } else {
      shop.run("ALTER TABLE %s ALTER amount TYPE %s USING %s".formatted(table, type, value));
    }
    shop.run("UPDATE backup_%s SET amount = %s".formatted(table, value));
  }

  /** Each of the four tables takes at least one rename. */
  private void killJob() throws Exception {
    Run run =
        newDatabaseJob()
            .faultyDisk(
                random.nextBoolean() ? "faulty.halt.at.rename" : "faulty.halt.after.rename",
                1 + random.nextInt(TABLES.size()))
            .start();
    assertThat(run.exitCode()).as("exit code after%n%s", run.log()).isNotZero();
    assertThat(run.log()).doesNotContain("Tables of this job");
    // Its locks would block Hive's statements until they time out.
    eventually(
        "the killed job's transactions end",
        () ->
            sql("SHOW LOCKS").stream()
                .noneMatch(lock -> lock.contains(ods + "|") && lock.contains("datax-hive ")));
  }
}
