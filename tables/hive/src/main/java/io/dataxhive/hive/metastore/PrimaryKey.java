package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysRequest;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;

/** Reads a table's PRIMARY KEY constraint, which Hive records and does not enforce. */
public final class PrimaryKey {
  private PrimaryKey() {}

  /** Empty if it has none. */
  public static List<String> of(Metastore metastore, TableName table) {
    return metastore
        .call(
            "read the primary key of " + table,
            client ->
                client.getPrimaryKeys(new PrimaryKeysRequest(table.database(), table.table())))
        .stream()
        .sorted(Comparator.comparingInt(SQLPrimaryKey::getKey_seq))
        .map(part -> TableName.normalize(part.getColumn_name()))
        .collect(Collectors.toList());
  }
}
