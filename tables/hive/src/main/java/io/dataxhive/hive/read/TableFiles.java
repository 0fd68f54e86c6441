package io.dataxhive.hive.read;

import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.hive.acid.AcidLayout;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.metastore.ReadableTable;
import io.dataxhive.hive.metastore.Snapshot;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The files of a table at one moment, for a writer that reads them under a lock of its own. */
public final class TableFiles {
  private final ReadableTable table;
  private final Storage storage;
  private final ReadRules rules;
  private final Snapshot writes;
  private final List<PartitionFiles> partitions;

  /**
   * Lists the partitions that have the values of {@code scope}.
   *
   * @param writes null unless the table is transactional
   */
  public TableFiles(
      ReadableTable table, Storage storage, ReadRules rules, PartitionSpec scope, Snapshot writes) {
    this.table = table;
    this.storage = storage;
    this.rules = rules;
    this.writes = writes;
    partitions =
        table.partitions(partitionNames(table, scope)).stream()
            .map(partition -> PartitionFiles.list(storage, partition, writes))
            .collect(Collectors.toList());
  }

  public static List<PartitionName> partitionNames(ReadableTable table, PartitionSpec scope) {
    return new Selection(table, Collections.emptyList(), scope).among(table.partitionNames());
  }

  public ReadableTable table() {
    return table;
  }

  public List<PartitionFiles> partitions() {
    return Collections.unmodifiableList(partitions);
  }

  /** Null unless the table is transactional. */
  public Snapshot writes() {
    return writes;
  }

  /** For the named columns, which may be partition columns, of one of {@link #partitions}. */
  public PartitionReader reader(PartitionFiles files, List<String> columns) {
    return new PartitionReader(
        new Selection(table, columns, PartitionSpec.NONE), writes, files, storage, rules);
  }

  /**
   * The write id of a file's oldest row, deleted or not. Only a full ACID file keeps that through a
   * compaction, so for any other it is the newest that its directory may hold.
   */
  public long oldestWriteId(PartitionFiles files, ListedFile file) {
    AcidLayout.Directory directory = file.directory().orElse(null);
    if (directory == null) {
      return 0;
    }
    if (table.kind() != TableKind.FULL_ACID || directory.statementId() >= 0) {
      return directory.maxWriteId();
    }
    return reader(files, Collections.emptyList())
        .opener
        .readIds(
            file,
            decoder ->
                !decoder.holdsEvents()
                    ? directory.maxWriteId()
                    : decoder.next() == null
                        ? Long.MAX_VALUE
                        : decoder.events().originalWriteId(0));
  }

  /** Whether another listing found the same files. A partition without any does not count. */
  public boolean isSameAs(TableFiles other) {
    return PartitionFiles.areSame(withFiles(), other.withFiles());
  }

  private List<PartitionFiles> withFiles() {
    return partitions.stream()
        .filter(files -> !files.dataFiles.isEmpty())
        .collect(Collectors.toList());
  }
}
