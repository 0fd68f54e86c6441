package io.dataxhive.hive.directory;

import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.directory.Journal.Rename;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Undoes an uncommitted publication. The journal's paths say only where things were: since then
 * Hive may have added files, replaced a directory's data, or renamed the table or a partition. So a
 * directory is known by the job's own files in it, and nothing else is touched.
 */
final class Rollback {
  private final Storage storage;
  private final Path staging;
  private final Path root;
  private final Journal journal;
  private final FreeNames names;
  private final Map<Path, Renames> byDirectory = new LinkedHashMap<>();
  private final BackupRestorer restorer;

  /** The table's files by {@link Rename#key}. Null until first needed. */
  private Map<String, FileStatus> filesByKey;

  /** What the journal planned for one directory. */
  private final class Renames {
    final Path recorded;
    final List<Rename> arrivals = new ArrayList<>();
    final List<Rename> departures = new ArrayList<>();

    /** The arrivals that have left the staging, and so must be found. */
    final List<Rename> movedIn = new ArrayList<>();

    /** Null once Hive has replaced or dropped the data. */
    Path current;

    Renames(Path recorded) {
      this.recorded = recorded;
    }

    boolean isDistinct() {
      return movedIn.stream().allMatch(Rename::isDistinct);
    }

    boolean isAt(Path directory) {
      return movedIn.stream().allMatch(arrival -> find(arrival, directory).isPresent());
    }
  }

  /**
   * @param staging the job's staging
   * @param root the table's directory as it is now
   */
  Rollback(Storage storage, Path staging, Path root) {
    this.storage = storage;
    this.staging = staging;
    this.root = root;
    this.journal = Journal.readOpen(storage, staging);
    this.names = new FreeNames(storage);
    this.restorer = new BackupRestorer(storage, staging);
  }

  /**
   * Can be repeated, and does nothing after the commit. Old files return before new ones leave.
   * Returns false if the job's files were gone from some directory.
   */
  boolean run() {
    for (Rename arrival : journal.arrivals) {
      Renames renames = byDirectory.computeIfAbsent(arrival.target.getParent(), Renames::new);
      renames.arrivals.add(arrival);
      if (!storage.exists(arrival.source)) {
        renames.movedIn.add(arrival);
      }
    }
    for (Rename departure : journal.departures) {
      byDirectory
          .computeIfAbsent(departure.source.getParent(), Renames::new)
          .departures
          .add(departure);
    }
    byDirectory.values().forEach(renames -> renames.current = locate(renames));
    findRenamedPartitions();
    byDirectory.values().forEach(this::restoreOldFiles);
    byDirectory.values().forEach(this::removeNewFiles);
    for (int i = journal.directories.size() - 1; i >= 0; i--) {
      if (Storage.isWithin(journal.directories.get(i), root)) {
        storage.deleteIfEmpty(journal.directories.get(i));
      }
    }
    return byDirectory.values().stream().allMatch(renames -> renames.current != null);
  }

  private Path locate(Renames renames) {
    if (Storage.isWithin(renames.recorded, root)) {
      return renames.isAt(renames.recorded) ? renames.recorded : null;
    }
    // Either the partition has a location of its own, or the table has been renamed.
    Path inTable = sameInRoot(renames.recorded);
    if (renames.movedIn.isEmpty()) {
      return renames.departures.stream().anyMatch(departure -> belongsIn(departure, inTable))
          ? inTable
          : renames.recorded;
    }
    // Another table may have taken the old directory, with files of the same names and lengths.
    List<Path> places =
        renames.isDistinct()
            ? Arrays.asList(renames.recorded, inTable)
            : Arrays.asList(inTable, renames.recorded);
    return places.stream().filter(renames::isAt).findFirst().orElse(null);
  }

  /** Where a partition's directory, or that of the labels, lies if its table has moved here. */
  private Path sameInRoot(Path directory) {
    String name = directory.getName();
    return name.contains("=") || name.startsWith(".datax-hive-")
        ? Storage.child(sameInRoot(directory.getParent()), name)
        : root;
  }

  /** The staging keeps replaced files under their partition's name, if the job knew one. */
  private boolean belongsIn(Rename departure, Path directory) {
    Path kept = departure.target.getParent();
    return storage.exists(directory)
        && (kept.equals(Publication.replacedFiles(staging)) || sameInRoot(kept).equals(directory));
  }

