package io.dataxhive.hive.acid;

import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What an overwrite must do beyond its bases where Hive has no visibility transaction ids. */
final class Hive3Overwrite {
  private final AcidTable table;
  private final Storage storage;

  /** The partitions in which the new base replaces something. */
  private final List<PartitionName> superseded = new ArrayList<>();

  Hive3Overwrite(AcidTable table) {
    this.table = table;
    this.storage = table.client().storage();
  }

  /**
   * Hive 3's AcidUtils.getAcidState fails a query where the only base is newer than the query. An
   * empty base below all write ids changes no rows, unless the partition has original files.
   */
  void prepare(PartitionName partition, Path location) {
    List<FileStatus> entries = storage.listVisible(location);
    if (entries.stream().map(FileStatus::getPath).allMatch(AcidLayout::isDelta)) {
      storage.makeDirectory(new Path(location, AcidLayout.baseName(0)));
    }
    if (!entries.isEmpty()) {
      superseded.add(partition);
    }
  }

  /**
   * Hive 3's Initiator looks only at deltas, so without a request its Cleaner would never remove
   * what a base has replaced. The compaction itself finds nothing to do.
   */
  void requestCleaning() {
    if (table.client().table().allowsAutoCompaction()) {
      Cleanup.attempt(
          "ask Hive to remove the replaced files",
          () -> superseded.forEach(table.transactions()::requestMinorCompaction));
    }
  }
}
