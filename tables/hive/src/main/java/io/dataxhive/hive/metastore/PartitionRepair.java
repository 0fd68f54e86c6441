package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.formats.schema.PartitionClause;
import io.dataxhive.formats.schema.PartitionName;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** Words the statement that brings a partition in line with its table, and keeps its rows. */
final class PartitionRepair {
  private PartitionRepair() {}

  static String advise(
      TableName table, List<FieldSchema> columns, PartitionName partition, List<FieldSchema> own) {
    return PartitionClause.canName(partition)
        ? "To bring it in line, run in Hive: " + statement(table, columns, partition, own) + ";"
        : "Bring it in line with ALTER TABLE ... CASCADE, or drop it.";
  }

  private static String statement(
      TableName table, List<FieldSchema> columns, PartitionName partition, List<FieldSchema> own) {
    String target = "TABLE " + SqlQuoting.table(table) + PartitionClause.of(partition);
    for (int i = 0; i < columns.size(); i++) {
      if (i == own.size()) {
        return "ALTER "
            + target
            + columns.stream()
                .skip(i)
                .map(PartitionRepair::define)
                .collect(Collectors.joining(", ", " ADD COLUMNS (", ")"));
      }
      if (!define(own.get(i)).equals(define(columns.get(i)))) {
        return "ALTER "
            + target
            + " CHANGE COLUMN "
            + SqlQuoting.name(own.get(i).getName())
            + " "
            + define(columns.get(i));
      }
    }
    // Hive.loadPartition gives an overwritten partition the table's format and buckets.
    return "INSERT OVERWRITE "
        + target
        + columns.stream()
            .map(column -> SqlQuoting.name(column.getName()))
            .collect(Collectors.joining(", ", " SELECT ", " FROM "))
        + SqlQuoting.table(table)
        + PartitionClause.where(partition);
  }

  private static String define(FieldSchema column) {
    return SqlQuoting.name(column.getName()) + " " + column.getType();
  }
}
