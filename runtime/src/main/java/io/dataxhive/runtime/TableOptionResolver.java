package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.SchemaOptions;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.SourceTable;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Adapts the options of a job with table patterns to a table that lacks a key or a column. */
final class TableOptionResolver {
  private static final String INCREMENTAL_COLUMN = "incrementalColumn";

  private TableOptionResolver() {}

  /** Rejects an option whose column no table has, as it is probably misspelled. */
  static void requireColumnsExist(JobContext job, List<SourceTable> tables) {
    Map<String, String> optionsByColumn = new LinkedHashMap<>();
    new SchemaOptions(job.options.getRaw())
        .columnTypes()
        .keySet()
        .forEach(column -> optionsByColumn.put(column, "columnTypes"));
    Optional<KeyOptions> keys = job.options.getKeyOptions();
    keys.flatMap(KeyOptions::versionColumn)
        .ifPresent(column -> optionsByColumn.put(column, KeyOptions.VERSION_COLUMN));
    keys.flatMap(KeyOptions::deleteColumn)
        .ifPresent(column -> optionsByColumn.put(column, KeyOptions.DELETE_WHEN));
    Optional<String> incrementalColumn = job.source.getIncrementalColumn();
    Set<String> allColumns = new TreeSet<>();
    LoadException failure = null;
    for (Iterator<SourceTable> each = tables.iterator();
        each.hasNext() && (incrementalColumn.isPresent() || !optionsByColumn.isEmpty()); ) {
      try {
        SourceSchema schema = each.next().readSchema();
        allColumns.addAll(schema.names());
        optionsByColumn.keySet().removeAll(ColumnMapping.toHiveNames(schema.names()));
        incrementalColumn = incrementalColumn.filter(column -> !mayBeTimeColumn(schema, column));
      } catch (LoadException e) {
        // The table's own load reports this, if another table has the columns.
        failure = e;
      }
    }
    incrementalColumn.ifPresent(column -> optionsByColumn.put(column, INCREMENTAL_COLUMN));
    if (!optionsByColumn.isEmpty() && !tables.isEmpty()) {
      Map.Entry<String, String> unmatched = optionsByColumn.entrySet().iterator().next();
      throw LoadException.badJob(
              "The option \"%s\" names \"%s\", but no table of the job has such a column%s. Correct"
                  + " or remove it. %s",
              unmatched.getValue(),
              unmatched.getKey(),
              unmatched.getValue().equals(INCREMENTAL_COLUMN) ? " of dates or times" : "",
              failure == null
                  ? Spelling.suggest(unmatched.getKey(), allColumns)
                  : "One table could not be checked: " + failure.getMessage())
          .withRetryable(failure != null && failure.isRetryable());
    }
  }

  /** The type of a column that the job does not select is not known yet. */
  private static boolean mayBeTimeColumn(SourceSchema schema, String name) {
    return schema.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .map(column -> column.hiveType().matches("timestamp|date"))
        .findFirst()
        .orElseGet(() -> schema.storedColumns().stream().anyMatch(name::equalsIgnoreCase));
  }

  /**
   * Returns the writer's options for one table.
   *
   * @param changes receives each difference from the job's options, for the table's line in the log
   */
  static TargetOptions resolve(
      TargetOptions options, SourceSchema schema, Catalog catalog, Consumer<String> changes) {
    KeyOptions keys = options.getKeyOptions().orElse(null);
    if (keys == null) {
      return options;
    }
    List<String> columns = ColumnMapping.toHiveNames(schema.names());
    TargetOptions resolved = options;
    boolean hasDeleteColumn = keys.deleteColumn().filter(columns::contains).isPresent();
    if (keys.deleteColumn().isPresent() && !hasDeleteColumn) {
      resolved = resolved.with(KeyOptions.DELETE_WHEN, "");
      changes.accept("without deleteWhen, as the table has no such column");
    }
    // An overwrite would load the records that deleteWhen deletes, so there a key is required.
    if (options.isMirror()
        && !hasDeleteColumn
        && keys.primaryKey().isEmpty()
        && schema.primaryKey().isEmpty()
        && schema.getUniqueKeys().stream()
            .noneMatch(key -> columns.containsAll(ColumnMapping.toHiveNames(key)))
        && !catalog.hasPrimaryKey(options.getTableName())) {
      changes.accept("overwritten, as the table has no key");
      return resolved.toKeylessMirror();
    }
    if (keys.versionColumn().filter(column -> !columns.contains(column)).isPresent()) {
      resolved = resolved.with(KeyOptions.VERSION_COLUMN, "");
      changes.accept("without versionColumn, as the table has no such column");
    }
    return resolved;
  }
}
