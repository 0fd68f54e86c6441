package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.hive.directory.Journal.Rename;
import io.dataxhive.hive.metastore.LayoutUpdate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Moves staged files into plain directories, and replaced ones out, all or not at all. No lock
 * keeps Hive out meanwhile, so each step checks what it relies on.
 */
final class Publication {
  private static final int ATTEMPTS = 5;

  /** Starts the name of a placeholder's directory in the staging, and so is part of the journal. */
  private static final String PLACEHOLDER = "witness-";

  private final Storage storage;
  private final Workspace workspace;
  private final Path staging;
  private final Journal journal;
  private final FreeNames names;
  private final Map<Path, Boolean> existing = new HashMap<>();
  private final List<Rename> moved = new ArrayList<>();
  private LayoutUpdate update;

  private Publication(Storage storage, Workspace workspace) {
    this.storage = storage;
    this.workspace = workspace;
    this.staging = workspace.staging().root();
    this.journal = new Journal(storage, staging);
    this.names = new FreeNames(storage);
  }

  /**
   * Publishes what {@code plan} asks for, under the workspace's publish lock. It plans again if
   * another writer takes a name or changes a file that is to be replaced.
   *
   * @param writeEmptyFile makes a data file of no rows in a given directory
   * @param afterFilesMoved runs once, when the new files are in place and the old ones still are,
   *     and stops the publication by throwing
   * @return where the files are now
   */
  static List<Path> run(
      Storage storage,
      Workspace workspace,
      Consumer<Publication> plan,
      UnaryOperator<Path> writeEmptyFile,
      Runnable afterFilesMoved) {
    Path staging = workspace.staging().root();
    for (int attempt = 1; ; attempt++) {
      Publication publication = new Publication(storage, workspace);
      plan.accept(publication);
      publication.addPlaceholders(writeEmptyFile);
      Optional<Path> disturbed = publication.moveNewFilesIn();
      if (!disturbed.isPresent()) {
        afterFilesMoved.run();
        return publication.commit();
      }
      if (attempt == ATTEMPTS || !new Rollback(storage, staging, workspace.root()).run()) {
        throw LoadException.transientConflict(
            "Another writer changed %s while this job published there. The rows did not land. Run"
                + " the job again when that writer has ended.",
            disturbed.get().getParent());
      }
      publication.journal.delete();
    }
  }

  static Path replacedFiles(Path staging) {
    return new Path(staging, "replaced");
  }

  /** Plans to put a file into a directory, under the next free name if its own is taken. */
  void add(Path staged, Path directory) {
    String name = staged.getName();
    planDirectory(directory);
    boolean renamed = storage.canRename(staged, directory);
    // A copy gets a new time, so only its name can tell it from a file of Hive's.
    String distinct =
        renamed || !FreeNames.isHives(name)
            ? name
            : FreeNames.copy(name, ThreadLocalRandom.current().nextInt(1_000_000, 1_000_000_000));
    Rename arrival =
        new Rename(
            storage.requirePresent(staged), staged, names.claim(directory, distinct), renamed);
    journal.arrivals.add(arrival);
    moved.add(arrival);
  }

  /** Plans for {@code afterFilesMoved} to move a file in, so that this too can be undone. */
  void expect(Path file, Path directory) {
    journal.arrivals.add(
        new Rename(
            storage.requirePresent(file), file, Storage.child(directory, file.getName()), false));
  }

  /** Plans for the commit to be this update. */
  void commitBy(LayoutUpdate layouts) {
    update = layouts;
    journal.update = layouts.id();
    journal.updated.addAll(layouts.paths());
  }

  private void planDirectory(Path directory) {
    if (!existing.containsKey(directory)) {
      existing.put(directory, storage.exists(directory));
      if (!existing.get(directory)) {
        planDirectory(directory.getParent());
        journal.directories.add(directory);
      }
    }
  }

  /** Plans to replace a file or directory of {@code partition}. */
  void remove(FileStatus old, PartitionName partition) {
    Path kept = Storage.child(partition.under(replacedFiles(staging)), old.getPath().getName());
    journal.departures.add(
        new Rename(old, old.getPath(), kept, storage.canRename(old.getPath(), kept)));
  }

