package io.dataxhive.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.api.source.IncrementalScan;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.SourceSchema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Narrows a scan to the rows that have changed since an earlier run.
 *
 * <p>A run's offset is text that the table stores. It has a digest of the job's options, a digest
 * of the source's definitions, and the watermark of each shard, separated by dots.
 */
final class IncrementalQuery implements IncrementalScan {

  private static final int DIGEST_COUNT = 2;
  private static final int RADIX = Character.MAX_RADIX;

  private final SourceOptions options;
  private final SourceSchema schema;
  private final Function<int[], KeyScan> keyScanFactory;
  private final ChannelPool pool;
  private final List<ShardWatermark> shards = new ArrayList<>();

  /** The watermarks from which this run reads; null if it reads all rows. */
  private long[] start;

  private IncrementalQuery(
      SourceOptions options,
      SourceSchema schema,
      Function<int[], KeyScan> keyScanFactory,
      ChannelPool pool) {
    this.keyScanFactory = keyScanFactory;
    this.pool = pool;
    this.options = options;
    this.schema = schema;
  }

  /** Reads the current watermarks. Empty for one of many tables that has no such time column. */
  static Optional<IncrementalScan> plan(
      SourceOptions options,
      List<ShardScan> shards,
      SourceSchema schema,
      Function<int[], KeyScan> keyScanFactory,
      ChannelPool pool) {
    IncrementalQuery query = new IncrementalQuery(options, schema, keyScanFactory, pool);
    return pool.callWithChannel(channel -> query.addShards(shards, channel))
        ? Optional.of(query)
        : Optional.empty();
  }

  private boolean addShards(List<ShardScan> scans, SourceChannel channel) {
    for (ShardScan scan : scans) {
      SourceDatabase database = channel.connect(scan.shard.endpoint);
      if (!database.fetch(
          "read the latest change in " + scan.shard, unused -> addShard(scan, database))) {
        return false;
      }
    }
    return true;
  }

  private boolean addShard(ShardScan scan, SourceDatabase database) throws SQLException {
    // The table's own column comes first, as it may have an index and need not be selected.
    Optional<SourceColumn> stored = findStoredColumn(scan.lookUp(database), database);
    Optional<SourceColumn> column =
        stored.isPresent()
            ? stored
            : schema.columns().stream().filter(each -> isIncremental(each.name())).findFirst();
    if (column.filter(found -> found.hiveType().matches("timestamp|date")).isPresent()) {
      shards.add(new ShardWatermark(scan, database, column.get(), stored.isPresent()));
      return true;
    }
    if (options.hasTablePatterns()) {
      return false;
    }
    throw LoadException.badJob(
        "The option \"incrementalColumn\" names \"%s\", but %s has no such column of dates or"
            + " times. %s",
        options.incrementalColumn,
        scan.shard,
        column.isPresent()
            ? "Name one that contains the time of each row's last change."
            : Spelling.suggest(options.incrementalColumn, schema.names()));
  }

  private Optional<SourceColumn> findStoredColumn(CatalogEntry table, SourceDatabase database)
      throws SQLException {
    for (String name : table.columnComments.keySet()) {
      if (isIncremental(name)) {
        return database.describe("SELECT " + database.quote(name) + " FROM " + table.sql).stream()
            .findFirst();
      }
    }
    return Optional.empty();
  }

  @Override
  public String getColumnName() {
    return options.incrementalColumn;
  }

  private boolean isIncremental(String column) {
    return column.equalsIgnoreCase(options.incrementalColumn);
  }

  @Override
  public int[] getColumnsToCompare() {
    List<String> names = schema.names();
    return IntStream.range(0, names.size())
        .filter(index -> isIncremental(names.get(index)) || isCascading(names.get(index)))
        .toArray();
  }

  private boolean isCascading(String column) {
    return shards.stream()
        .flatMap(shard -> shard.definition.cascadingColumns.stream())
        .anyMatch(column::equalsIgnoreCase);
  }

