package io.dataxhive.hive.directory;

import io.dataxhive.formats.hadoop.Storage;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MD5Hash;

/**
 * Moves replaced files from a staging directory back into the table where a move is a copy and a
 * delete. Each file is restored exactly once, wherever the commit or an earlier rollback stopped.
 *
 * <p>A file gets a new name, because a stalled job may still send its DELETE for the original name,
 * and Hive may have reused that name.
 */
final class BackupRestorer {
  private final Storage storage;
  private final Path staging;

  BackupRestorer(Storage storage, Path staging) {
    this.storage = storage;
    this.staging = staging;
  }

  /** Restores the file or directory {@code backup}, which was moved from {@code original}. */
  void restoreBackup(FileStatus backup, Path original) {
    if (backup.isDirectory()) {
      for (FileStatus entry : storage.list(backup.getPath())) {
        restoreBackup(entry, Storage.child(original, entry.getPath().getName()));
      }
      return;
    }
    if (storage.status(original).filter(file -> isSourceOf(file, backup)).isPresent()) {
      storage.delete(original);
    }
    storage.moveIncrementally(backup, getRestoredPath(original));
  }

  /** A file that was written after {@code backup} is another writer's, even with equal content. */
  private boolean isSourceOf(FileStatus file, FileStatus backup) {
    return getModificationSeconds(file) <= getModificationSeconds(backup)
        && storage.hasSameContent(file, backup);
  }

  /** S3's HEAD has a precision of seconds, and its LIST may have milliseconds. */
  private static long getModificationSeconds(FileStatus file) {
    return TimeUnit.MILLISECONDS.toSeconds(file.getModificationTime());
  }

  /** Deterministic, so that a repeated rollback finds its copy, and outside the range Hive uses. */
  private Path getRestoredPath(Path original) {
    long hash = MD5Hash.digest(staging.getName() + "/" + original.getName()).halfDigest();
    int copyNumber = 1_000_000 + (int) Math.floorMod(hash, 999_000_000L);
    return Storage.child(original.getParent(), FreeNames.copy(original.getName(), copyNumber));
  }
}
