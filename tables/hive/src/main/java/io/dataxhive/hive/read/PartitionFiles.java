package io.dataxhive.hive.read;

import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.StoredPartition;
import io.dataxhive.hive.acid.AcidDirectory;
import io.dataxhive.hive.acid.AcidLayout;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.metastore.Snapshot;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;

/** The files of one partition in a job's snapshot. */
public final class PartitionFiles {
  public final StoredPartition partition;
  public final List<ListedFile> dataFiles;
  final List<ListedFile> deleteFiles;

  private PartitionFiles(
      StoredPartition partition, List<ListedFile> dataFiles, List<ListedFile> deleteFiles) {
    this.partition = partition;
    this.dataFiles = withContent(dataFiles);
    this.deleteFiles = withContent(deleteFiles);
  }

  /** {@code writes} is null unless the table is transactional. */
  static PartitionFiles list(Storage storage, StoredPartition partition, Snapshot writes) {
    if (writes == null) {
      return new PartitionFiles(
          partition,
          storage.filesAmong(storage.listVisible(partition.location())).stream()
              .map(ListedFile::original)
              .collect(Collectors.toList()),
          Collections.emptyList());
    }
    AcidDirectory directory = new AcidDirectory(storage, partition.location(), writes);
    return new PartitionFiles(partition, directory.dataFiles(), directory.deleteFiles());
  }

  /** Returns the number of delta and delete delta directories that a reader must open. */
  public long countDeltas() {
    return Stream.concat(dataFiles.stream(), deleteFiles.stream())
        .map(ListedFile::directory)
        .filter(
            directory -> directory.isPresent() && directory.get().type() != AcidLayout.Type.BASE)
        .map(directory -> directory.get().path())
        .distinct()
        .count();
  }

  /** Returns the modification times of all data and delete files, in epoch milliseconds. */
  public LongStream streamModificationTimes() {
    return Stream.concat(dataFiles.stream(), deleteFiles.stream())
        .mapToLong(file -> file.status().getModificationTime());
  }

  /** Hive leaves empty files, of no format, for buckets that got no rows. */
  private static List<ListedFile> withContent(List<ListedFile> files) {
    return files.stream()
        .filter(file -> file.status().getLen() > 0 || file.mayGrow())
        .collect(Collectors.toList());
  }

  /** Whether a later listing found the same. */
  static boolean areSame(List<PartitionFiles> one, List<PartitionFiles> other) {
    return one.size() == other.size()
        && IntStream.range(0, one.size()).allMatch(i -> one.get(i).isSameAs(other.get(i)));
  }

  private boolean isSameAs(PartitionFiles other) {
    return partition.name().equals(other.partition.name())
        && dataFiles.size() == other.dataFiles.size()
        && IntStream.range(0, dataFiles.size())
            .allMatch(i -> isSameFile(dataFiles.get(i).status(), other.dataFiles.get(i).status()));
  }

  private static boolean isSameFile(FileStatus one, FileStatus other) {
    return one.getPath().equals(other.getPath())
        && one.getLen() == other.getLen()
        && one.getModificationTime() == other.getModificationTime();
  }
}
