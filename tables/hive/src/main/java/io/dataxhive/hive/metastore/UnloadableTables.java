package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.SqlQuoting;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.Table;

/** Refuses the tables that no load can fill correctly, each with what to do instead. */
final class UnloadableTables {
  private static final Pattern ENCRYPTS =
      Pattern.compile("orc\\.(encrypt|mask)|parquet\\.encryption\\.(column\\.keys|footer\\.key)");

  private UnloadableTables() {}

  /** {@code tool} is "reader" or "writer". */
  static void refuseWithoutFiles(TableName name, Table table, String tool) {
    if (table.getTableType().endsWith("VIEW")) {
      throw LoadException.badJob("%s is a view. Name the table under it.", name);
    }
    ForeignFormats.refuseTableFormat(name, table, tool);
    if (table.getParameters().containsKey("storage_handler")) {
      throw LoadException.badJob(
          "%s is kept by the storage handler %s. Use that system's own %s.",
          name, table.getParameters().get("storage_handler"), tool);
    }
  }

  static void refuse(TableName name, Table table) {
    refuseWithoutFiles(name, table, "writer");
    if (table.getSd().getSortColsSize() > 0) {
      throw LoadException.badJob(
          "%s keeps its buckets sorted (SORTED BY), which a load cannot. Load a table without"
              + " SORTED BY, and INSERT from it. Or, if no query needs the order, run in Hive:"
              + " ALTER TABLE %s NOT SORTED; and overwrite or drop the partitions that exist.",
          name, SqlQuoting.table(name));
    }
    if (table.getSd().isStoredAsSubDirectories()) {
      throw LoadException.badJob(
          "%s keeps skewed values in directories, which is not supported. Run ALTER TABLE %s NOT"
              + " STORED AS DIRECTORIES.",
          name, name);
    }
    if (table.getParameters().containsKey("spark.sql.sources.schema.numBuckets")) {
      throw LoadException.badJob(
          "%s was bucketed by Spark, whose filters and joins would miss rows that another writer"
              + " adds. Load a table without buckets, and INSERT from it in Spark.",
          name);
    }
    HiveTable.properties(table, table.getSd())
        .forEach(
            (key, value) -> {
              if (ENCRYPTS.matcher(key).matches() && !value.trim().isEmpty()) {
                throw LoadException.badJob(
                    "%s sets %s, but a load would write its columns unencrypted. Load another"
                        + " table, and INSERT from it.",
                    name, key);
              }
            });
  }
}
