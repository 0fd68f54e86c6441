package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.schema.TableStorage;
import io.dataxhive.formats.schema.TextSerde;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;

/** A table as the metastore or HiveServer2 described it at one moment. */
public final class HiveTable {
  private final Table definition;
  private final FileType fileType;
  private final TableSchema schema;

  /** Refuses a table that no load can fill correctly. */
  public HiveTable(
      TableName name, Table definition, Set<String> required, Map<String, String> defaults) {
    UnloadableTables.refuse(name, definition);
    StorageDescriptor storage = definition.getSd();
    this.definition = definition;
    fileType = ForeignFormats.fileType(name.toString(), storage, "loaded");
    Function<List<FieldSchema>, List<Column>> columns =
        fields ->
            fields.stream()
                .map(
                    field ->
                        new Column(
                            field.getName(),
                            field.getType(),
                            required.contains(field.getName()),
                            defaults.get(field.getName())))
                .collect(Collectors.toList());
    schema =
        new TableSchema(
            name,
            columns.apply(columnsAsRead(storage)),
            columns.apply(definition.getPartitionKeys()),
            kind(definition),
            definition.getCreateTime(),
            new TableStorage(
                new Path(storage.getLocation()),
                fileType,
                bucketing(),
                properties(definition, storage),
                fileLayout(storage)));
  }

  public static HiveTable load(Metastore metastore, TableName name) {
    return metastore.call("read table " + name, client -> TableReader.read(client, name));
  }

  /** Empty if there is no such table. Its constraints are not read. */
  public static Optional<HiveTable> find(Metastore metastore, TableName name) {
    return metastore.call(
        "read table " + name,
        client -> {
          try {
            return Optional.of(unconstrained(name, client.getTable(name.database(), name.table())));
          } catch (NoSuchObjectException e) {
            return Optional.empty();
          }
        });
  }

  static HiveTable unconstrained(TableName name, Table definition) {
    return new HiveTable(name, definition, Collections.emptySet(), Collections.emptyMap());
  }

  /** The table as it is now. Its constraints are not read again. */
  HiveTable reload(Metastore metastore) {
    TableName name = schema.name();
    return unconstrained(
        name, metastore.call("read table " + name, client -> TableReader.definition(client, name)));
  }

  public TableSchema schema() {
    return schema;
  }

  public Table definition() {
    return definition.deepCopy();
  }

  /** Fails if partitions would misread files. Each keeps the layout with which it was added. */
  public void requireFits(FileLayout written, Map<PartitionName, StorageDescriptor> partitions) {
    Map<PartitionName, StorageDescriptor> misfits = new TreeMap<>(partitions);
    misfits.values().removeIf(own -> !written.whyMisreadBy(fileLayout(own)).isPresent());
    if (misfits.isEmpty()) {
      return;
    }
    PartitionName first = misfits.keySet().iterator().next();
    throw LoadException.badJob(
        "The partition %s of %s has other columns, buckets or another format than the table: %s.%s"
            + " %s",
        first,
        schema.name(),
        written.whyMisreadBy(fileLayout(misfits.get(first))).get(),
        misfits.size() == 1
            ? ""
            : " In all, " + misfits.size() + " of the job's partitions differ from the table.",
        repair(first, misfits.get(first)));
  }

  /** Whether a partition has other columns, buckets or another format than the table has now. */
  boolean isOutdated(StorageDescriptor own) {
    FileLayout tables = schema.storage().fileLayout();
    FileLayout partitions = fileLayout(own);
    return tables.whyMisreadBy(partitions).isPresent()
        || partitions.whyMisreadBy(tables).isPresent();
  }

  boolean lacksOnlyLastColumns(StorageDescriptor own) {
    return !fileLayout(own).whyMisreadBy(schema.storage().fileLayout()).isPresent();
  }

  private String repair(PartitionName partition, StorageDescriptor own) {
    // Rewriting such a partition with INSERT OVERWRITE turns its values into NULL on Hive 4.
    if (fileType == FileType.TEXT
        && fileType.inputFormat().equals(own.getInputFormat())
        && !textSettings(own).equals(textSettings(definition.getSd()))) {
      return "Give the table the partition's settings again, or "
          + (schema.isTransactional()
              ? "drop the partition and load it anew."
              : "overwrite the partition with hivewriter.");
    }
    return PartitionRepair.advise(
        schema.name(), definition.getSd().getCols(), partition, own.getCols());
  }

