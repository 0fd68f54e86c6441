package io.dataxhive.hive.directory;

import io.dataxhive.formats.hadoop.Storage;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Transfers a staging directory from an orphaned job to the job that recovers it, and fences the
 * orphaned job in case it is only stalled. Every step can be interrupted and repeated.
 */
final class StagingTakeover {
  private final Storage storage;
  private final Path staging;
  private final Path renamedStaging;
  private final Path fenceMarker;

  StagingTakeover(Storage storage, Path staging) {
    this.storage = storage;
    this.staging = staging;
    this.renamedStaging = staging.suffix(".taken-over");
    this.fenceMarker = new Path(staging, "fenced");
  }

  /** Whether a recovery has begun and has not yet deleted the staging directory. */
  boolean isInProgress() {
    return storage.exists(storage.canRename(staging, staging) ? renamedStaging : fenceMarker);
  }

  /** Returns the path that the staging directory then has, or empty if there is none. */
  Optional<Path> acquireStaging() {
    return storage.canRename(staging, staging) ? renameStaging() : fenceStaging();
  }

  /** Every move of the stalled job has its source or target below the old path, and so fails. */
  private Optional<Path> renameStaging() {
    if (storage.exists(staging)) {
      storage.move(staging, renamedStaging);
    }
    return Optional.of(renamedStaging).filter(storage::exists);
  }

  /**
   * An object store has no atomic directory rename. The stalled job checks for the fence marker
   * after each move, and cannot commit without its journal.
   */
  private Optional<Path> fenceStaging() {
    // Earlier releases renamed the directory here too, so its files may be at either path or both.
    Optional<FileStatus> renamed = storage.status(renamedStaging);
    if (!renamed.isPresent() && !storage.exists(staging)) {
      return Optional.empty();
    }
    storage.touch(fenceMarker);
    renamed.ifPresent(directory -> storage.moveIncrementally(directory, staging));
    Journal.revoke(storage, staging);
    return Optional.of(staging);
  }
}
