package io.dataxhive.hive.load;

import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.ReadableTable;
import io.dataxhive.hive.metastore.ReleaseRules;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.read.StoredFile;
import io.dataxhive.hive.read.TableFiles;
import java.time.ZoneOffset;

/** The committed data files of a table at one moment, which limit how its schema may change. */
final class TableContents {
  private final TableFiles files;

  TableContents(Metastore metastore, TableSchema table) {
    files = listFiles(metastore, table, PartitionSpec.NONE);
  }

  static TableFiles listFiles(Metastore metastore, TableSchema table, PartitionSpec scope) {
    return new TableFiles(
        new ReadableTable(metastore, table.name()),
        new Storage(metastore.getCluster()),
        // No timestamp is converted, so the zone has no effect.
        ReleaseRules.forReading(metastore, () -> ZoneOffset.UTC),
        scope,
        table.isTransactional() ? Snapshot.take(metastore, table.name()) : null);
  }

  boolean isEmpty() {
    return files.partitions().stream().allMatch(partition -> partition.dataFiles.isEmpty());
  }

  /** See {@link StoredFile#storesColumn}. */
  boolean storesColumn(String name) {
    return files.partitions().stream()
        .anyMatch(
            partition ->
                partition.dataFiles.stream()
                    .anyMatch(file -> new StoredFile(files, partition, file).storesColumn(name)));
  }
}
