package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.metastore.LayoutUpdate;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.Path;

/**
 * Ends a publication whose files the partitions can read only after a {@link LayoutUpdate}. That
 * update is then the commit point, and the journal merely records it.
 */
final class MetastoreCommit {
  private static final int POLLS = 600;
  private static final long POLL_MILLIS = 100;

  private MetastoreCommit() {}

  /** {@code filesInPlace} says whether the new files are still in the table. */
  static void run(
      LayoutUpdate update,
      Journal journal,
      Storage storage,
      Path staging,
      BooleanSupplier filesInPlace) {
    apply(update);
    if (Cleanup.attempt("note the commit in the journal", journal::commit)) {
      return;
    }
    // A job that took this one for dead may have asked the metastore before the update.
    StagingTakeover takeover = new StagingTakeover(storage, staging);
    for (int poll = 0; poll < POLLS && takeover.isInProgress(); poll++) {
      Background.pause(POLL_MILLIS, "wait for another job's recovery");
    }
    if (!filesInPlace.getAsBoolean()) {
      update.undo();
      throw LoadException.transientConflict(
          "Another job took this one for dead, and undid its overwrite of %s. The rows did not"
              + " land. Run the job again.",
          update.paths().get(0));
    }
  }

  private static void apply(LayoutUpdate update) {
    try {
      update.apply();
    } catch (LoadException e) {
      // Only the reply may have been lost.
      AtomicBoolean landed = new AtomicBoolean();
      if (!Cleanup.attempt("check the commit", () -> landed.set(update.hasLanded()))) {
        throw new LoadException(
            LoadException.Kind.UNKNOWN_OUTCOME,
            e.getMessage() + ". Until the job has run again, Hive may misread those partitions.",
            e);
      }
      if (!landed.get()) {
        throw e;
      }
    }
  }
}