  @Override
  public Optional<String> findUntrackedChanges(Predicate<String> isCompared) {
    for (ShardWatermark shard : shards) {
      if (!shard.definition.isReadable) {
        return Optional.of(
            "the job cannot read the definition of "
                + shard.scan.shard
                + ", or of a table behind it");
      }
      for (String column : shard.definition.cascadingColumns) {
        if (!shard.scan.listsNames() || !isCompared.test(column)) {
          return Optional.of(
              String.format(
                  "a foreign key's cascade can change \"%s\" without changing \"%s\"",
                  column, options.incrementalColumn));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> findInvalidation(String offset) {
    String[] parts = offset.split("\\.");
    if (!parts[0].equals(digestOptions())) {
      return Optional.of("the reader's options, its source or the source's zone have changed");
    }
    if (!parts[1].equals(digestDefinitions())) {
      return Optional.of("the source has been altered, rewritten or recreated");
    }
    long[] watermarks = parseWatermarks(offset);
    for (int i = 0; i < watermarks.length; i++) {
      ShardWatermark shard = shards.get(i);
      if (shard.getCurrent() < watermarks[i]) {
        return Optional.of(
            String.format(
                "the highest \"%s\" in %s has fallen from %s to %s",
                options.incrementalColumn,
                shard.scan.shard,
                shard.format(watermarks[i]),
                shard.format(shard.getCurrent())));
      }
    }
    return Arrays.stream(watermarks).allMatch(watermark -> watermark == ShardWatermark.NONE)
        ? Optional.of("no row had a past time in \"" + options.incrementalColumn + "\"")
        : Optional.empty();
  }

  /** Returns the earliest watermark of the shards, with an instant in UTC. */
  static String formatOffset(String offset) {
    return Arrays.stream(parseWatermarks(offset))
        .filter(watermark -> watermark != ShardWatermark.NONE)
        .sorted()
        .mapToObj(watermark -> LocalTimes.format(watermark).replace(' ', 'T'))
        .findFirst()
        .orElse("none");
  }

  private static long[] parseWatermarks(String offset) {
    return Arrays.stream(offset.split("\\."))
        .skip(DIGEST_COUNT)
        .mapToLong(watermark -> Long.parseLong(watermark, RADIX))
        .toArray();
  }

  @Override
  public String resume(String offset) {
    start = parseWatermarks(offset);
    List<String> times = new ArrayList<>();
    for (int i = 0; i < start.length; i++) {
      if (start[i] != ShardWatermark.NONE) {
        times.add(shards.get(i).restrictScan(start[i], options.lookbackSeconds));
      }
    }
    return times.stream().sorted().findFirst().orElseThrow(IllegalStateException::new);
  }

  @Override
  public void readKeys(int[] keyIndexes, int[] extraIndexes, Consumer<SourceRow> keys) {
    pool.runWithChannel(
        channel -> keyScanFactory.apply(keyIndexes).readKeys(channel, extraIndexes, keys));
  }

  @Override
  public void readRows(int[] keyIndexes, Predicate<SourceRow> keyFilter, Consumer<SourceRow> rows) {
    pool.runWithChannel(
        channel -> keyScanFactory.apply(keyIndexes).readRows(channel, keyFilter, rows));
  }

  @Override
  public void requireSameDefinitions() {
    pool.runWithChannel(this::requireSameDefinitions);
  }

  private void requireSameDefinitions(SourceChannel channel) {
    for (ShardWatermark shard : shards) {
      SourceDatabase database = channel.connect(shard.scan.shard.endpoint);
      if (database.fetch(
          "read the definition of " + shard.scan.shard, unused -> shard.isRedefined(database))) {
        throw LoadException.transientConflict(
            "While the job read only the latest changes, %s was altered, rewritten or recreated."
                + " Run the job again.",
            shard.scan.shard);
      }
    }
  }

  @Override
  public Optional<String> getNextOffset(boolean hasBadRows) {
    if (hasBadRows && start == null) {
      return Optional.empty();
    }
    StringJoiner offset = new StringJoiner(".");
    offset.add(digestOptions()).add(digestDefinitions());
    for (int i = 0; i < shards.size(); i++) {
      long current = shards.get(i).getCurrent();
      offset.add(Long.toString(hasBadRows ? Math.min(current, start[i]) : current, RADIX));
    }
    return Optional.of(offset.toString());
  }

  private String digestOptions() {
    return digest(
        options.columns,
        options.where,
        options.session,
        options.incrementalColumn,
        options.mandatoryEncoding,
        schema.zoneOffsets().orElse(""),
        shards.stream().map(shard -> shard.identity).collect(Collectors.toList()));
  }

  private String digestDefinitions() {
    return digest(
        schema.columns().stream()
            .map(column -> Arrays.asList(column.name(), column.hiveType(), column.holdsInstants()))
            .collect(Collectors.toList()),
        shards.stream().map(shard -> digest(shard.definition)).collect(Collectors.toList()));
  }

  private static String digest(Object... parts) {
    return UUID.nameUUIDFromBytes(Arrays.toString(parts).getBytes(UTF_8))
        .toString()
        .replace("-", "");
  }
}
