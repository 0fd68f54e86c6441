package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.LockWait;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Liveness;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.directory.JobMarkers.OtherJob;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one job keeps at a plain table: its staging, its markers, and at times the publish lock. */
final class Workspace implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);
  private static final long BEAT_SECONDS = 5;

  private final Storage storage;
  private final String user;
  private final long waitSeconds;
  private final PlainTable.Updates updates;
  private final Liveness liveness = new Liveness();
  private final ScheduledExecutorService heartbeat = Background.timer("heartbeat");

  /**
   * Not the monitor of close(), whose rollback can exceed the heartbeat timeout on an object store.
   */
  private final Object heartbeatLock = new Object();

  private JobMarkers markers;
  private Staging staging;
  private boolean hasMarkers;
  private boolean publishing;

  Workspace(Cluster cluster, long waitSeconds, PlainTable.Updates updates) {
    this.updates = updates;
    this.storage = new Storage(cluster);
    this.user = cluster.userName();
    this.waitSeconds = waitSeconds;
  }

  /**
   * Cleans up after dead jobs, and makes staging whose files inherit from {@code target}.
   *
   * @param table where all jobs on the table meet, if this user may write there
   */
  Staging open(Path table, Path target) {
    hasMarkers = true;
    markers = new JobMarkers(storage, table);
    try {
      renewMarker();
    } catch (LoadException closedToThisUser) {
      markers = new JobMarkers(storage, target);
      renewMarker();
    }
    Path root = markers.root();

    heartbeat.scheduleWithFixedDelay(
        () -> Cleanup.attempt("renew this job's marker", this::renewMarker),
        BEAT_SECONDS,
        BEAT_SECONDS,
        TimeUnit.SECONDS);
    // Made there, it takes the target's group and default ACL with it. It also proves write access.
    Path created =
        new Path(
            storage.canRename(target, root) && storage.exists(target) ? target : root,
            JobMarkers.PREFIX + liveness.id());
    storage.makeDirectory(created);
    staging = new Staging(storage, created);
    Path home = new StagingAreas(storage, root, user).moveOut(created, created.getName());
    if (home.equals(created) && !created.getParent().equals(root)) {
      home = new Path(root, created.getName());
      storage.move(created, home);
    }
    staging = new Staging(storage, home);
    // Only now, as a job that is found publishing must have staging to be found too.
    if (markers.others(liveness.id()).stream().anyMatch(OtherJob::isDead)) {
      withPublishLock(() -> null);
    }
    return staging;
  }

  private DirectoryRecovery recovery() {
    return new DirectoryRecovery(storage, markers, user, updates);
  }

  Staging staging() {
    return staging;
  }

  Path root() {
    return markers.root();
  }

  /**
   * For the holder of the publish lock: whether a recovery has fenced this job on an object store.
   * A recovery deletes the publishing marker before the fence marker, so they are read in the
   * reverse order.
   */
  boolean isFenced() {
    return !storage.canRename(staging.root(), staging.root())
        && (new StagingTakeover(storage, staging.root()).isInProgress()
            || !storage.exists(markers.publishing(liveness.id())));
  }

  private void renewMarker() {
    synchronized (heartbeatLock) {
      if (!heartbeat.isShutdown()) {
        storage.touch(markers.alive(liveness.id()));
      }
    }
  }

  /** Returns once no heartbeat is in progress. */
  private void stopHeartbeat() {
    synchronized (heartbeatLock) {
      heartbeat.shutdown();
    }
  }

  private void deleteHeartbeatMarker() {
    stopHeartbeat();
    storage.delete(markers.alive(liveness.id()));
  }

  /** Runs {@code work} while no other job publishes, once dead jobs' publications are undone. */
  <T> T withPublishLock(Supplier<T> work) {
    LockWait wait = new LockWait(root(), waitSeconds);
    Path lock = markers.publishing(liveness.id());
    List<OtherJob> others;
    // Each job writes its marker before it looks, so of two, at least one sees the other.
    while (true) {
      publishing = true;
      storage.touch(lock);
      others = markers.others(liveness.id());
      Optional<OtherJob> holder =
          others.stream().filter(other -> other.publishing && !other.isDead()).findFirst();
      if (!holder.isPresent()) {
        break;
      }
      storage.delete(lock);
      wait.pause("a job of the user " + holder.get().user);
    }
    others.stream().filter(OtherJob::isDead).forEach(recovery()::recover);
    T result = work.get();
    // After a failure the lock is kept until close() has undone the work.
    Cleanup.attempt(
        "remove " + lock,
        () -> {
          // If it is gone, close() must know.
          publishing = !storage.exists(lock);
          storage.delete(lock);
        });
    return result;
  }

  /** Undoes an uncommitted publication. If it cannot, the markers stay for the next job. */
  @Override
  public synchronized void close() {
    if (heartbeat.isShutdown()) {
      return;
    }
    AtomicBoolean clean = new AtomicBoolean(!hasMarkers);
    if (hasMarkers) {
      Cleanup.attempt(
          "clean up " + root() + " (the next job there will)", () -> clean.set(cleanUpOwn()));
    }
    stopHeartbeat();
    liveness.end(clean.get());
  }

  private boolean cleanUpOwn() {
    if (staging == null) {
      recovery().cleanUp(liveness.id(), Collections.emptyList());
      deleteHeartbeatMarker();
      return true;
    }
    staging.stop();
    if (new StagingTakeover(storage, staging.root()).isInProgress()) {
      // If that recovery is killed, the next job finds its work by this job's markers.
      return false;
    }
    if (publishing && !storage.exists(markers.publishing(liveness.id()))) {
      // The marker may have moved with a renamed table, where a later job will look for the
      // journal.
      recovery().settle(staging.root());
      deleteHeartbeatMarker();
      LOG.warn(
          "{} was renamed or emptied while this job published. If the table was renamed, the next"
              + " job on it cleans up; otherwise {} can be deleted.",
          root(),
          staging.root());
      return false;
    }
    recovery().cleanUp(liveness.id(), Collections.singletonList(staging.root()));
    deleteHeartbeatMarker();
    return true;
  }

  /** Leaves everything as a killed job would, for when Hive may still be working on the files. */
  synchronized void abandon() {
    stopHeartbeat();
    liveness.end(false);
  }
}
