package io.dataxhive.hive.acid;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.metastore.Snapshot;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The renames of one write, from staging into partitions, kept in a file for whoever ends it. */
final class RenamePlan {
  private static final String VERSION = "datax-hive placement 1";

  private final Storage storage;
  private final Staging staging;
  private final long writeId;

  /** 0 in a file of format version 1, which does not name it. */
  private final long transaction;

  /** Whether the renames come after the commit of the transaction, and so are the commit point. */
  private final boolean followsCommit;

  /** Each new base or delta, with its partition. */
  private final Map<Path, PartitionName> targets;

  RenamePlan(
      Storage storage,
      Staging staging,
      long writeId,
      long transaction,
      boolean followsCommit,
      Map<Path, PartitionName> targets) {
    this.storage = storage;
    this.staging = staging;
    this.writeId = writeId;
    this.transaction = transaction;
    this.followsCommit = followsCommit;
    this.targets = targets;
  }

  private static Path file(Staging staging) {
    return new Path(staging.root(), "placement");
  }

  private Path source(Path target) {
    PartitionName partition = targets.get(target);
    return AcidLayout.isDeleteDelta(target)
        ? staging.deletes(partition)
        : staging.directory(partition);
  }

  void save() {
    List<String> lines =
        new ArrayList<>(Arrays.asList(VERSION, writeId + " " + followsCommit + " " + transaction));
    targets.forEach(
        (target, partition) -> lines.add(source(target).toUri() + " " + target.toUri()));
    storage.writeLines(file(staging), lines);
  }

  void delete() {
    storage.delete(file(staging));
  }

  /**
   * Empty if the write never got that far. The table may have been renamed since, and its old
   * directory be another table's, so only the names of partitions and directories are taken from
   * the file.
   */
  static Optional<RenamePlan> load(
      Storage storage,
      Staging staging,
      List<String> partitionColumns,
      PartitionLocator partitions) {
    List<String> lines = storage.readLines(file(staging));
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    if (!lines.get(0).equals(VERSION)) {
      throw LoadException.conflict(
          "%s was written by a later release (\"%s\"). Run a job of that release on this table"
              + " first.",
          staging.root(), lines.get(0));
    }
    Map<PartitionName, List<String>> names = new LinkedHashMap<>();
    for (String line : lines.subList(2, lines.size())) {
      String[] move = line.split(" ");
      PartitionName.ofDirectory(new Path(URI.create(move[0])), partitionColumns)
          .ifPresent(
              partition ->
                  names
                      .computeIfAbsent(partition, none -> new ArrayList<>())
                      .add(new Path(URI.create(move[1])).getName()));
    }
    Map<Path, PartitionName> targets = new LinkedHashMap<>();
    partitions
        .find(names.keySet())
        .forEach(
            (partition, location) ->
                names
                    .get(partition)
                    .forEach(name -> targets.put(new Path(location, name), partition)));
    String[] header = lines.get(1).split(" ");
    return Optional.of(
        new RenamePlan(
            storage,
            staging,
            Long.parseLong(header[0]),
            header.length > 2 ? Long.parseLong(header[2]) : 0,
            Boolean.parseBoolean(header[1]),
            targets));
  }

  boolean followsCommit() {
    return followsCommit;
  }

  Map<Path, PartitionName> targets() {
    return targets;
  }

  void execute() {
    targets.forEach((target, partition) -> storage.move(source(target), target));
  }

  /** Removes the directories that this write has moved in, and no other of their name. */
  void rollBack() {
    targets.forEach(
        (target, partition) -> {
          Path source = source(target);
          if ((!storage.canRename(source, target) || !storage.exists(source))
              && AcidLayout.isWritersOwn(storage, target)) {
            storage.delete(target);
          }
          if (!storage.canRename(source, target)) {
            storage.purgeDeletedDirectory(target);
            storage.delete(Storage.getTemporaryCopyPath(target));
          }
        });
  }

  boolean isAborted(Snapshot snapshot) {
    // If no recent write has committed, Hive 4 lists only the first that has not.
    return snapshot.isAborted(writeId)
        || snapshot.isTransactionAborted(transaction) && !snapshot.isCommitted(writeId);
  }

  /** Ends a dead job's write. Returns false if its transaction is still open. */
  boolean recover(Snapshot snapshot) {
    boolean committed = snapshot.isCommitted(writeId);
    if (followsCommit && committed) {
      targets.forEach((target, partition) -> finishCopy(source(target), target));
    } else if (isAborted(snapshot) || committed && isUnfinished()) {
      rollBack();
    }
    return committed || isAborted(snapshot);
  }

  /** Such a write cannot have committed: Hive has only forgotten that it was aborted. */
  private boolean isUnfinished() {
    return targets.keySet().stream().anyMatch(target -> !storage.list(source(target)).isEmpty());
  }

  /** Version 1 let a base follow its commit on an object store too, which moves it file by file. */
  private void finishCopy(Path source, Path target) {
    if (!storage.canRename(source, target) && AcidLayout.isWritersOwn(storage, target)) {
      for (FileStatus file : storage.list(source)) {
        Path arrived = Storage.child(target, file.getPath().getName());
        if (!storage.exists(arrived)) {
          storage.move(file.getPath(), arrived);
        }
      }
    }
  }
}
