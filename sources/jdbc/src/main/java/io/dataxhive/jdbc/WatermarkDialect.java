package io.dataxhive.jdbc;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The SQL and catalog queries that an incremental read needs from one kind of server. */
abstract class WatermarkDialect {

  final SourceDatabase database;

  WatermarkDialect(SourceDatabase database) {
    this.database = database;
  }

  /** A table or view that the login can see. */
  static final class Relation {
    final String schema;
    final String name;

    /** Whether a name without a schema refers to it. */
    final boolean isInSearchPath;

    Relation(String schema, String name, boolean isInSearchPath) {
      this.schema = schema;
      this.name = name;
      this.isInSearchPath = isInSearchPath;
    }
  }

  /** Differs between the servers that one list of URLs, or one load balancer, can reach. */
  abstract String readServerId() throws SQLException;

  abstract String getCurrentTimestampSql();

  /** SQL whose text value starts with yyyy-MM-dd HH:mm:ss, in the session's zone. */
  abstract String formatLocalTime(String expression);

  String quoteLocalTime(String formatted) {
    return "TIMESTAMP '" + formatted + "'";
  }

  /** The condition that {@code column} contains no time. */
  String getUnsetCondition(String column) {
    return column + " IS NULL";
  }

  /** Whether the next three methods are supported. */
  abstract boolean supportsEpochSeconds();

  /** SQL for the whole seconds since 1970 of an instant. */
  abstract String formatEpochSecond(String expression);

  /**
   * SQL that compares as less than or equal to every instant from {@code lookbackSeconds} before
   * {@code watermark}, which is a value of {@link #formatEpochSecond}.
   */
  abstract String getLowerBound(long watermark, long lookbackSeconds);

  /**
   * The condition that an instant {@code shiftSeconds} earlier has the same local date-time in the
   * session's zone.
   *
   * @param isStored whether {@code column} is selected directly from a base table
   */
  abstract String getRepeatedTimeCondition(String column, int shiftSeconds, boolean isStored);

  abstract List<Relation> listRelations() throws SQLException;

  /** {@code schema} is null for the connection's own. */
  abstract SourceDefinition readDefinition(String schema, String name) throws SQLException;

  final String queryValue(String sql, String... parameters) throws SQLException {
    return database.query(sql, parameters).get(0)[0];
  }

  /** For a table, or for a view together with the tables that it reads. */
  final SourceDefinition readTableDefinition(QualifiedName name) throws SQLException {
    SourceDefinition definition = readDefinition(name.schema, name.table);
    if (definition.viewQuery != null) {
      addReferencedTables(definition);
    }
    return definition;
  }

  final SourceDefinition readQueryDefinition(String query) throws SQLException {
    SourceDefinition definition = new SourceDefinition();
    definition.viewQuery = query;
    addReferencedTables(definition);
    return definition;
  }

  /** Matches names as words, without parsing SQL: a false match only causes a full read. */
  private void addReferencedTables(SourceDefinition view) throws SQLException {
    List<Relation> relations = listRelations();
    Set<Relation> visited = new HashSet<>();
    Deque<String> queries = new ArrayDeque<>(Arrays.asList(view.viewQuery));
    while (!queries.isEmpty()) {
      String query = queries.pop();
      for (Relation relation : relations) {
        if ((relation.isInSearchPath || containsName(query, relation.schema))
            && containsName(query, relation.name)
            && visited.add(relation)) {
          SourceDefinition table = readDefinition(relation.schema, relation.name);
          view.fingerprint.append(table.fingerprint);
          view.isReadable &= table.isReadable;
          table.cascadingColumns.forEach(
              column -> view.cascadingColumns.add(relation.name + "." + column));
          if (table.viewQuery != null) {
            queries.add(table.viewQuery);
          }
        }
      }
    }
  }

  private static boolean containsName(String query, String name) {
    return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)").matcher(query).find();
  }
}