  /** Takes a directory for a lost one only if each is the other's sole match. */
  private void findRenamedPartitions() {
    Map<String, List<Renames>> lost =
        byDirectory.values().stream()
            .filter(renames -> renames.current == null && renames.isDistinct())
            .collect(Collectors.groupingBy(renames -> renames.movedIn.get(0).key()));
    if (lost.isEmpty()) {
      return;
    }
    Set<Path> claimed =
        byDirectory.values().stream()
            .filter(renames -> !renames.movedIn.isEmpty())
            .map(renames -> renames.current)
            .collect(Collectors.toSet());
    Map<String, List<Path>> matches = new HashMap<>();
    forEachFile(
        root,
        file ->
            Rename.keysOf(file).stream()
                .filter(
                    key -> lost.containsKey(key) && !claimed.contains(file.getPath().getParent()))
                .forEach(
                    key ->
                        matches
                            .computeIfAbsent(key, none -> new ArrayList<>())
                            .add(file.getPath().getParent())));
    matches.forEach(
        (key, directories) -> {
          Renames renames = lost.get(key).get(0);
          if (directories.size() == 1
              && lost.get(key).size() == 1
              && renames.isAt(directories.get(0))) {
            renames.current = directories.get(0);
          }
        });
  }

  private void forEachFile(Path directory, Consumer<FileStatus> visit) {
    // Another user's directory may be closed, and then is none of this job's.
    Cleanup.attempt(
        "look for a renamed partition in " + directory,
        () -> {
          for (FileStatus entry : storage.listVisible(directory)) {
            if (entry.isDirectory()) {
              forEachFile(entry.getPath(), visit);
            } else {
              visit.accept(entry);
            }
          }
        });
  }

  private Optional<FileStatus> find(Rename arrival, Path directory) {
    return storage.status(Storage.child(directory, arrival.target.getName())).filter(arrival::isOf);
  }

  private void restoreOldFiles(Renames renames) {
    for (Rename departure : renames.departures) {
      Optional<FileStatus> kept = storage.status(departure.target);
      // Where the data has been replaced, only a file of that writer returns, which left in error.
      if (kept.isPresent() && (renames.current != null || !departure.isOf(kept.get()))) {
        restore(
            departure, kept.get(), renames.current != null ? renames.current : renames.recorded);
      }
    }
  }

  private void restore(Rename departure, FileStatus kept, Path directory) {
    String name = departure.source.getName();
    if (storage.canRename(departure.target, directory)) {
      storage.makeDirectory(directory);
      storage.move(departure.target, names.claim(directory, name));
    } else {
      restorer.restoreBackup(kept, Storage.child(directory, name));
    }
  }

  private void removeNewFiles(Renames renames) {
    Path directory = renames.current != null ? renames.current : renames.recorded;
    for (Rename arrival : renames.arrivals) {
      if (!storage.exists(arrival.source)) {
        find(arrival, directory).ifPresent(file -> moveBack(file.getPath(), arrival.source));
      } else if (!storage.canRename(arrival.source, arrival.target)) {
        deleteCopy(arrival, directory);
      }
    }
  }

  /** Deletes the copy that an interrupted move leaves while its source still exists. */
  private void deleteCopy(Rename arrival, Path directory) {
    storage.delete(
        Storage.getTemporaryCopyPath(Storage.child(directory, arrival.target.getName())));
    Optional<FileStatus> copy = find(arrival, directory);
    // Such a copy does not identify its directory in locate(), which may since have been renamed.
    if (!copy.isPresent() && arrival.isDistinct()) {
      copy = find(arrival, sameInRoot(directory));
      if (!copy.isPresent() && !storage.exists(directory) && !Storage.isHidden(directory)) {
        copy = Optional.ofNullable(getFilesByKey().get(arrival.key()));
      }
    }
    copy.ifPresent(file -> storage.delete(file.getPath()));
  }

  private Map<String, FileStatus> getFilesByKey() {
    if (filesByKey == null) {
      filesByKey = new HashMap<>();
      forEachFile(root, file -> Rename.keysOf(file).forEach(key -> filesByKey.put(key, file)));
    }
    return filesByKey;
  }

  private void moveBack(Path file, Path source) {
    Runnable moveBack =
        () -> {
          storage.makeDirectory(source.getParent());
          storage.move(file, source);
        };
    if (Storage.isWithin(source, staging)) {
      moveBack.run();
    } else if (!Cleanup.attempt("move " + file + " back, so it is deleted", moveBack::run)) {
      // LOAD DATA may have copied it from another encryption zone, to which no rename leads.
      storage.delete(file);
    }
  }
}
