package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a server's catalog says about a table. */
final class CatalogEntry {

  private static final String QUERY_ORIGIN = "a query";

  /** What follows FROM. */
  final String sql;

  final String origin;

  /** Replaces the job's select list, unless it is null. */
  String selectList;

  boolean isBaseTable;
  String comment = "";
  final Map<String, String> columnComments = new HashMap<>();

  /** For the columns that were declared as arrays of arrays. */
  final Map<String, Integer> dimensions = new HashMap<>();

  final List<String> primaryKey = new ArrayList<>();

  /** The columns of each unique index, by its name. They may be left out beside a primary key. */
  private final Map<String, List<String>> uniqueKeys = new TreeMap<>();

  /** The columns with which an index starts. */
  final Set<String> indexed = new HashSet<>();

  /**
   * For each column that can split the table: the SQL that prints its value as a literal, with %s
   * for the column. The server must compare such a literal as it orders the column.
   */
  final Map<String, String> literals = new HashMap<>();

  CatalogEntry(String sql, String origin) {
    this.sql = sql;
    this.origin = origin;
  }

  /** For a join or a subquery, of which the catalog knows nothing. */
  static CatalogEntry ofSql(String sql) {
    return new CatalogEntry(sql, QUERY_ORIGIN);
  }

  boolean isQuery() {
    return origin.equals(QUERY_ORIGIN);
  }

  /** {@code isUsable} is false for a nullable column, an expression or a partial index. */
  void addUniqueKeyColumn(String index, String column, boolean isUsable) {
    uniqueKeys.computeIfAbsent(index, name -> new ArrayList<>()).add(isUsable ? column : null);
  }

  /** The usable unique keys, those with the fewest columns first. */
  List<List<String>> getUniqueKeys() {
    return uniqueKeys.values().stream()
        .filter(key -> !key.contains(null))
        .sorted(Comparator.comparingInt(List::size))
        .collect(Collectors.toList());
  }

  /** The columns to split by, which may be none. The start of a key serves as well as all of it. */
  List<String> splitKey(String splitPk, boolean needsIndex) {
    List<String> key = new ArrayList<>();
    if (splitPk != null) {
      String name = QualifiedName.unquote(splitPk, UnaryOperator.identity());
      literals.keySet().stream().filter(name::equalsIgnoreCase).limit(1).forEach(key::add);
      if (!needsIndex || !key.isEmpty() && indexed.containsAll(key)) {
        return key;
      }
      key.clear();
    }
    for (String column : primaryKey) {
      if (!literals.containsKey(column)) {
        break;
      }
      key.add(column);
    }
    return key;
  }

  SourceColumn complete(SourceColumn column) {
    SourceColumn completed = column.withComment(columnComments.get(column.name()));
    if (column.hiveType().startsWith("array")) {
      for (int level = 1; level < dimensions.getOrDefault(column.name(), 1); level++) {
        completed = completed.asArray();
      }
    }
    return completed;
  }
}
