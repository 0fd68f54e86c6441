package io.dataxhive.hive.distributed;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.metastore.TableClient;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.slf4j.LoggerFactory;

/**
 * Where streams keep what must outlast a TRUNCATE. HMSHandler.truncateDataFiles deletes the whole
 * directory of a partition or an unpartitioned table, hidden files too, so this one lies beside it.
 */
final class StreamDirectory {
  /** Others cannot learn a name in it, and so cannot read rows that the table hides from them. */
  private static final FsPermission PASS_ONLY = new FsPermission((short) 0711);

  private StreamDirectory() {}

  static boolean isTruncatable(TableClient client, Path directory) {
    return client.schema().partitionColumns().isEmpty()
        || !directory.equals(client.schema().location());
  }

  /** Empty if {@code directory} is safe itself, or if this user may not write beside it. */
  static Optional<Path> beside(TableClient client, Path directory) {
    Storage storage = client.storage();
    // In an encryption zone Hive spares hidden files, and rows must not leave the zone.
    if (!isTruncatable(client, directory)
        || directory.isRoot()
        || storage.status(directory).map(FileStatus::isEncrypted).orElse(false)) {
      return Optional.empty();
    }
    String user = client.cluster().userName().replaceAll("[^\\w.-]", "_");
    Path beside =
        Storage.child(
            directory.getParent(), ".datax-hive-streams-" + user + "-" + directory.getName());
    try {
      storage.makeDirectory(beside);
      return storage.call(
          "use",
          beside,
          fs -> {
            // Only its owner can do this, so nobody else has planted it.
            fs.setPermission(beside, PASS_ONLY);
            return Optional.of(beside);
          });
    } catch (LoadException closedToThisUser) {
      LoggerFactory.getLogger(StreamDirectory.class)
          .debug("Cannot use {}", beside, closedToThisUser);
      return Optional.empty();
    }
  }
}
