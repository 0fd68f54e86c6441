package io.dataxhive.hive.distributed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.load.HiveDestination;
import java.io.Serializable;
import java.net.URI;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Where the workers of one write keep their files, with a directory for each attempt of a task. */
final class TaskStaging implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String BATCH_PREFIX = ".datax-hive-tasks-";
  private static final String PENDING_PREFIX = ".datax-hive-pending-";
  private static final long ABANDONED_MILLIS = TimeUnit.DAYS.toMillis(7);

  private final URI root;
  private final boolean pending;
  private final boolean truncatable;

  private TaskStaging(Path root, boolean pending, boolean truncatable) {
    this.root = root.toUri();
    this.pending = pending;
    this.truncatable = truncatable;
  }

  static TaskStaging ofBatch(HiveDestination destination, String id) {
    return new TaskStaging(new Path(destination.stagingParent(), BATCH_PREFIX + id), false, false);
  }

  /** Every run of a stream has the same one. */
  static TaskStaging ofStream(HiveDestination destination, String stream) {
    Path parent = destination.stagingParent();
    Optional<Path> beside = StreamDirectory.beside(destination.client(), parent);
    return new TaskStaging(
        new Path(
            beside.orElse(parent), PENDING_PREFIX + UUID.nameUUIDFromBytes(stream.getBytes(UTF_8))),
        true,
        !beside.isPresent() && StreamDirectory.isTruncatable(destination.client(), parent));
  }

  /** Whether a checkpoint may name its files, so that a commit must copy them and not move them. */
  boolean isPending() {
    return pending;
  }

  /** Whether pending files lie where a TRUNCATE removes them. */
  boolean isTruncatable() {
    return truncatable;
  }

  Staging newAttempt(Storage storage) {
    return new Staging(
        storage, new Path(new Path(root), System.currentTimeMillis() + "-" + UUID.randomUUID()));
  }

  static void remove(Storage storage, Collection<TaskFiles> tasks) {
    tasks.forEach(
        task -> Cleanup.attempt("remove " + task.root(), () -> storage.delete(task.root())));
  }

  void removeAll(Storage storage) {
    storage.delete(new Path(root));
  }

  void removeAllBut(Storage storage, Collection<TaskFiles> keep, long begunBeforeMillis) {
    Set<String> kept = keep.stream().map(task -> task.root().getName()).collect(Collectors.toSet());
    storage.listVisible(new Path(root)).stream()
        .map(FileStatus::getPath)
        .filter(attempt -> !kept.contains(attempt.getName()))
        .filter(attempt -> Long.parseLong(attempt.getName().split("-")[0]) < begunBeforeMillis)
        .forEach(storage::delete);
  }

  /**
   * No marker tells whether another batch's driver lives, so only the age of its staging counts.
   */
  static void removeAbandoned(HiveDestination destination) {
    Storage storage = destination.client().storage();
    long now = System.currentTimeMillis();
    storage.list(destination.stagingParent()).stream()
        .filter(entry -> entry.getPath().getName().startsWith(BATCH_PREFIX))
        .filter(entry -> now - getModificationTime(storage, entry).orElse(now) > ABANDONED_MILLIS)
        .forEach(entry -> storage.delete(entry.getPath()));
  }

  /** An object store keeps no time for a directory, so there it is that of the newest file. */
  private static OptionalLong getModificationTime(Storage storage, FileStatus directory) {
    return storage.canRename(directory.getPath(), directory.getPath())
        ? OptionalLong.of(directory.getModificationTime())
        : storage.listFilesRecursively(directory).mapToLong(FileStatus::getModificationTime).max();
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