  /**
   * New files arrive before old ones leave, so that at any point one of the two sets is whole.
   * Returns a path on which another writer has spoilt the plan.
   */
  private Optional<Path> moveNewFilesIn() {
    directoriesOf(journal.departures, departure -> departure.target)
        .forEach(storage::makeDirectory);
    journal.write();
    requireNotFenced(() -> {});
    journal.directories.forEach(storage::makeDirectory);
    for (Rename arrival : moved) {
      try {
        storage.move(arrival.source, arrival.target);
      } catch (LoadException e) {
        if (storage.status(arrival.target).filter(other -> !arrival.isOf(other)).isPresent()) {
          return Optional.of(arrival.target);
        }
        throw e;
      }
      requireNotFenced(() -> storage.delete(arrival.target));
    }
    return firstMissing(journal.departures, departure -> departure.source);
  }

  /**
   * {@code undoLastMove} runs first if the job is fenced, as the recovery may have missed that
   * move.
   */
  private void requireNotFenced(Runnable undoLastMove) {
    if (workspace.isFenced()) {
      Cleanup.attempt("undo the last move in " + workspace.root(), undoLastMove::run);
      throw LoadException.transientConflict(
          "This job lost its publish lock on %s: another job rolled it back after a heartbeat"
              + " timeout, or the table was renamed or truncated. No rows were committed. Run the"
              + " job again.",
          workspace.root());
    }
  }

  private void moveOldFilesOut() {
    requireNotFenced(() -> {});
    BackupRestorer restorer = new BackupRestorer(storage, staging);
    for (Rename departure : journal.departures) {
      if (storage.canRename(departure.source, departure.target)) {
        storage.move(departure.source, departure.target);
        continue;
      }
      try {
        storage.moveIncrementally(storage.requirePresent(departure.source), departure.target);
      } finally {
        requireNotFenced(
            () ->
                storage
                    .status(departure.target)
                    .ifPresent(backup -> restorer.restoreBackup(backup, departure.source)));
      }
    }
  }

  /**
   * A rollback tells by the new files whether Hive has since replaced or moved a directory's data.
   * So a directory that only loses files gets one of no rows until the commit.
   */
  private void addPlaceholders(UnaryOperator<Path> writeEmptyFile) {
    Set<Path> bare = directoriesOf(journal.departures, departure -> departure.source);
    bare.removeAll(directoriesOf(journal.arrivals, arrival -> arrival.target));
    for (Path directory : bare) {
      add(writeEmptyFile.apply(new Path(staging, PLACEHOLDER + UUID.randomUUID())), directory);
    }
  }

  private static boolean isPlaceholder(Rename arrival) {
    return arrival.source.getParent().getName().startsWith(PLACEHOLDER);
  }

  /** Follows the commit. */
  static void removePlaceholders(Storage storage, Journal committed) {
    committed.arrivals.stream()
        .filter(arrival -> isPlaceholder(arrival) && !storage.exists(arrival.source))
        .filter(arrival -> storage.status(arrival.target).filter(arrival::isOf).isPresent())
        .forEach(arrival -> storage.delete(arrival.target));
  }

  private List<Path> commit() {
    moveOldFilesOut();
    Optional<Path> lost = firstMissing(journal.arrivals, arrival -> arrival.target);
    if (lost.isPresent()) {
      throw LoadException.transientConflict(
          "Another writer removed %s while this job published, as INSERT OVERWRITE, TRUNCATE and"
              + " DROP PARTITION do. The rows did not land. Run the job again.",
          lost.get());
    }
    if (update == null) {
      journal.commit();
    } else {
      MetastoreCommit.run(
          update,
          journal,
          storage,
          staging,
          () -> !firstMissing(journal.arrivals, arrival -> arrival.target).isPresent());
    }
    return journal.arrivals.stream()
        .filter(arrival -> !isPlaceholder(arrival))
        .map(arrival -> arrival.target)
        .collect(Collectors.toList());
  }

  /** Lists each directory once. */
  private Optional<Path> firstMissing(List<Rename> renames, Function<Rename, Path> place) {
    Map<Path, Map<String, Rename>> expected = new LinkedHashMap<>();
    for (Rename rename : renames) {
      Path file = place.apply(rename);
      expected
          .computeIfAbsent(file.getParent(), directory -> new HashMap<>())
          .put(file.getName(), rename);
    }
    expected.forEach(
        (directory, files) -> {
          for (FileStatus entry : storage.list(directory)) {
            files.computeIfPresent(
                entry.getPath().getName(), (name, rename) -> rename.isOf(entry) ? null : rename);
          }
        });
    return expected.values().stream()
        .flatMap(files -> files.values().stream())
        .map(place)
        .findFirst();
  }

  private static Set<Path> directoriesOf(List<Rename> renames, Function<Rename, Path> place) {
    return renames.stream()
        .map(place)
        .map(Path::getParent)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
