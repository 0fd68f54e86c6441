package io.dataxhive.hive.read;

import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.api.source.Source;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableListing;
import io.dataxhive.api.source.TableScan;
import java.util.List;
import java.util.function.Consumer;

/** The table of a hivereader block. */
public final class HiveSource implements Source, SourceTable, TableScan {
  private final ReadOptions options;

  /** Null before the login. */
  private HiveScan scan;

  public HiveSource(ReadOptions options) {
    this.options = options;
  }

  private synchronized HiveScan getScan() {
    if (scan == null) {
      scan = new HiveScan(options);
    }
    return scan;
  }

  @Override
  public void authenticate() {
    if (options.cluster().hasKeytab()) {
      getScan();
    }
  }

  @Override
  public boolean hasTablePatterns() {
    return false;
  }

  @Override
  public SourceTable getTable() {
    return this;
  }

  @Override
  public TableListing listTables() {
    throw new UnsupportedOperationException("hivereader has no table patterns");
  }

  @Override
  public SourceSchema readSchema() {
    return getSchema();
  }

  @Override
  public TableScan planScan() {
    return this;
  }

  @Override
  public SourceSchema getSchema() {
    return getScan().describe();
  }

  @Override
  public boolean hasExplicitTimeZone() {
    return true;
  }

  @Override
  public List<String> getPartitionColumns() {
    return getScan().partitionColumns();
  }

  @Override
  public boolean isConstant(String column) {
    return options.partition().value(column) != null;
  }

  @Override
  public void read(int parallelism, Consumer<SourceRow> rows) {
    getScan().read(parallelism, rows);
  }

  @Override
  public synchronized void cancel() {
    if (scan != null) {
      scan.close();
    }
  }

  @Override
  public void close() {
    cancel();
  }
}
