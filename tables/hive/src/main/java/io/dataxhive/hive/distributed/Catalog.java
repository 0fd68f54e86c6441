package io.dataxhive.hive.distributed;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.TableDefinition;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.metastore.HiveTable;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.NewTable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;

/** An open metastore, for an engine that looks tables up or creates one. */
public final class Catalog implements AutoCloseable {
  private final Cluster cluster;
  private final Metastore metastore;

  /** Reads metaStoreUri and the cluster's options. */
  public Catalog(Map<String, ?> given) {
    Options options = new Options(given);
    cluster = new Cluster(new ClusterOptions(options));
    try {
      metastore = Metastore.connect(cluster, TableOptions.metastoreUris(options));
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** Reads the table that the options name. They need no writeMode. */
  public static TableSchema readSchema(Map<String, ?> options) {
    TableName name = TableOptions.tableName(new Options(options), "default");
    try (Catalog catalog = new Catalog(options)) {
      return catalog.read(name);
    }
  }

  public List<String> databases() {
    return metastore.call("list the databases", IMetaStoreClient::getAllDatabases);
  }

  public List<String> tables(String database) {
    return metastore.call(
        "list the tables of " + database, client -> client.getAllTables(database));
  }

  /** Empty if there is no such table. Refuses one that no load can fill. */
  public Optional<TableSchema> find(String database, String table) {
    TableName name = name(database, table);
    return exists(name) ? Optional.of(read(name)) : Optional.empty();
  }

  private TableSchema read(TableName name) {
    return HiveTable.load(metastore, name).schema();
  }

  /** The table is full ACID if {@code transactional}, and external otherwise. */
  public void createOrcTableIfMissing(
      String database,
      String table,
      List<Column> columns,
      List<Column> partitionColumns,
      boolean transactional) {
    TableName name = name(database, table);
    if (!exists(name)) {
      Map<String, String> properties =
          transactional ? Collections.emptyMap() : Collections.singletonMap("EXTERNAL", "TRUE");
      new NewTable(
              metastore,
              new TableDefinition(
                  name,
                  define(columns),
                  define(partitionColumns),
                  FileType.ORC,
                  transactional,
                  properties))
          .create();
    }
  }

  private static List<ColumnDefinition> define(List<Column> columns) {
    return columns.stream()
        .map(column -> new ColumnDefinition(column.name(), column.type().toString()))
        .collect(Collectors.toList());
  }

  private boolean exists(TableName name) {
    return metastore.call(
        "look for " + name, client -> client.tableExists(name.database(), name.table()));
  }

  private static TableName name(String database, String table) {
    return new TableName(TableName.normalize(database), TableName.normalize(table));
  }

  @Override
  public void close() {
    metastore.close();
    cluster.close();
  }
}
