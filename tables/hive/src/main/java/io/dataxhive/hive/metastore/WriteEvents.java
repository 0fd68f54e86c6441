package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileChecksum;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FireEventRequest;
import org.apache.hadoop.hive.metastore.api.FireEventRequestData;
import org.apache.hadoop.hive.metastore.api.InsertEventRequestData;
import org.apache.hadoop.util.StringUtils;

/**
 * Announces new files as Hive's own loads do where hive.metastore.dml.events is set. Replication
 * copies by these events, and Impala refreshes by them.
 */
public final class WriteEvents {
  private final Metastore metastore;
  private final Storage storage;
  private final TableName table;

  WriteEvents(Metastore metastore, Storage storage, TableName table) {
    this.metastore = metastore;
    this.storage = storage;
    this.table = table;
  }

  /** For files that have landed, and that {@link #written} has not dealt with. */
  public void inserted(Supplier<Map<PartitionName, List<Path>>> files, boolean replaced) {
    Cleanup.attempt(
        "send the insert events of " + table + " (the rows have landed)",
        () -> {
          if (metastore.wantsWriteEvents()) {
            files.get().forEach((partition, added) -> fire(partition, describe(added, replaced)));
          }
        });
  }

  private void fire(PartitionName partition, InsertEventRequestData files) {
    FireEventRequest request = new FireEventRequest(true, FireEventRequestData.insertData(files));
    request.setCatName(metastore.catalog());
    request.setDbName(table.database());
    request.setTableName(table.table());
    if (!partition.isNone()) {
      request.setPartitionVals(partition.values());
    }
    metastore.call("reach the metastore", client -> client.fireListenerEvent(request));
  }

  /**
   * For an open transaction, whose commit event then carries the files. Returns false if the
   * metastore has no such events, and so needs {@link #inserted} after the commit.
   */
  public boolean written(Transaction transaction, Map<PartitionName, List<Path>> files) {
    if (!metastore.wantsWriteEvents()) {
      return true;
    }
    if (!metastore.capabilities().has(Capability.WRITE_NOTIFICATIONS)) {
      return false;
    }
    if (!metastore.isInServersCatalog()) {
      // The request has no field for a catalog, so it would name another table.
      return true;
    }
    return files.keySet().stream()
        .allMatch(
            partition -> {
              InsertEventRequestData described = describe(files.get(partition), true);
              return metastore.tryRaw(
                  Capability.WRITE_NOTIFICATIONS,
                  "record the files of transaction " + transaction.id(),
                  client ->
                      client.addWriteNotification(
                          transaction.id(),
                          transaction.writeId(),
                          table,
                          partition.values(),
                          described));
            });
  }

  private InsertEventRequestData describe(List<Path> files, boolean replaced) {
    InsertEventRequestData data = new InsertEventRequestData(new ArrayList<>());
    data.setReplace(replaced);
    data.setFilesAddedChecksum(new ArrayList<>());
    for (Path file : files) {
      FileChecksum checksum = storage.call("read", file, fs -> fs.getFileChecksum(file));
      data.addToFilesAdded(file.toString());
      data.addToFilesAddedChecksum(
          checksum == null
              ? ""
              : StringUtils.byteToHexString(checksum.getBytes(), 0, checksum.getLength()));
    }
    return data;
  }
}
