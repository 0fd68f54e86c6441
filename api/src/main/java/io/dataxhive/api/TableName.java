package io.dataxhive.api;

import java.io.Serializable;
import java.util.Locale;

/** A database and a table, in lower case as the metastore keeps them. */
public final class TableName implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String database;
  private final String table;

  public TableName(String database, String table) {
    this.database = database;
    this.table = table;
  }

  /** A name without the spaces and backticks around it, in lower case. */
  public static String normalize(String name) {
    return name.trim().replaceFirst("^`(.*)`$", "$1").toLowerCase(Locale.ROOT);
  }

  public String database() {
    return database;
  }

  public String table() {
    return table;
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
