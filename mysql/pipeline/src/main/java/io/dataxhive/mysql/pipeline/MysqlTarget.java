package io.dataxhive.mysql.pipeline;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.JdbcSession;
import io.dataxhive.api.util.SqlQuoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The MySQL table, and the staging table that holds a day's rows until all have arrived. */
final class MysqlTarget {
  // A query's column cannot have these names, because of the hyphen.
  static final String RUN = "`sync-run`";
  private static final String STAGED_AT = "`sync-time`";

  private final TableName source;
  private final List<ResultColumn> columns;

  MysqlTarget(TableName source, List<ResultColumn> columns) {
    this.source = source;
    this.columns = columns;
  }

  static String staging(TableName source) {
    return source.table() + "__staging";
  }

  /** Removes the staged rows of one run. */
  static String discard(TableName source, String run) {
    return "DELETE FROM " + SqlQuoting.name(staging(source)) + " WHERE " + RUN + " = '" + run + "'";
  }

  /** Deletes the rows that killed runs staged over a week ago, but not those of a live run. */
  List<String> beforeSync() {
    return Arrays.asList(
        "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ",
        discard(source, "${run}") + " OR " + STAGED_AT + " < NOW() - INTERVAL 7 DAY");
  }

  /** Replaces the day in one transaction. */
  List<String> afterSync() {
    String table = SqlQuoting.name(source.table());
    return Arrays.asList(
        // Gap locks keep two runs from each adding a copy. The named lock spares them a deadlock.
        "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ",
        "DO GET_LOCK('" + staging(source) + "', 3600)",
        "START TRANSACTION",
        "DELETE FROM " + table + " WHERE `dt` = '${dt}'",
        String.format(
            "INSERT INTO %s (`dt`, %s) SELECT '${dt}', %s FROM %s WHERE %s = '${run}'",
            table,
            ResultColumn.names(columns),
            columns.stream().map(ResultColumn::fromStaging).collect(joining(", ")),
            SqlQuoting.name(staging(source)),
            RUN),
        discard(source, "${run}"),
        "COMMIT");
  }

  /** The statements that create what is missing. Refuses a table with another schema. */
  List<String> createStatements(JdbcSession mysql) {
    List<String> target = new ArrayList<>();
    target.add("`dt` date NOT NULL");
    List<String> staged = new ArrayList<>();
    staged.add(RUN + " varchar(36) NOT NULL");
    staged.add(STAGED_AT + " timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP");
    for (ResultColumn column : columns) {
      target.add(column.quoted() + " " + column.mysqlType);
      staged.add(column.quoted() + " " + column.stagingType());
    }
    List<String> statements = new ArrayList<>();
    createTable(mysql, source.table(), target).ifPresent(statements::add);
    createTable(mysql, staging(source), staged).ifPresent(statements::add);
    return statements;
  }

  private Optional<String> createTable(JdbcSession mysql, String table, List<String> definitions) {
    String where = " WHERE table_schema = DATABASE() AND table_name = '" + table + "'";
    List<String[]> found =
        mysql.run(
            "look for " + table,
            "SELECT engine, table_comment FROM information_schema.tables" + where);
    if (found.isEmpty()) {
      return Optional.of(
          String.format(
              "CREATE TABLE %s (\n  %s,\n  KEY (%s)\n) ENGINE=InnoDB ROW_FORMAT=DYNAMIC DEFAULT"
                  + " CHARSET=utf8mb4 COMMENT='%s'",
              SqlQuoting.name(table),
              String.join(",\n  ", definitions),
              definitions.get(0).split(" ")[0],
              comment(source.toString())));
    }
    String comment = found.get(0)[1];
    if (!"InnoDB".equalsIgnoreCase(found.get(0)[0])) {
      throw SchemaMismatch.error(
          "MySQL",
          table,
          "it is not an InnoDB table, so a day cannot be replaced in one transaction");
    }
    if (comment.startsWith(comment("")) && !comment.equals(comment(source.toString()))) {
      throw SchemaMismatch.error("MySQL", table, "another pipeline fills it (" + comment + ")");
    }
    requireColumns(
        table,
        definitions,
        mysql.run(
            "read " + table,
            "SELECT column_name, column_type, character_set_name, column_key"
                + " FROM information_schema.columns"
                + where
                + " ORDER BY ordinal_position"));
    return Optional.empty();
  }

  private static String comment(String hiveTable) {
    return "hive-to-mysql: " + hiveTable;
  }

  private static void requireColumns(String table, List<String> definitions, List<String[]> found) {
    Optional<String> difference =
        SchemaMismatch.firstDifference(
            found.stream().map(MysqlTarget::describe).collect(toList()),
            definitions.stream()
                .map(column -> withoutWidth(column.replaceAll("`| NOT NULL.*", "")))
                .collect(toList()));
    if (difference.isPresent()) {
      throw SchemaMismatch.error("MySQL", table, difference.get());
    }
    if (found.get(0)[3].isEmpty()) {
      throw SchemaMismatch.error("MySQL", table, "no index starts with " + found.get(0)[0]);
    }
  }

  private static String describe(String[] column) {
    boolean holdsAllText = column[2] == null || column[2].equals("utf8mb4");
    return withoutWidth(column[0] + " " + column[1]) + (holdsAllText ? "" : " in " + column[2]);
  }

  /** MariaDB shows int as int(11). */
  private static String withoutWidth(String column) {
    return column.replaceFirst("int\\(\\d+\\)", "int");
  }
}
