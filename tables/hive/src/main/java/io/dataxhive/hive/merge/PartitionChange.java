package io.dataxhive.hive.merge;

import io.dataxhive.formats.orc.RowIdSet;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.RowSpool;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.read.PartitionFiles;
import io.dataxhive.hive.read.RowIds;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The rows that one partition gains and loses. */
final class PartitionChange {
  final PartitionName name;

  /** Null for a new partition. */
  final PartitionFiles files;

  /** By their {@link RowIds}. */
  final RowIdSet removed;

  /** The numbers of the rows to write, for each run of the spool that has any. */
  final Map<RowSpool.Run, BitSet> written = new LinkedHashMap<>();

  PartitionChange(PartitionName name, PartitionFiles files, RowIdSet removed) {
    this.name = name;
    this.files = files;
    this.removed = removed;
  }

  List<ListedFile> dataFiles() {
    return files == null ? Collections.emptyList() : files.dataFiles;
  }

  static Set<PartitionName> names(List<PartitionChange> changes) {
    return changes.stream()
        .map(change -> change.name)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
