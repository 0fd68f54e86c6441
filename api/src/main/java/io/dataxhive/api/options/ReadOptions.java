package io.dataxhive.api.options;

import io.dataxhive.api.TableName;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;

/** The options of a job that reads a table. */
public final class ReadOptions {
  private static final List<String> KEYS =
      Arrays.asList(
          "metaStoreUri",
          "database",
          "table",
          "column",
          "partition",
          "partitionFilter",
          "timeZone",
          "lockWaitSeconds",
          "dryRun");

  private final ClusterOptions cluster;
  private final String metastoreUris;
  private final TableName name;
  private final List<String> columns;
  private final PartitionSpec partition;
  private final String partitionFilter;
  private final ZoneId serverZone;
  private final long lockWaitSeconds;

  public ReadOptions(Options options) {
    options.requireKnown(KEYS, ClusterOptions.KEYS);
    cluster = new ClusterOptions(options);
    metastoreUris = TableOptions.metastoreUris(options);
    name = TableOptions.tableName(options, "default");
    columns = TableOptions.columnNames(options);
    partition = PartitionSpec.of(options);
    options.requireNoVariables("partitionFilter");
    partitionFilter = options.text("partitionFilter", null);
    serverZone = options.timeZone().map(TimeZone::toZoneId).orElse(null);
    lockWaitSeconds = TableOptions.lockWaitSeconds(options);
  }

  public ClusterOptions cluster() {
    return cluster;
  }

  public String metastoreUris() {
    return metastoreUris;
  }

  public TableName name() {
    return name;
  }

  /** Empty for all. */
  public List<String> columns() {
    return Collections.unmodifiableList(columns);
  }

  public PartitionSpec partition() {
    return partition;
  }

  public Optional<String> partitionFilter() {
    return Optional.ofNullable(partitionFilter);
  }

  /** The zone in which HiveServer2 runs, if the job names it. */
  public Optional<ZoneId> serverZone() {
    return Optional.ofNullable(serverZone);
  }

  public long lockWaitSeconds() {
    return lockWaitSeconds;
  }
}
