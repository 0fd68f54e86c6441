package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.StoredPartition;
import io.dataxhive.formats.schema.TableKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.FileUtils;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;

/** A table as a reader needs it, which may be one that no load could fill. */
public final class ReadableTable {
  private final Metastore metastore;
  private final TableName name;
  private final Table definition;

  /** Refuses what has no files of its own. */
  public ReadableTable(Metastore metastore, TableName name) {
    this.metastore = metastore;
    this.name = name;
    definition =
        metastore.call("read table " + name, client -> TableReader.definition(client, name));
    UnloadableTables.refuseWithoutFiles(name, definition, "reader");
    if (definition.getPartitionKeysSize() == 0) {
      fileType(PartitionName.NONE, definition.getSd());
    }
  }

  public TableName name() {
    return name;
  }

  public TableKind kind() {
    return HiveTable.kind(definition);
  }

  /** Hive's own statements take no locks on an external table. */
  public boolean isExternal() {
    return MetaStoreUtils.isExternalTable(definition);
  }

  public Path location() {
    return new Path(definition.getSd().getLocation());
  }

  /** Empty if it has none. */
  public String comment() {
    return definition.getParameters().getOrDefault("comment", "");
  }

  /** Those of SELECT *, so with the partition columns at the end. */
  public List<ColumnDefinition> allColumns() {
    return Stream.concat(
            HiveTable.columnsAsRead(definition.getSd()).stream(),
            definition.getPartitionKeys().stream())
        .map(
            field ->
                new ColumnDefinition(
                    field.getName(), field.getType(), Objects.toString(field.getComment(), ""), 0))
        .collect(Collectors.toList());
  }

  public List<Column> columns() {
    return columns(HiveTable.columnsAsRead(definition.getSd()));
  }

  public List<Column> partitionColumns() {
    return columns(definition.getPartitionKeys());
  }

  private static List<Column> columns(List<FieldSchema> fields) {
    return fields.stream()
        .map(field -> new Column(field.getName(), field.getType()))
        .collect(Collectors.toList());
  }

  /** As they are now. A table with no partition columns has one, which is the whole of it. */
  public List<PartitionName> partitionNames() {
    List<String> columns = Column.names(partitionColumns());
    if (columns.isEmpty()) {
      return Collections.singletonList(PartitionName.NONE);
    }
    return Partitions.allPaths(metastore, name).stream()
        .map(
            path ->
                new PartitionName(
                    columns,
                    Stream.of(path.split("/"))
                        .map(part -> FileUtils.unescapePathName(part.split("=", 2)[1]))
                        .collect(Collectors.toList())))
        .sorted()
        .collect(Collectors.toList());
  }

  /** Fails if one of them is gone. */
  public List<StoredPartition> partitions(List<PartitionName> names) {
    Map<PartitionName, Partition> found =
        Partitions.fetch(metastore, name, Column.names(partitionColumns()), names);
    // Thousands of partitions mostly have one list of columns and one set of properties.
    Map<List<FieldSchema>, List<Column>> columns = new HashMap<>();
    Map<Map<String, String>, Map<String, String>> properties = new HashMap<>();
    List<StoredPartition> stored = new ArrayList<>();
    for (PartitionName partition : names) {
      if (!partition.isNone() && !found.containsKey(partition)) {
        throw LoadException.transientConflict(
            "The partition %s of %s was dropped as the job began. Run the job again.",
            partition, name);
      }
      StorageDescriptor storage =
          partition.isNone() ? definition.getSd() : found.get(partition).getSd();
      FileType type = fileType(partition, storage);
      stored.add(
          new StoredPartition(
              partition,
              new Path(storage.getLocation()),
              type,
              columns.computeIfAbsent(
                  readBy(type, HiveTable.columnsAsRead(storage)), ReadableTable::columns),
              properties.computeIfAbsent(
                  HiveTable.properties(definition, storage), Collections::unmodifiableMap)));
    }
    return stored;
  }

  /** Hive looks into ORC and Parquet with the table's columns, whatever the partition says. */
  private List<FieldSchema> readBy(FileType type, List<FieldSchema> partitions) {
    List<FieldSchema> tables = HiveTable.columnsAsRead(definition.getSd());
    if (type == FileType.PARQUET) {
      return tables.subList(0, Math.min(tables.size(), partitions.size()));
    }
    return type == FileType.ORC ? tables : partitions;
  }

  private FileType fileType(PartitionName partition, StorageDescriptor storage) {
    return ForeignFormats.fileType(partition.describeIn(name), storage, "read");
  }
}
