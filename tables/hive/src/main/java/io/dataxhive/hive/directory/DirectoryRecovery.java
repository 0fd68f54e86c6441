package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Liveness;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.directory.JobMarkers.OtherJob;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rolls back what a job has not committed in a plain table, and removes its staging and markers.
 */
final class DirectoryRecovery {
  private static final Logger LOG = LoggerFactory.getLogger(DirectoryRecovery.class);

  private final Storage storage;
  private final JobMarkers markers;
  private final Path root;
  private final String user;
  private final StagingAreas areas;
  private final PlainTable.Updates updates;

  DirectoryRecovery(Storage storage, JobMarkers markers, String user, PlainTable.Updates updates) {
    this.updates = updates;
    this.storage = storage;
    this.markers = markers;
    this.root = markers.root();
    this.user = user;
    this.areas = new StagingAreas(storage, root, user);
  }

  /** The caller holds the publish lock. */
  void recover(OtherJob dead) {
    List<Path> stagings = new ArrayList<>();
    boolean searched =
        Cleanup.attempt("find a dead job's staging", () -> stagings.addAll(takeOverStaging(dead)));
    if (searched && stagings.isEmpty() && dead.publishing && Storage.isLocal(root)) {
      throw LoadException.conflict(
          "A job died while it published to %s, and its staging with the replaced files is not in"
              + " %s. Run a job with the java.io.tmpdir and home directory that it had. If that"
              + " staging is gone for good, check the table's rows and delete %s.",
          root, areas.of(user), markers.publishing(dead.id));
    }
    Cleanup.Step cleanUp =
        () -> {
          cleanUp(dead.id, stagings);
          storage.delete(markers.alive(dead.id));
          Liveness.forget(dead.id);
          LOG.info("Cleaned up after a dead job in {}", root);
        };
    if (!(searched && Cleanup.attempt("clean up after a dead job in " + root, cleanUp))
        && dead.publishing) {
      throw LoadException.conflict(
          "A job of the user %s died while it published to %s, and this job could not undo that."
              + " Run a job there as that user. The warning above has the cause.",
          dead.user, root);
    }
  }

  /** Undoes an open publication, or marks it committed if its update has landed. */
  void settle(Path staging) {
    Journal.resolveInterruptedCommit(storage, staging);
    Journal open = Journal.readOpen(storage, staging);
    if (open.update != null && updates.hasLanded(open.update, open.updated)) {
      open.commit();
    } else {
      new Rollback(storage, staging, root).run();
    }
  }

  private List<Path> takeOverStaging(OtherJob dead) {
    Set<Path> places = new LinkedHashSet<>(areas.of(dead.user));
    // On a local disk, files belong to the login, whatever hdfsUsername says.
    if (Storage.isLocal(root)) {
      places.addAll(areas.of(user));
    }
    places.add(root);
    List<Path> stagings = new ArrayList<>();
    for (Path place : places) {
      Path staging = new Path(place, JobMarkers.PREFIX + dead.id);
      new StagingTakeover(storage, staging).acquireStaging().ifPresent(stagings::add);
    }
    return stagings;
  }

  /**
   * Deletes the publishing marker first, so that one without staging proves that staging is lost.
   * The caller then deletes the job's heartbeat marker.
   */
  void cleanUp(String id, List<Path> stagings) {
    for (Path staging : stagings) {
      settle(staging);
      new Journal(storage, staging).delete();
      Journal committed = Journal.readCommitted(storage, staging);
      Publication.removePlaceholders(storage, committed);
      releaseReplacedFiles(staging, !committed.departures.isEmpty());
    }
    storage.delete(markers.publishing(id));
    stagings.forEach(storage::delete);
  }

  /** Only a commit lets them go for good. */
  private void releaseReplacedFiles(Path staging, boolean committed) {
    Path replaced = Publication.replacedFiles(staging);
    if (!storage.containsFiles(replaced)) {
      return;
    }
    if (storage.moveToTrash(replaced)) {
      LOG.info(
          "The replaced files are in the trash, under {}",
          Path.getPathWithoutSchemeAndAuthority(replaced));
    } else if (committed) {
      // Before the journal, which an interrupted recursive delete of the staging may remove first.
      storage.delete(replaced);
    } else {
      storage.moveIncrementally(storage.requirePresent(replaced), staging.suffix(".kept"));
      LOG.warn(
          "An unfinished overwrite had moved old files out of {}, where another writer has replaced"
              + " the data since. They are kept in {}: delete them if they are not needed.",
          root,
          staging.suffix(".kept"));
    }
  }
}