  private Map<String, String> textSettings(StorageDescriptor storage) {
    Map<String, String> settings = properties(definition, storage);
    TextSerde serde = TextSerde.of(settings);
    settings.keySet().removeIf(key -> !serde.readsBy(key));
    return settings;
  }

  private FileLayout fileLayout(StorageDescriptor storage) {
    Map<String, String> settings = new HashMap<>();
    if (fileType == FileType.TEXT) {
      settings.putAll(textSettings(storage));
    }
    settings.put("creation time", Integer.toString(definition.getCreateTime()));
    settings.put("table location", definition.getSd().getLocation());
    settings.put("kind", kind(definition).toString());
    settings.put("list of partition columns", signature(definition.getPartitionKeys()).toString());
    settings.put("input format", storage.getInputFormat());
    settings.put("SerDe", storage.getSerdeInfo().getSerializationLib());
    if (storage.getNumBuckets() > 0) {
      settings.put("number of buckets", Integer.toString(storage.getNumBuckets()));
      settings.put("list of bucket columns", String.valueOf(storage.getBucketCols()));
      settings.put("bucketing_version", Integer.toString(bucketing().version()));
    }
    if (storage.getSortColsSize() > 0) {
      settings.put("sort order", storage.getSortCols().toString());
    }
    // Hive reads full ACID files by the table's columns, whatever their partition says.
    return new FileLayout(
        settings,
        signature(
            columnsAsRead(kind(definition) == TableKind.FULL_ACID ? definition.getSd() : storage)));
  }

  /** OpenCSVSerde gives every column as a string, whatever type it was declared with. */
  static List<FieldSchema> columnsAsRead(StorageDescriptor storage) {
    return TextSerde.CSV.className().equals(storage.getSerdeInfo().getSerializationLib())
        ? storage.getCols().stream()
            .map(field -> new FieldSchema(field.getName(), "string", field.getComment()))
            .collect(Collectors.toList())
        : storage.getCols();
  }

  public static List<String> signature(List<FieldSchema> fields) {
    return fields.stream()
        .map(field -> field.getName() + " " + field.getType())
        .collect(Collectors.toList());
  }

  static TableKind kind(Table definition) {
    if (!Boolean.parseBoolean(definition.getParameters().get("transactional"))) {
      return TableKind.PLAIN;
    }
    return "insert_only"
            .equalsIgnoreCase(definition.getParameters().get("transactional_properties"))
        ? TableKind.INSERT_ONLY
        : TableKind.FULL_ACID;
  }

  public boolean allowsAutoCompaction() {
    return definition.getParameters().entrySet().stream()
        .noneMatch(
            property ->
                property.getKey().equalsIgnoreCase("no_auto_compaction")
                    && Boolean.parseBoolean(property.getValue()));
  }

  public boolean isExternal() {
    return MetaStoreUtils.isExternalTable(definition);
  }

  private Bucketing bucketing() {
    StorageDescriptor storage = definition.getSd();
    return storage.getNumBuckets() <= 0
        ? Bucketing.NONE
        : new Bucketing(
            storage.getBucketCols(),
            storage.getNumBuckets(),
            "2".equals(definition.getParameters().get("bucketing_version")) ? 2 : 1);
  }

  static Map<String, String> properties(Table table, StorageDescriptor storage) {
    Map<String, String> properties = new HashMap<>(storage.getSerdeInfo().getParameters());
    properties.putAll(table.getParameters());
    if (table.getPartitionKeysSize() > 0) {
      // SerDeUtils.createOverlayedProperties lays a partition's over the table's.
      properties.putAll(storage.getSerdeInfo().getParameters());
    }
    properties.put(TextSerde.PROPERTY, storage.getSerdeInfo().getSerializationLib());
    properties.values().removeIf(Objects::isNull);
    return properties;
  }

  StorageDescriptor storageDescriptor() {
    return definition.getSd().deepCopy();
  }
}
