package io.dataxhive.hive.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.schema.SchemaChange;
import io.dataxhive.hive.metastore.HiveTable;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.TableAlteration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.io.MD5Hash;

/**
 * The table properties that name the source tables from which a table was loaded. They let a job
 * notice that one of those has disappeared.
 */
public final class SourceRegistry {

  private static final int TABLES_PER_CALL = 100;
  private static final int LOCK_WAIT_SECONDS = 5;

  private final Metastore metastore;

  public SourceRegistry(Metastore metastore) {
    this.metastore = metastore;
  }

  /**
   * Records the source of a table that no job has created. If the table is busy, the next run tries
   * again. Each source has a property of its own, as several may fill different partitions.
   */
  public void recordSource(TableName name, String origin) {
    String property = SourceProperties.ORIGIN + "." + MD5Hash.digest(origin.getBytes(UTF_8));
    Cleanup.attempt(
        "record the source of " + name,
        () -> {
          HiveTable table = HiveTable.load(metastore, name);
          Map<String, String> properties = table.schema().storage().properties();
          if (!properties.containsKey(SourceProperties.ORIGIN)
              && !properties.containsKey(property)) {
            new TableAlteration(metastore, table)
                .apply(
                    current -> new SchemaChange(current, Collections.emptyList(), column -> false),
                    Collections.singletonMap(property, origin),
                    LOCK_WAIT_SECONDS);
          }
        });
  }

  /**
   * Returns the recorded sources of the tables that match {@code pattern}, by table name.
   *
   * @param pattern its table name contains a * for any text
   * @param skippedNames tables whose sources are not needed
   */
  public Map<String, List<String>> listSources(TableName pattern, Set<String> skippedNames) {
    String database = pattern.database();
    List<String> names = listTables(pattern);
    names.removeAll(skippedNames);
    Map<String, List<String>> sources = new TreeMap<>();
    for (int start = 0; start < names.size(); start += TABLES_PER_CALL) {
      List<String> batch = names.subList(start, Math.min(names.size(), start + TABLES_PER_CALL));
      for (Table table : readTables(database, batch)) {
        sources.put(
            table.getTableName(),
            table.getParameters().entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(SourceProperties.ORIGIN))
                .map(Map.Entry::getValue)
                .collect(Collectors.toList()));
      }
    }
    return sources;
  }

  /** Returns the names of the tables and views that match {@code pattern}. */
  public List<String> listTables(TableName pattern) {
    String database = pattern.database();
    return new ArrayList<>(
        metastore.call(
            "list the tables of " + database,
            client ->
                client.getDatabases(database).isEmpty()
                    ? Collections.<String>emptyList()
                    : client.getTables(database, pattern.table())));
  }

  private Collection<Table> readTables(String database, List<String> names) {
    return metastore.call(
        "read the tables of " + database, client -> client.getTableObjectsByName(database, names));
  }
}
