package io.dataxhive.api.source;

/** A table, a query, or a set of shards that are read as one table. */
public interface SourceTable {
  /** Reads the current schema, and leaves no transaction open. */
  SourceSchema readSchema();

  /** Reads the schema and the current watermark, and returns a scan that has read no row yet. */
  TableScan planScan();
}
