package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.CheckConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DefaultConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.NotNullConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.SQLCheckConstraint;
import org.apache.hadoop.hive.metastore.api.SQLDefaultConstraint;
import org.apache.hadoop.hive.metastore.api.SQLNotNullConstraint;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** Reads a table and its constraints from the metastore. */
final class TableReader {
  private TableReader() {}

  static HiveTable read(IMetaStoreClient client, TableName name) throws TException {
    Table table = definition(client, name);
    String catalog = table.isSetCatName() ? table.getCatName() : Warehouse.DEFAULT_CATALOG_NAME;
    for (SQLCheckConstraint check :
        client.getCheckConstraints(
            new CheckConstraintsRequest(catalog, name.database(), name.table()))) {
      if (check.isEnable_cstr()) {
        throw LoadException.badJob(
            "%s has the constraint CHECK (%s), which only Hive can enforce. Load another"
                + " table and INSERT from it, or drop the constraint.",
            name, check.getCheck_expression());
      }
    }
    Set<String> required =
        client
            .getNotNullConstraints(
                new NotNullConstraintsRequest(catalog, name.database(), name.table()))
            .stream()
            .filter(SQLNotNullConstraint::isEnable_cstr)
            .map(SQLNotNullConstraint::getColumn_name)
            .collect(Collectors.toSet());
    Map<String, String> defaults =
        client
            .getDefaultConstraints(
                new DefaultConstraintsRequest(catalog, name.database(), name.table()))
            .stream()
            .filter(SQLDefaultConstraint::isEnable_cstr)
            .collect(
                Collectors.toMap(
                    SQLDefaultConstraint::getColumn_name,
                    SQLDefaultConstraint::getDefault_value,
                    (first, second) -> second));
    return new HiveTable(name, table, required, defaults);
  }

  /** Without the constraints. */
  static Table definition(IMetaStoreClient client, TableName name) throws TException {
    try {
      return client.getTable(name.database(), name.table());
    } catch (NoSuchObjectException e) {
      List<String> databases = client.getAllDatabases();
      if (!databases.contains(name.database())) {
        throw LoadException.badJob(
            "The database \"%s\" does not exist. %s",
            name.database(), Spelling.suggest(name.database(), databases));
      }
      throw LoadException.badJob(
          "The table %s does not exist. Create it, or correct \"database\" and \"table\". %s",
          name, Spelling.suggest(name.table(), client.getAllTables(name.database())));
    }
  }
}
