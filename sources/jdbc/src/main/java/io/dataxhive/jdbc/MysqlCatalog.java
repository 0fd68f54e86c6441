package io.dataxhive.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Metadata queries of MySQL and MariaDB, for the bundled driver and a user's. */
final class MysqlCatalog {
  /** Indexes in a row of SHOW COLUMNS. */
  private static final int FIELD = 0;

  private static final int EXTRA = 5;

  private MysqlCatalog() {}

  /** Connector/J reports the product name MySQL for either server. */
  static boolean isMariaDb(SourceDatabase database) throws SQLException {
    return database.connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
  }

  /** See {@link SourceDatabase#offsetAt}. */
  static int readZoneOffset(SourceDatabase database, long epochSecond) throws SQLException {
    String sql =
        String.format(
            Locale.ROOT,
            "SELECT TIMESTAMPDIFF(SECOND, '1970-01-01', FROM_UNIXTIME(%1$d)) - %1$d",
            epochSecond);
    return Integer.parseInt(database.query(sql).get(0)[0]);
  }

  /** Makes the job's {@code *} select invisible columns too, which the server omits from it. */
  static void addInvisibleColumns(SourceDatabase database, CatalogEntry entry) throws SQLException {
    List<String> selectList = database.options.selectList;
    List<String> wildcardColumns = new ArrayList<>();
    boolean hasInvisibleColumn = false;
    for (String[] column : database.query("SHOW COLUMNS FROM " + entry.sql)) {
      String extra = String.valueOf(column[EXTRA]);
      boolean isInvisible = extra.contains("INVISIBLE");
      if (!isInvisible || !containsColumn(selectList, column[FIELD])) {
        wildcardColumns.add(database.quote(column[FIELD]));
        hasInvisibleColumn |= isInvisible;
      }
      // MariaDB appends a system-versioned table's ROW END to its key; current rows share one
      // value.
      // It allows no other generated column in a primary key.
      int keyIndex = entry.primaryKey.indexOf(column[FIELD]);
      boolean endsKey = keyIndex > 0 && keyIndex == entry.primaryKey.size() - 1;
      if (endsKey && isInvisible && extra.contains("GENERATED") && isMariaDb(database)) {
        entry.primaryKey.remove(keyIndex);
      }
    }
    if (hasInvisibleColumn && selectList.contains("*")) {
      // SHOW COLUMNS omits columns on which the login has no privilege, whereas this query fails.
      database.query("SELECT * FROM " + entry.sql + " LIMIT 0");
      entry.selectList =
          selectList.stream()
              .map(item -> item.equals("*") ? String.join(", ", wildcardColumns) : item)
              .collect(Collectors.joining(", "));
    }
  }

  private static boolean containsColumn(List<String> selectList, String column) {
    return selectList.stream()
        .flatMap(item -> Stream.of(item.split(",")))
        .map(item -> QualifiedName.unquote(item.trim(), UnaryOperator.identity()))
        .anyMatch(column::equalsIgnoreCase);
  }
}
