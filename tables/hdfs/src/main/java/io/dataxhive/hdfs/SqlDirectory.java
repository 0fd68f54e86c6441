package io.dataxhive.hdfs;

import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The directory of a plain table's partition, which is registered through HiveServer2. */
final class SqlDirectory extends BareDirectory {
  private final SqlPartition partition;

  SqlDirectory(Storage storage, SqlPartition partition, String filePrefix) {
    super(storage, partition.location(), filePrefix);
    this.partition = partition;
  }

  /** Only a "path" in the table shows by which name the job knows the table's directory. */
  @Override
  public Path location() {
    return partition.ownsPath ? super.location() : partition.table.location();
  }

  /** LOAD DATA creates the directory itself. */
  @Override
  public void beforeStaging() {
    if (partition.ownsPath) {
      super.beforeStaging();
    }
  }

  @Override
  public Map<PartitionName, Path> locate(Set<PartitionName> partitions) {
    partition.requireTable();
    return super.locate(partitions);
  }

  @Override
  public Map<PartitionName, Path> register(Map<PartitionName, Path> located) {
    partition.add();
    return located;
  }

  /** Looks once more, as until now the job can still be rolled back. */
  @Override
  public void afterFilesMoved(Map<PartitionName, Path> locations) {
    partition.requireTable();
    partition.add();
    partition.markStatisticsStale();
  }
}
