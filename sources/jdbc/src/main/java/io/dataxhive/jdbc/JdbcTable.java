package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableScan;
import java.util.List;

/** One table or query of a database, or all shards of one table. */
final class JdbcTable implements SourceTable {
  private final SourceOptions options;
  private final List<Shard> shards;
  private final ChannelPool pool;

  JdbcTable(SourceOptions options, List<Shard> shards, ChannelPool pool) {
    this.options = options;
    this.shards = shards;
    this.pool = pool;
  }

  @Override
  public SourceSchema readSchema() {
    return pool.callWithChannel(new MultiShardScan(options, shards)::describe);
  }

  @Override
  public TableScan planScan() {
    TableScan scan = new JdbcTableScan(options, new MultiShardScan(options, shards), pool);
    if (!options.hasTablePatterns()) {
      // With a transformer, the reader plugin opens "channel" connections of its own.
      pool.closeIdleChannels();
    }
    return scan;
  }
}
