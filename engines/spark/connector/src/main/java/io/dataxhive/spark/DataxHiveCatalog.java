package io.dataxhive.spark;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.distributed.Catalog;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A metastore's tables as targets of INSERT, insertInto, writeTo and toTable. */
public final class DataxHiveCatalog implements TableCatalog {
  private String name;
  private SparkOptions options;

  @Override
  public void initialize(String catalogName, CaseInsensitiveStringMap given) {
    SparkVersion.requireSupported();
    name = catalogName;
    options = new SparkOptions(given.asCaseSensitiveMap());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String[] defaultNamespace() {
    return new String[] {new Options(options.forCore()).text("database", "default")};
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    try (Catalog catalog = new Catalog(options.forCore())) {
      String database = database(namespace);
      if (namespace.length > 1 || !catalog.databases().contains(database)) {
        throw new NoSuchNamespaceException(namespace);
      }
      return catalog.tables(database).stream()
          .map(table -> Identifier.of(new String[] {database}, table))
          .toArray(Identifier[]::new);
    }
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    if (table.namespace().length <= 1) {
      String database = database(table.namespace());
      try (Catalog catalog = new Catalog(options.forCore())) {
        Optional<TableSchema> shape = catalog.find(database, table.name());
        if (shape.isPresent()) {
          return SparkTable.ofCatalog(options.withTable(database, table.name()), shape.get());
        }
      }
    }
    throw new NoSuchTableException(table);
  }

  private String database(String[] namespace) {
    return TableName.normalize((namespace.length == 0 ? defaultNamespace() : namespace)[0]);
  }

  @Override
  @Deprecated
  public Table createTable(
      Identifier table,
      StructType schema,
      Transform[] partitioning,
      Map<String, String> properties) {
    throw onlyWrites("Create", table);
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) {
    throw onlyWrites("Alter", table);
  }

  @Override
  public boolean dropTable(Identifier table) {
    throw onlyWrites("Drop", table);
  }

  @Override
  public void renameTable(Identifier table, Identifier newName) {
    throw onlyWrites("Rename", table);
  }

  private UnsupportedOperationException onlyWrites(String verb, Identifier table) {
    return new UnsupportedOperationException(
        "The catalog " + name + " only inserts into tables. " + verb + " " + table + " in Hive.");
  }
}
