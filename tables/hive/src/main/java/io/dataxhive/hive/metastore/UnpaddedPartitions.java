package io.dataxhive.hive.metastore;

import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.metastore.utils.FileUtils;

/**
 * Finds the partitions whose char values lack the padding that Hive gives them. Hive 3 makes those
 * when a dynamic partition comes from a string, and so did version 1 of this writer. A padded twin
 * would escape an overwrite, and MySQL and Derby cannot even tell the two names apart.
 */
public final class UnpaddedPartitions {
  private UnpaddedPartitions() {}

  /** Each of them by its padded name, unless the table has that one too. */
  public static Map<PartitionName, PartitionName> of(Metastore metastore, TableSchema table) {
    Map<PartitionName, PartitionName> byPaddedName = new HashMap<>();
    List<Column> columns = table.partitionColumns();
    if (columns.stream().map(Column::type).noneMatch(PartitionName::isPadded)) {
      return byPaddedName;
    }
    Set<String> paths =
        new HashSet<>(
            metastore.call(
                "list the partitions of " + table.name(),
                client ->
                    client.listPartitionNames(
                        table.name().database(), table.name().table(), (short) -1)));
    for (String path : paths) {
      List<String> values = new ArrayList<>();
      List<String> padded = new ArrayList<>();
      for (String part : path.split("/")) {
        String value = FileUtils.unescapePathName(part.substring(part.indexOf('=') + 1));
        padded.add(PartitionName.pad(columns.get(values.size()).type(), value));
        values.add(value);
      }
      PartitionName paddedName = new PartitionName(Column.names(columns), padded);
      if (!paths.contains(paddedName.path())) {
        byPaddedName.put(paddedName, new PartitionName(Column.names(columns), values));
      }
    }
    return byPaddedName;
  }
}
