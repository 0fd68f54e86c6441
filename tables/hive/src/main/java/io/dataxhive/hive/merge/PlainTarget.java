package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.directory.DirectoryCommitter;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.read.TableFiles;
import io.dataxhive.runtime.table.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Replaces the files of a plain table that hold a changed key. No lock keeps other writers out. */
public final class PlainTarget extends MergeTarget {
  private final DirectoryCommitter committer;
  private OutputFileFactory output;
  private long bytesAfterCommit;

  public PlainTarget(
      TableClient client, DirectoryCommitter committer, TableOptions table, KeyOptions options) {
    super(client, table.write().partition(), options);
    this.committer = committer;
  }

  @Override
  public void check() {
    committer.checkData();
    committer.checkPermissions();
  }

  @Override
  public boolean begin() {
    output = committer.begin().orElse(null);
    return output != null;
  }

  @Override
  public boolean isCommittedByOtherJob() {
    return committer.isCommittedByOtherJob();
  }

  @Override
  TableFiles list() {
    return committer.betweenPublications(() -> list(null));
  }

  @Override
  TableFiles beginAttempt() {
    return list();
  }

  @Override
  boolean commit(
      TableFiles scanned, List<PartitionChange> changes, ChangeWriter writer, Summary summary) {
    List<DataFile> files = new ArrayList<>();
    Map<PartitionName, List<FileStatus>> replaced = new HashMap<>();
    bytesAfterCommit = bytesOf(scanned);
    for (PartitionChange change : changes) {
      Set<Path> entries =
          change.removed.writeIds().stream()
              .map(position -> entryOf(change, change.dataFiles().get(position.intValue())))
              .collect(Collectors.toSet());
      Predicate<ListedFile> leaves = file -> entries.contains(entryOf(change, file));
      replaced.put(
          change.name,
          entries.stream()
              .sorted()
              .map(client.storage()::requirePresent)
              .collect(Collectors.toList()));
      files.addAll(writer.write(change, leaves, output));
      bytesAfterCommit -=
          change.dataFiles().stream()
              .filter(leaves)
              .mapToLong(file -> file.status().getLen())
              .sum();
    }
    bytesAfterCommit += files.stream().mapToLong(DataFile::bytes).sum();
    committer.commit(
        PartitionChange.names(changes),
        files,
        (partition, location) -> replaced.get(partition),
        () -> requireUnchanged(scanned),
        summary);
    return true;
  }

  /** A file in a subdirectory, as Hive's UNION leaves them, goes together with that directory. */
  private static Path entryOf(PartitionChange change, ListedFile file) {
    Path entry = file.path();
    while (entry.depth() > change.files.partition.location().depth() + 1) {
      entry = entry.getParent();
    }
    return entry;
  }

  /** A new file counts too, as it may hold a key that this job is about to add. */
  private void requireUnchanged(TableFiles scanned) {
    if (!list(null).isSameAs(scanned)) {
      throw LoadException.transientConflict(
          "Another writer has changed the files of %s since this job scanned their keys. No rows"
              + " were changed. Run the job again.",
          client.schema().name());
    }
  }

  private static long bytesOf(TableFiles table) {
    return table.partitions().stream()
        .flatMap(partition -> partition.dataFiles.stream())
        .mapToLong(file -> file.status().getLen())
        .sum();
  }

  @Override
  Optional<TableFiles> listAfterCommit() {
    return Optional.of(list()).filter(files -> bytesOf(files) == bytesAfterCommit);
  }

  @Override
  public void close() {
    committer.close();
  }
}
