package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.hive.metastore.LayoutUpdate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The directories that a {@link DirectoryCommitter} writes to, and whoever keeps their list. */
public interface PlainTable {
  /** Tells a recovery what became of a dead job's {@link LayoutUpdate}. */
  interface Updates {
    /** For a writer that has no metastore. */
    Updates UNKNOWN =
        (id, partitions) -> {
          throw LoadException.conflict(
              "Only the metastore knows whether a dead job's overwrite of %s has landed. Run a"
                  + " hivewriter job on the table first.",
              partitions.get(0));
        };

    boolean hasLanded(String id, List<String> partitions);
  }

  /** Where all jobs on the table keep their markers. */
  Path location();

  /** The directory of the job's static partition, or else the table's. */
  Path directory();

  String describe(PartitionName partition);

  /** The write mode applies only to the entries whose names start with this. */
  default String filePrefix() {
    return "";
  }

  /** Refuses a place where plain files must not go. It writes nothing. */
  default void check() {}

  /** Runs before the job first writes. */
  default void beforeStaging() {}

  /** Where the partitions lie now, or would. Fails if the table would misread the job's files. */
  Map<PartitionName, Path> locate(Set<PartitionName> partitions);

  /**
   * Follows {@link #locate}, and adds the partitions that are missing. That precedes their files,
   * as Hive's INSERT INTO empties the directory of a partition that it does not know.
   */
  default Map<PartitionName, Path> register(Map<PartitionName, Path> located) {
    return located;
  }

  /** What must commit the publication, if partitions would otherwise misread its files. */
  default Optional<LayoutUpdate> update(Set<PartitionName> partitions) {
    return Optional.empty();
  }

  default Updates updates() {
    return Updates.UNKNOWN;
  }

  /** Runs while the new files and the old ones are in place. It stops the commit by throwing. */
  default void afterFilesMoved(Map<PartitionName, Path> locations) {}

  /** Must not fail, as the rows have landed. */
  default void afterCommit(Map<PartitionName, List<Path>> newFiles) {}

  /** Follows the commit and its cleanup, and must not fail either. */
  default void recordSize(Map<PartitionName, List<Path>> newFiles, List<DataFile> committed) {}
}
