package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.Source;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableListing;
import io.dataxhive.runtime.TableNamePattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What the tables of a source suggest for a mirror's job file. */
final class SourceAnalysis {
  /** Names such as updated_at, last_update, ModifiedDate and gmt_modified. */
  private static final Pattern CHANGE_TIME_NAME =
      Pattern.compile("(?i).*(update|modif|changed).*|mtime");

  /** The reason why a job cannot load a table, by the table's name. */
  final Map<String, String> excludedTables = new TreeMap<>();

  final List<String> tableNames;

  private final Map<String, Integer> tableCountsByColumn =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String databaseName = "source";

  SourceAnalysis(Source source) {
    Map<String, SourceTable> tables = new TreeMap<>();
    try (TableListing listing = source.listTables()) {
      tableNames = listing.getNames();
      tableNames.forEach(name -> tables.put(name, listing.getTable(name)));
    }
    Map<String, String> sourceByTarget = new HashMap<>();
    tables.forEach(
        (name, table) -> {
          String other = sourceByTarget.putIfAbsent(TableNamePattern.normalizeName(name), name);
          if (other == null) {
            addTable(name, table);
          } else {
            excludedTables.put(name, "It would have the same name in Hive as \"" + other + "\".");
          }
        });
  }

  private void addTable(String name, SourceTable table) {
    try {
      SourceSchema schema = table.readSchema();
      databaseName = schema.origin().split("\\.")[0];
      schema.columns().stream()
          .filter(column -> column.hiveType().equals("timestamp"))
          .map(SourceColumn::name)
          .filter(CHANGE_TIME_NAME.asMatchPredicate())
          .forEach(column -> tableCountsByColumn.merge(column, 1, Integer::sum));
    } catch (LoadException e) {
      if (e.isRetryable()) {
        throw e;
      }
      excludedTables.put(name, e.getMessage());
    }
  }

  /** Returns the writer's "table", with the database's name as far as Hive allows it. */
  String getTablePattern() {
    return TableNamePattern.normalizeName(databaseName).replaceAll("\\W", "_") + "_*";
  }

  /** Returns the change-time column that most tables have, with their number. */
  Optional<Map.Entry<String, Integer>> findIncrementalColumn() {
    return tableCountsByColumn.entrySet().stream().max(Map.Entry.comparingByValue());
  }
}
