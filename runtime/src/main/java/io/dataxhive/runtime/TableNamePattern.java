package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The writer's "table" in a job with table patterns, where * stands for a source table's name. */
public final class TableNamePattern {
  private final TargetOptions options;
  private final TableName pattern;
  private final Map<String, String> sourceByTarget = new HashMap<>();

  TableNamePattern(TargetOptions options) {
    this.options = options;
    pattern = options.getTableName();
    if (!pattern.table().contains("*")) {
      throw LoadException.badJob(
          "The reader's \"tables\" needs a * in the writer's \"table\", as in \"shop_*\". It stands"
              + " for the name of each source table.");
    }
    if (!options.matchesByName()) {
      throw LoadException.badJob(
          "With the reader's \"tables\", columns match by name. Remove the writer's \"column\".");
    }
    if (options.isStreaming()) {
      throw LoadException.badJob(
          "With the reader's \"tables\", each table is committed once. Remove the option"
              + " \"commit\".");
    }
    if (!options.isIdempotent() && WriteMode.of(options.getRaw()) == WriteMode.APPEND) {
      throw LoadException.badJob(
          "An append of many tables needs a \"label\", such as the day. Without one, a rerun after"
              + " a failure would double the tables that were committed.");
    }
  }

  /** Returns the text that replaces the * for {@code sourceTable}. */
  public static String normalizeName(String sourceTable) {
    return sourceTable.toLowerCase(Locale.ROOT).replaceAll("[\\p{Punct}\\s\\p{Cntrl}]", "_");
  }

  /** Returns the name, without its database, of the table that {@code sourceTable} is loaded to. */
  String getTargetName(String sourceTable) {
    return pattern.table().replace("*", normalizeName(sourceTable));
  }

  TargetOptions getOptions(String sourceTable) {
    return options.with("table", getTargetName(sourceTable)).with("database", pattern.database());
  }

  /** Like {@link #getOptions}, but rejects a target that an earlier source table has. */
  TargetOptions reserveTarget(String sourceTable) {
    TargetOptions table = getOptions(sourceTable);
    String other = sourceByTarget.put(getTargetName(sourceTable), sourceTable);
    if (other != null) {
      throw LoadException.badJob(
          "The source tables \"%s\" and \"%s\" would both be loaded into %s. Put one of them in"
              + " \"excludeTables\", and load it with a job of its own.",
          other, sourceTable, table.getTableName());
    }
    return table;
  }

  static void requireValid(TableName target) {
    if (!target.table().matches("\\w+")) {
      throw LoadException.badJob(
          "Hive allows only the letters a to z, digits and _ in a table's name. Put this table in"
              + " \"excludeTables\", and load it under another name with a job of its own.");
    }
  }
}
