package io.dataxhive.hive.load;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.SchemaChange;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.runtime.table.ChangeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Tells a source's new column from a renamed one. A job by key would leave the old name's values in
 * the rows that it does not touch, and the new name NULL in them.
 */
final class LostColumns {
  private static final String PROPERTY = "datax-hive.lost.columns";

  private LostColumns() {}

  /** Returns the table property that names the lost columns, unless the table has it already. */
  static Map<String, String> toRecord(
      TableSchema table, List<ColumnDefinition> sent, SchemaChange change, ChangeSource source) {
    List<String> lost = Column.names(table.columns());
    lost.removeIf(
        name ->
            !source.lacks(name) || sent.stream().anyMatch(column -> column.name().equals(name)));
    String recorded = table.storage().properties().getOrDefault(PROPERTY, "");
    List<String> justLost = new ArrayList<>(lost);
    justLost.removeAll(Arrays.asList(recorded.split(",")));
    if (!justLost.isEmpty() && !change.added().isEmpty()) {
      throw LoadException.badJob(
          "The source of %s has lost the column \"%s\" and gained \"%s\", which may be a rename. If"
              + " it is one, rename the table's column with ALTER TABLE ... CHANGE COLUMN. If not,"
              + " add the new one with ALTER TABLE ... ADD COLUMNS.",
          table.name(), justLost.get(0), change.added().get(0).name());
    }
    String now = String.join(",", lost);
    return now.equals(recorded) ? Collections.emptyMap() : Collections.singletonMap(PROPERTY, now);
  }
}
