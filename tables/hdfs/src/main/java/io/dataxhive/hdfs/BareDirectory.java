package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.hive.directory.PlainTable;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A directory that no metastore is told about. Every file of the job goes straight into it. */
class BareDirectory implements PlainTable {
  private final Storage storage;
  private final Path directory;
  private final String filePrefix;

  BareDirectory(Storage storage, Path directory, String filePrefix) {
    this.storage = storage;
    this.directory = directory;
    this.filePrefix = filePrefix;
  }

  @Override
  public Path location() {
    return TransactionalPaths.tableOf(directory);
  }

  @Override
  public Path directory() {
    return directory;
  }

  @Override
  public String describe(PartitionName partition) {
    return directory.toString();
  }

  @Override
  public String filePrefix() {
    return filePrefix;
  }

  @Override
  public void check() {
    requireDirectory();
    new TransactionalPaths(storage).requireOutside(directory);
  }

  @Override
  public void beforeStaging() {
    requireDirectory();
    storage.makeDirectory(directory);
  }

  private void requireDirectory() {
    Path existing = storage.nearestExisting(directory);
    if (storage.status(existing).filter(FileStatus::isFile).isPresent()) {
      throw LoadException.badJob(
          "The key \"path\" needs a directory, but %s is a file. Name another path.", existing);
    }
  }

  @Override
  public Map<PartitionName, Path> locate(Set<PartitionName> partitions) {
    return partitions.stream()
        .collect(Collectors.toMap(partition -> partition, partition -> directory));
  }
}
