package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.SqlQuoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.orc.TypeDescription;

/** What a table needs so that it can hold its source: columns at its end, and wider types. */
public final class SchemaChange {
  private final TableName table;
  private final boolean partitioned;
  private final List<ColumnDefinition> added = new ArrayList<>();
  private final List<ColumnDefinition> widened = new ArrayList<>();

  private final Predicate<String> isRetypable;

  /**
   * Rejects a change that would make Hive misread the table's files.
   *
   * @param isRetypable tests the name of a column that cannot be widened: whether it may take any
   *     type, as no file stores it
   */
  public SchemaChange(
      TableSchema schema, List<ColumnDefinition> wanted, Predicate<String> isRetypable) {
    this.isRetypable = isRetypable;
    table = schema.name();
    partitioned = !schema.partitionColumns().isEmpty();
    Map<String, Column> existing = new HashMap<>();
    schema.columns().forEach(column -> existing.put(column.name(), column));
    schema.partitionColumns().forEach(column -> existing.put(column.name(), column));
    for (ColumnDefinition column : wanted) {
      Column current = existing.get(column.name());
      if (current == null) {
        added.add(column);
      } else {
        compare(schema, current, column);
      }
    }
  }

  private void compare(TableSchema schema, Column current, ColumnDefinition wanted) {
    TypeDescription needed = TypeWidening.toHold(current.type(), wanted).orElse(null);
    boolean routesRows =
        schema.partitionColumns().contains(current)
            || schema.bucketing().columns().contains(current.name());
    if (needed == null && !routesRows && isRetypable.test(current.name())) {
      needed = wanted.type();
    }
    if (needed == null) {
      throw LoadException.badJob(
          "Column \"%s\" of %s is %s, but its source now needs %s, and the table's rows cannot"
              + " safely be given that type. Alter or recreate the table, or keep its type with"
              + " \"columnTypes\": {\"%1$s\": \"%3$s\"}.",
          current.name(), table, current.type(), wanted.type());
    }
    if (needed.equals(current.type())) {
      return;
    }
    if (routesRows) {
      throw LoadException.badJob(
          "Column \"%s\" of %s is %s, but its source now needs %s. It decides a row's partition or"
              + " bucket, so it cannot be widened. Recreate the table, or keep its type with"
              + " \"columnTypes\": {\"%1$s\": \"%3$s\"}.",
          current.name(), table, current.type(), needed);
    }
    widened.add(new ColumnDefinition(current.name(), needed.toString()));
  }

  public boolean isEmpty() {
    return added.isEmpty() && widened.isEmpty();
  }

  public List<ColumnDefinition> added() {
    return Collections.unmodifiableList(added);
  }

  /** Each has its new type, and no comment. */
  public List<ColumnDefinition> widened() {
    return Collections.unmodifiableList(widened);
  }

  /** The statements that would make the change. */
  public List<String> toSql() {
    String alter = "ALTER TABLE " + SqlQuoting.table(table);
    String cascade = partitioned ? " CASCADE" : "";
    List<String> statements = new ArrayList<>();
    for (ColumnDefinition column : widened) {
      statements.add(
          alter
              + " CHANGE COLUMN "
              + SqlQuoting.name(column.name())
              + " "
              + column.toSql()
              + cascade);
    }
    if (!added.isEmpty()) {
      statements.add(
          alter
              + " ADD COLUMNS"
              + TableDefinition.list(added.stream().map(ColumnDefinition::toSql))
              + cascade);
    }
    return statements;
  }
}
