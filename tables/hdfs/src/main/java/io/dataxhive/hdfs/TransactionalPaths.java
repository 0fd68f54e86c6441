package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.acid.AcidLayout;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What a transactional table's bases and deltas tell a job that has no metastore. */
final class TransactionalPaths {
  /** More than one, as some may have only files from before the table became transactional. */
  private static final int MOST_PARTITIONS_WITH_DATA = 10;

  private static final int MOST_LISTINGS = 200;

  private final Storage storage;

  TransactionalPaths(Storage storage) {
    this.storage = storage;
  }

  /** The path without the k=v parts at its end. */
  static Path tableOf(Path path) {
    return path.getName().contains("=") ? tableOf(path.getParent()) : path;
  }

  static LoadException refusal(Path directory) {
    return LoadException.badJob(
        "%s belongs to a transactional table, where Hive may never read plain files. Add"
            + " \"jdbcUrl\" and \"table\", or use hivewriter.",
        directory);
  }

  /** Refuses a directory of a transactional table, even that of a partition which is still new. */
  void requireOutside(Path directory) {
    if (AcidLayout.isDelta(directory)
        || holdsAny(storage.list(directory))
        || directory.getName().contains("=") && anyPartitionHoldsAny(tableOf(directory))) {
      throw refusal(directory);
    }
  }

  /** Looks at the partitions that changed last. */
  private boolean anyPartitionHoldsAny(Path table) {
    Deque<Path> waiting = new ArrayDeque<>(Collections.singleton(table));
    int withData = 0;
    for (int listings = 0;
        !waiting.isEmpty() && listings < MOST_LISTINGS && withData < MOST_PARTITIONS_WITH_DATA;
        listings++) {
      List<FileStatus> entries = listIfOpen(waiting.pop());
      if (holdsAny(entries)) {
        return true;
      }
      withData += entries.stream().anyMatch(FileStatus::isFile) ? 1 : 0;
      entries.stream()
          .filter(entry -> entry.isDirectory() && entry.getPath().getName().contains("="))
          .sorted(Comparator.comparingLong(FileStatus::getModificationTime))
          .forEach(partition -> waiting.push(partition.getPath()));
    }
    return false;
  }

  /** A job needs no access to the partitions beside its own. */
  private List<FileStatus> listIfOpen(Path directory) {
    try {
      return storage.listVisible(directory);
    } catch (LoadException closedToThisUser) {
      return Collections.emptyList();
    }
  }

  private static boolean holdsAny(List<FileStatus> entries) {
    return AcidLayout.among(entries).findAny().isPresent();
  }

  /**
   * Whether the latest load with files of these lengths lies below a base. Hive tells no client the
   * write id of its LOAD DATA, and renames the files.
   */
  boolean isBelowBase(Path partition, List<Long> lengths) {
    List<AcidLayout.Directory> newestFirst =
        AcidLayout.among(storage.list(partition))
            .sorted(Comparator.comparingLong(AcidLayout.Directory::maxWriteId).reversed())
            .collect(Collectors.toList());
    boolean belowBase = false;
    for (AcidLayout.Directory directory : newestFirst) {
      Stream<Long> found = storage.listVisible(directory.path()).stream().map(FileStatus::getLen);
      if (sorted(found).equals(sorted(lengths.stream()))) {
        return belowBase;
      }
      // A compactor's base holds the rows below it, and Hive 4 names it after its transaction.
      belowBase |=
          directory.type() == AcidLayout.Type.BASE
              && !directory.visibilityTransaction().isPresent();
    }
    return false;
  }

  private static List<Long> sorted(Stream<Long> lengths) {
    return lengths.sorted().collect(Collectors.toList());
  }
}
