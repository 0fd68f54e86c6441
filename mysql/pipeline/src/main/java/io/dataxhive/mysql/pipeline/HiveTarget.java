package io.dataxhive.mysql.pipeline;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.DescribeOutput;
import io.dataxhive.api.util.JdbcSession;
import io.dataxhive.api.util.SqlQuoting;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Hive table that keeps the query's rows, one partition for each day. */
final class HiveTarget {
  private static final Pattern DUPLICATE =
      Pattern.compile("Ambiguous column reference (\\S+) in q\\b");

  private final JdbcSession hive;
  private final TableName table;

  HiveTarget(JdbcSession hive, TableName table) {
    this.hive = hive;
    this.table = table;
  }

  /** Prepares the session, and asks for the columns of a query that has no rows. */
  List<ResultColumn> columnsOf(List<String> sessionStatements, String withLimitZero) {
    sessionStatements.forEach(
        sql -> hive.run("run the " + sql.split("\\s")[0] + " statement", sql));
    return ResultColumn.of(resultColumns("compile the query", withLimitZero));
  }

  /** The name and the type of each column in a query's result. */
  private List<String[]> resultColumns(String action, String sql) {
    return hive.call(
        action,
        connection -> {
          try (Statement statement = connection.createStatement()) {
            return namesAndTypes(statement.executeQuery(sql).getMetaData());
          }
        });
  }

  private static List<String[]> namesAndTypes(ResultSetMetaData result) throws SQLException {
    List<String[]> columns = new ArrayList<>();
    for (int i = 1; i <= result.getColumnCount(); i++) {
      String type = result.getColumnTypeName(i).toLowerCase(Locale.ROOT);
      if (type.equals("decimal")) {
        type += "(" + result.getPrecision(i) + "," + result.getScale(i) + ")";
      } else if (type.endsWith("char")) {
        type += "(" + result.getPrecision(i) + ")";
      }
      String name = result.getColumnLabel(i).replaceFirst("^[^.]*\\.", "");
      columns.add(new String[] {name.toLowerCase(Locale.ROOT), type});
    }
    return columns;
  }

  /** Hive 4 renames a query's duplicate column, and objects only once that is a subquery. */
  void requireCompiles(OverwriteScript script) {
    try {
      resultColumns("compile the query as the DAG will run it", script.withLimitZero);
    } catch (LoadException e) {
      Matcher duplicate = DUPLICATE.matcher(e.getMessage());
      throw duplicate.find() ? ResultColumn.duplicate(duplicate.group(1)) : e;
    }
  }

  /** The statements that create what is missing. Refuses a table with another schema. */
  List<String> createStatements(List<ResultColumn> columns, String owner, String lifecycle) {
    List<String> statements = new ArrayList<>();
    if (!lists("SHOW DATABASES", table.database())) {
      statements.add("CREATE DATABASE IF NOT EXISTS " + SqlQuoting.name(table.database()));
    } else if (lists("SHOW TABLES IN " + SqlQuoting.name(table.database()), table.table())) {
      requireSchema(columns);
      return statements;
    }
    statements.add(
        String.format(
            "CREATE TABLE %s (\n  %s\n)\nPARTITIONED BY (`dt` string)\nSTORED AS PARQUET\n"
                + "TBLPROPERTIES ('parquet.compression'='SNAPPY', 'lifecycle'=%s, 'owner'=%s)",
            SqlQuoting.table(table),
            columns.stream()
                .map(column -> column.quoted() + " " + column.hiveType)
                .collect(joining(",\n  ")),
            SqlQuoting.hiveString(lifecycle),
            SqlQuoting.hiveString(owner)));
    return statements;
  }

  private boolean lists(String show, String name) {
    return hive.run("look for " + table, show).stream().anyMatch(row -> name.equals(row[0]));
  }

  void requireSchema(List<ResultColumn> columns) {
    DescribeOutput described =
        new DescribeOutput(
            hive.run("describe " + table, "DESCRIBE FORMATTED " + SqlQuoting.table(table)));
    List<String> partitionColumns = withTypes(described.partitionColumns());
    if (!partitionColumns.equals(Collections.singletonList("dt string"))) {
      throw SchemaMismatch.error(
          "Hive", table, "its partition columns are " + partitionColumns + ", not [dt string]");
    }
    if (!described.details().getOrDefault("SerDe Library:", "").endsWith("ParquetHiveSerDe")) {
      throw SchemaMismatch.error("Hive", table, "it is not stored as Parquet");
    }
    List<String> found = withTypes(described.columns());
    List<String> needed =
        columns.stream().map(column -> column.name + " " + column.hiveType).collect(toList());
    Optional<String> difference = SchemaMismatch.firstDifference(found, needed);
    if (difference.isPresent()) {
      throw SchemaMismatch.error("Hive", table, difference.get());
    }
  }

  private static List<String> withTypes(Map<String, String> columns) {
    return columns.keySet().stream().map(name -> name + " " + columns.get(name)).collect(toList());
  }

  boolean hasPartition(LocalDate day) {
    String sql = "SHOW PARTITIONS " + SqlQuoting.table(table) + " PARTITION (dt='" + day + "')";
    return !hive.run("list the partitions of " + table, sql).isEmpty();
  }
}
