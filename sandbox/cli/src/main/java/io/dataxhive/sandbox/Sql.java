package io.dataxhive.sandbox;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs HiveQL, and returns or prints what comes back. */
public final class Sql {
  /** Text up to a semicolon that lies outside quotes and comments. */
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?:'(?:\\\\.|[^'\\\\])*+'|\"(?:\\\\.|[^\"\\\\])*+\"|`[^`]*+`|--[^\\n]*+|[^;])++");

  private Sql() {}

  /** The rows of one statement, after a row of column names; none if it has no result. */
  public static List<List<Object>> execute(Connection connection, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int width = result.getMetaData().getColumnCount();
        rows.add(new ArrayList<>());
        for (int i = 1; i <= width; i++) {
          rows.get(0).add(result.getMetaData().getColumnLabel(i).replaceFirst(".*\\.", ""));
        }
        while (result.next()) {
          Object[] row = new Object[width];
          for (int i = 0; i < width; i++) {
            row[i] = result.getString(i + 1);
          }
          rows.add(Arrays.asList(row));
        }
      }
    }
    return rows;
  }

  /** Each row as its values joined by "|". */
  public static List<String> lines(List<List<Object>> rows) {
    return rows.stream().map(row -> line(row, "|")).toList();
  }

  /** The same for the result of a statement. */
  public static List<String> lines(Connection connection, String sql) throws SQLException {
    return lines(execute(connection, sql).stream().skip(1).toList());
  }

  private static String line(List<Object> row, String separator) {
    return row.stream()
        .map(value -> Objects.toString(value, "NULL"))
        .collect(Collectors.joining(separator));
  }

  /** A table's directory, as a URI. */
  public static String location(Connection connection, String table) {
    try {
      return lines(connection, "DESCRIBE FORMATTED " + table).stream()
          .filter(line -> line.startsWith("Location:"))
          .map(line -> line.split("\\|")[1].trim())
          .findFirst()
          .orElseThrow();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public static List<String> statements(String script) {
    return STATEMENT
        .matcher(script)
        .results()
        .map(found -> found.group().trim())
        .filter(sql -> !sql.replaceAll("--.*", "").isBlank())
        .toList();
  }

  static void print(Hive hive, String script) throws SQLException {
    try (Connection connection = hive.connect()) {
      for (String sql : statements(script)) {
        for (List<Object> row : execute(connection, sql)) {
          System.out.println(line(row, "\t"));
        }
      }
    }
  }
}
