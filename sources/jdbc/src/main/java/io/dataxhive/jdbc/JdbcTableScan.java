package io.dataxhive.jdbc;

import io.dataxhive.api.source.IncrementalScan;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.TableScan;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs each step of a table's scan on a pooled connection. */
final class JdbcTableScan implements TableScan {
  private final SourceOptions options;
  private final MultiShardScan scan;
  private final ChannelPool pool;
  private final SourceSchema schema;
  private final Optional<IncrementalScan> incrementalScan;

  JdbcTableScan(SourceOptions options, MultiShardScan scan, ChannelPool pool) {
    this.options = options;
    this.scan = scan;
    this.pool = pool;
    schema = pool.callWithChannel(scan::describe);
    incrementalScan = scan.planIncrementalScan(pool, schema);
  }

  @Override
  public SourceSchema getSchema() {
    return schema;
  }

  @Override
  public boolean hasExplicitTimeZone() {
    return options.namesZone();
  }

  @Override
  public boolean enforcesKeys() {
    return scan.selectsStoredColumns();
  }

  @Override
  public boolean retainsPreviousRow() {
    return true;
  }

  @Override
  public void requireStableColumnNames() {
    scan.requireNames(schema.names());
  }

  @Override
  public Optional<IncrementalScan> getIncrementalScan() {
    return incrementalScan;
  }

  @Override
  public void read(int parallelism, Consumer<SourceRow> rows) {
    pool.runWithChannel(channel -> scan.read(channel, parallelism, rows));
  }

  @Override
  public boolean hasRemainingRows() {
    return scan.hasMore();
  }

  @Override
  public void requireNoRepeatedHour(int[] keyIndexes) {
    List<SourceColumn> key =
        Arrays.stream(keyIndexes).mapToObj(schema.columns()::get).collect(Collectors.toList());
    for (SourceColumn column : key) {
      if (column.holdsInstants()) {
        pool.runWithChannel(
            channel -> scan.requireNoRepeatedHour(channel, column.name(), SourceColumn.names(key)));
      }
    }
  }

  @Override
  public void cancel() {
    scan.cancel();
  }
}
