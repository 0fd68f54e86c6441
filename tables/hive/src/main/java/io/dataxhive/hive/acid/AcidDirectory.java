package io.dataxhive.hive.acid;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.acid.AcidLayout.Directory;
import io.dataxhive.hive.acid.AcidLayout.Type;
import io.dataxhive.hive.metastore.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The bases and deltas of one partition, as a reader with a given snapshot sees them. */
public final class AcidDirectory {
  /** A minor compaction's wide range comes before the deltas that it replaces. */
  private static final Comparator<Directory> WIDEST_FIRST =
      Comparator.comparingLong(Directory::minWriteId)
          .thenComparing(Comparator.comparingLong(Directory::maxWriteId).reversed())
          .thenComparingInt(Directory::statementId)
          .thenComparing(Directory::path);

  private final Storage storage;
  private final Snapshot snapshot;

  /** Files and directories from before the table became transactional. */
  private final List<FileStatus> originals = new ArrayList<>();

  private final List<Directory> directories = new ArrayList<>();

  /** A missing directory counts as an empty one. */
  public AcidDirectory(Storage storage, Path location, Snapshot snapshot) {
    this.storage = storage;
    this.snapshot = snapshot;
    for (FileStatus entry : storage.listVisible(location)) {
      Optional<Directory> directory =
          entry.isDirectory() ? AcidLayout.parse(entry.getPath()) : Optional.empty();
      if (!directory.isPresent()) {
        originals.add(entry);
      } else if (isVisible(directory.get())) {
        directories.add(directory.get());
      }
    }
  }

  private boolean isVisible(Directory directory) {
    OptionalLong transaction = directory.visibilityTransaction();
    return !transaction.isPresent() || snapshot.isTransactionCommitted(transaction.getAsLong());
  }

  private Stream<Directory> of(Type type) {
    return directories.stream().filter(directory -> directory.type() == type);
  }

  /** Whether a committed base makes readers pass over a write. */
  boolean hides(long writeId) {
    return of(Type.BASE)
        .filter(base -> base.maxWriteId() > writeId)
        .anyMatch(
            base ->
                base.visibilityTransaction().isPresent()
                    || snapshot.isCommitted(base.maxWriteId()));
  }

  /** Of two with one write id, the later compaction's, as the cleaner will delete the other. */
  private Optional<Directory> base() {
    return of(Type.BASE)
        .filter(this::isValidBase)
        .max(
            Comparator.comparingLong(Directory::maxWriteId)
                .thenComparingLong(base -> base.visibilityTransaction().orElse(0)));
  }

  /** An overwrite's base needs its own write. A compaction's holds all writes up to its id. */
  private boolean isValidBase(Directory base) {
    boolean ownWrite = snapshot.isCommitted(base.maxWriteId());
    boolean allWrites = snapshot.haveAllEndedUpTo(base.maxWriteId());
    return ownWrite != allWrites && AcidLayout.isCompacted(storage, base) ? allWrites : ownWrite;
  }

  /**
   * Deltas and delete deltas are chosen apart. Hive 3's compactor renames the two into place one
   * after the other, and the first must not hide what only the second replaces.
   */
  private List<Directory> current(Type type, Optional<Directory> base) {
    List<Directory> current = new ArrayList<>();
    long covered = base.map(Directory::maxWriteId).orElse(0L);
    for (Directory delta : of(type).sorted(WIDEST_FIRST).collect(Collectors.toList())) {
      Directory last = current.isEmpty() ? null : current.get(current.size() - 1);
      if (delta.maxWriteId() > covered
          ? snapshot.isAnyCommitted(Math.max(covered + 1, delta.minWriteId()), delta.maxWriteId())
          : last != null && delta.maxWriteId() == covered && isSameWrite(last, delta)) {
        current.add(delta);
        covered = delta.maxWriteId();
      }
    }
    return current;
  }

  /**
   * Whether {@code next} has further rows of the write, rather than rows compacted into {@code
   * previous}.
   */
  private static boolean isSameWrite(Directory previous, Directory next) {
    return previous.statementId() >= 0
        || previous.statementId() == next.statementId()
            && previous.minWriteId() == next.minWriteId()
            && previous.visibilityTransaction().equals(next.visibilityTransaction());
  }

  /** AcidUtils.getAcidState fails on such a directory, so its rows have no defined visibility. */
  private void rejectMalformedNames() {
    for (FileStatus entry : originals) {
      if (entry.isDirectory() && AcidLayout.hasAcidPrefix(entry.getPath())) {
        throw LoadException.conflict(
            "The directory %s has the prefix of a base or delta, but no valid write id. Hive"
                + " cannot read it either. Move it out of the table.",
            entry.getPath());
      }
    }
  }

  /** The files that hold rows. Those of one directory are in the order of their row ids. */
  public List<ListedFile> dataFiles() {
    rejectMalformedNames();
    Optional<Directory> base = base();
    List<ListedFile> files = new ArrayList<>();
    if (base.isPresent()) {
      files.addAll(filesOf(base.get()));
    } else {
      storage.filesAmong(originals).forEach(file -> files.add(ListedFile.original(file)));
    }
    current(Type.DELTA, base).forEach(delta -> files.addAll(filesOf(delta)));
    return files;
  }

  public List<ListedFile> deleteFiles() {
    return current(Type.DELETE_DELTA, base()).stream()
        .flatMap(delta -> filesOf(delta).stream())
        .collect(Collectors.toList());
  }

  private List<ListedFile> filesOf(Directory directory) {
    List<FileStatus> files = storage.filesBelow(directory.path());
    Set<Path> paths = files.stream().map(FileStatus::getPath).collect(Collectors.toSet());
    return files.stream()
        .filter(file -> !AcidLayout.isSideFile(file.getPath()))
        .map(
            file ->
                new ListedFile(
                    file, directory, paths.contains(AcidLayout.sideFile(file.getPath()))))
        .collect(Collectors.toList());
  }

  /** Whether more rows were inserted than deleted. */
  boolean holdsRows(ToLongFunction<Path> rowsInFile) {
    ToLongFunction<ListedFile> count =
        file -> file.status().getLen() == 0 ? 0 : rowsInFile.applyAsLong(file.path());
    long rows = -deleteFiles().stream().mapToLong(count).sum();
    for (Iterator<ListedFile> unread = dataFiles().iterator(); rows <= 0 && unread.hasNext(); ) {
      rows += count.applyAsLong(unread.next());
    }
    return rows > 0;
  }
}
