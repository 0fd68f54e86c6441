package io.dataxhive.spark;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Cleanup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.Option;

/**
 * Drops the lists of files and the rows that Spark has cached of a table. A full refresh starts
 * Spark's own metastore client, which may not work at all, so only a session that has read the
 * table gets one.
 */
final class SessionCaches {
  private static final Map<SparkSession, Set<String>> READ = new WeakHashMap<>();

  private SessionCaches() {}

  static void noteIfRead(SparkSession session, LogicalPlan node) {
    Option<CatalogTable> table =
        node instanceof HiveTableRelation
            ? Option.apply(((HiveTableRelation) node).tableMeta())
            : node instanceof LogicalRelation
                ? ((LogicalRelation) node).catalogTable()
                : Option.empty();
    if (table.isDefined()) {
      TableIdentifier name = table.get().identifier();
      synchronized (READ) {
        READ.computeIfAbsent(session, first -> new HashSet<>()).add(withoutCatalog(name));
      }
    }
  }

  /** The rows have landed, so a failure is only logged. */
  static void refresh(TableName table) {
    TableIdentifier name = new TableIdentifier(table.table(), Option.apply(table.database()));
    String task = "refresh Spark's view of " + table;
    for (SparkSession session : readers(withoutCatalog(name))) {
      Cleanup.attempt(
          task, () -> session.catalog().refreshTable("spark_catalog." + name.quotedString()));
    }
    // Without DataxHiveExtensions no read is noted.
    Cleanup.attempt(
        task, () -> SparkSession.active().sessionState().catalog().invalidateCachedTable(name));
  }

  private static String withoutCatalog(TableIdentifier name) {
    return new TableIdentifier(name.table(), name.database()).unquotedString();
  }

  private static List<SparkSession> readers(String table) {
    List<SparkSession> readers = new ArrayList<>();
    synchronized (READ) {
      READ.forEach(
          (session, tables) -> {
            if (tables.contains(table) && !session.sparkContext().isStopped()) {
              readers.add(session);
            }
          });
    }
    return readers;
  }
}
