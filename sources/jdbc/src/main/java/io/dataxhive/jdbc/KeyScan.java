package io.dataxhive.jdbc;

import io.dataxhive.api.source.PrintedValue;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.ValueSink;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads all keys of a job's rows, changed or not, and then the rows of chosen keys. */
final class KeyScan {
  private static final int KEYS_PER_QUERY = 1000;

  /** Past this, one pass over the table costs less than looking each key up. */
  private static final int MOST_LOOKED_UP = 200_000;

  private final SourceOptions options;
  private final List<ShardScan> shards;
  private final int[] positions;
  private final List<String> names = new ArrayList<>();
  private final SourceSchema schema;
  private final Guard guard;

  /** Makes a read stop once its job has failed, or where a shard has other columns. */
  interface Guard {
    SourceDatabase.RowsTaker around(Shard shard, boolean isWholeRow, Consumer<SourceRow> rows);
  }

  KeyScan(
      SourceOptions options, List<ShardScan> shards, SourceSchema schema, int[] key, Guard guard) {
    this.options = options;
    this.shards = shards;
    this.positions = key.clone();
    this.schema = schema;
    this.guard = guard;
    Arrays.stream(key).mapToObj(schema.names()::get).forEach(names::add);
  }

  /** Reads rows of the key's columns, followed by the result's columns at {@code extraIndexes}. */
  void readKeys(SourceChannel channel, int[] extraIndexes, Consumer<SourceRow> keys) {
    List<String> selected = new ArrayList<>(names);
    Arrays.stream(extraIndexes).mapToObj(schema.names()::get).forEach(selected::add);
    forEachShard(
        shards,
        channel,
        (scan, database) ->
            database.read(
                scan.selectColumns(
                    selected.stream().map(database::quote).collect(Collectors.joining(", ")),
                    scan.from(scan.listsNames(), "")),
                guard.around(scan.shard, false, keys)));
  }

  /** {@code isWanted} gets a row of the key's columns. */
  void readRows(SourceChannel channel, Predicate<SourceRow> isWanted, Consumer<SourceRow> rows) {
    Part key = new Part(positions);
    Consumer<SourceRow> wantedRows =
        row -> {
          if (isWanted.test(key.of(row))) {
            rows.accept(row);
          }
        };
    forEachShard(
        shards,
        channel,
        (scan, database) -> {
          for (String condition : conditions(scan, database, isWanted)) {
            database.read(
                scan.select(KeyRanges.all(options.where, condition)),
                guard.around(scan.shard, true, wantedRows));
          }
        });
  }

  /** The server spells each wanted key itself, so that it finds the same row in any collation. */
  private List<String> conditions(
      ShardScan scan, SourceDatabase database, Predicate<SourceRow> isWanted) throws SQLException {
    Map<String, String> spellings = scan.lookUp(database).literals;
    if (!scan.listsNames() || !spellings.keySet().containsAll(names)) {
      return Collections.singletonList("");
    }
    List<String> literals =
        names.stream()
            .map(name -> String.format(spellings.get(name), database.quote(name)))
            .collect(Collectors.toList());
    Set<String> wanted = new LinkedHashSet<>();
    Part key = new Part(IntStream.range(0, names.size()).toArray());
    database.read(
        selectKeys(scan, database, literals),
        guard.around(
            scan.shard,
            false,
            row -> {
              if (wanted.size() <= MOST_LOOKED_UP && isWanted.test(key.of(row))) {
                List<String> values =
                    IntStream.range(names.size(), row.width())
                        .mapToObj(field -> PrintedValue.of(row, field))
                        .collect(Collectors.toList());
                wanted.add(values.contains(null) ? null : "(" + String.join(", ", values) + ")");
              }
            }));
    if (wanted.size() > MOST_LOOKED_UP || wanted.contains(null)) {
      return Collections.singletonList("");
    }
    List<String> all = new ArrayList<>(wanted);
    String columns = names.stream().map(database::quote).collect(Collectors.joining(", "));
    List<String> conditions = new ArrayList<>();
    for (int start = 0; start < all.size(); start += KEYS_PER_QUERY) {
      conditions.add(
          "("
              + columns
              + ") IN ("
              + String.join(", ", all.subList(start, Math.min(all.size(), start + KEYS_PER_QUERY)))
              + ")");
    }
    return conditions;
  }

  private Select selectKeys(ShardScan scan, SourceDatabase database, List<String> further) {
    List<String> items = names.stream().map(database::quote).collect(Collectors.toList());
    further.forEach(item -> items.add(item + " AS datax_literal_" + items.size()));
    return new Select(
        "SELECT " + String.join(", ", items) + scan.from(scan.listsNames(), ""), null);
  }

  interface ShardWork {
    void on(ShardScan scan, SourceDatabase database) throws SQLException;
  }

  /** Runs {@code work} in one transaction for each shard. */
  static void forEachShard(List<ShardScan> shards, SourceChannel channel, ShardWork work) {
    try {
      for (ShardScan scan : shards) {
        SourceDatabase database = channel.connect(scan.shard.endpoint);
        database.call(
            "read the keys of " + scan.shard,
            () -> {
              scan.begin(database, null);
              work.on(scan, database);
              database.end();
            });
      }
    } catch (RuntimeException | Error e) {
      channel.abort();
      throw e;
    }
  }

  /** Some of a row's values. */
  private static final class Part implements SourceRow {
    private final int[] fields;
    private SourceRow whole;

    Part(int[] fields) {
      this.fields = fields;
    }

    Part of(SourceRow row) {
      whole = row;
      return this;
    }

    @Override
    public int width() {
      return fields.length;
    }

    @Override
    public int byteSize() {
      return whole.byteSize();
    }

    @Override
    public boolean isNull(int field) {
      return whole.isNull(fields[field]);
    }

    @Override
    public void put(int field, ValueSink sink) {
      whole.put(fields[field], sink);
    }
  }
}
