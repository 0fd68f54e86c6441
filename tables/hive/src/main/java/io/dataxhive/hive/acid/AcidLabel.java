package io.dataxhive.hive.acid;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.acid.AcidLayout.Type;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.hive.metastore.Snapshot;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * Keeps a label's record in step with a commit, which cannot be done in one step: the load notes
 * its write before the commit, and whoever finds such a note looks up how that write ended. Callers
 * hold the label's lock, so the noted transaction has ended.
 */
final class AcidLabel {

  private final Label label;
  private final Storage storage;
  private final TableSchema table;
  private final PartitionLocator partitions;

  AcidLabel(Label label, Storage storage, TableSchema table, PartitionLocator partitions) {
    this.label = label;
    this.storage = storage;
    this.table = table;
    this.partitions = partitions;
  }

  String key() {
    return label.key();
  }

  boolean hasLanded(Supplier<Snapshot> snapshot) {
    List<String> note = storage.readLines(label.pendingFile());
    if (!note.isEmpty()
        && !label.hasLanded()
        && wasCommitted(
            Long.parseLong(note.get(0)), note.subList(1, note.size()), snapshot.get())) {
      landed();
    }
    storage.delete(label.pendingFile());
    return label.hasLanded();
  }

  /** Notes each new directory as if its partition lay at the default location. */
  void aboutToCommit(long writeId, Map<Path, PartitionName> written) {
    Path location = table.location();
    List<String> note = new ArrayList<>();
    note.add(Long.toString(writeId));
    written.forEach(
        (directory, partition) ->
            note.add(new Path(partition.under(location), directory.getName()).toUri().toString()));
    storage.writeLines(label.pendingFile(), note);
  }

  void notLanded() {
    storage.delete(label.pendingFile());
  }

  void landed() {
    storage.touch(label.landedFile());
    storage.delete(label.pendingFile());
    label.dropOldest();
  }

  /** Where the noted directories lie now: the table may have been renamed. */
  private List<Path> locate(List<String> noted) {
    List<String> columns = Column.names(table.partitionColumns());
    List<Path> directories = new ArrayList<>();
    Map<PartitionName, String> names = new HashMap<>();
    for (String uri : noted) {
      Path directory = new Path(URI.create(uri));
      Optional<PartitionName> partition = PartitionName.ofDirectory(directory.getParent(), columns);
      if (partition.isPresent()) {
        names.put(partition.get(), directory.getName());
      } else {
        // Version 1 noted a partition's own location.
        directories.add(directory);
      }
    }
    partitions
        .find(names.keySet())
        .forEach(
            (partition, location) -> directories.add(new Path(location, names.get(partition))));
    return directories;
  }

  /** Once its cleaner has removed an aborted write's files, Hive lists that write as committed. */
  private boolean wasCommitted(long writeId, List<String> noted, Snapshot snapshot) {
    if (!snapshot.isCommitted(writeId)) {
      return false;
    }
    List<Path> directories = locate(noted);
    // On an object store, a directory marker can remain after the files have been deleted.
    if (directories.stream()
        .anyMatch(own -> AcidLayout.isWritersOwn(storage, own) && storage.containsFiles(own))) {
      return true;
    }
    List<Path> compacted =
        directories.stream()
            .flatMap(own -> compactedOver(own, writeId))
            .collect(Collectors.toList());
    if (compacted.isEmpty()) {
      return false;
    }
    if (table.kind() != TableKind.FULL_ACID) {
      throw new LoadException(
          LoadException.Kind.UNKNOWN_OUTCOME,
          "An earlier run with the label \""
              + label
              + "\" died at its commit, and a compaction has since removed all trace of the"
              + " outcome. If its rows are in the table, rename "
              + label.pendingFile()
              + " to "
              + label.landedFile().getName()
              + "; if not, delete it. Then run the job again.",
          null);
    }
    return compacted.stream()
        .flatMap(other -> storage.listVisible(other).stream())
        .anyMatch(file -> OrcRows.anyInsertedBy(writeId, storage, file.getPath()));
  }

  /** The bases and deltas that a compaction may have made of one of the write's directories. */
  private Stream<Path> compactedOver(Path own, long writeId) {
    return AcidLayout.among(storage.listVisible(own.getParent()))
        .filter(other -> other.maxWriteId() >= writeId)
        .filter(
            other ->
                other.type() == Type.BASE
                    || other.type() == Type.DELTA && other.minWriteId() <= writeId)
        .map(AcidLayout.Directory::path);
  }
}
