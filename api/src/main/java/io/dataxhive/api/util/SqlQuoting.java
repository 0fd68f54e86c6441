package io.dataxhive.api.util;

import io.dataxhive.api.TableName;

/** Quotes names and text, so that a server never reads them as SQL. */
public final class SqlQuoting {
  private SqlQuoting() {}

  /** The name of a database, table or column. Hive and MySQL quote these alike. */
  public static String name(String identifier) {
    return "`" + identifier.replace("`", "``") + "`";
  }

  public static String table(TableName table) {
    return name(table.database()) + "." + name(table.table());
  }

  /**
   * A string literal for the clauses that Hive reads with BaseSemanticAnalyzer.unescapeSQLString,
   * which PARTITION and LOAD DATA's path are not.
   *
   * <p>A brace is escaped because Hive's VariableSubstitution fills in ${name} before the statement
   * is parsed, even between quotes.
   */
  public static String hiveString(String text) {
    return "'"
        + text.replaceAll("[\\\\'{]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r")
        + "'";
  }
}
