package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.SchemaOptions;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.TableScan;
import io.dataxhive.formats.convert.ArrangedRow;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.convert.RecordWidth;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.runtime.table.ChangeSource;
import io.dataxhive.runtime.table.TargetOptions;
import io.dataxhive.runtime.table.TargetTableSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Maps the columns of a scan to the fields of its target, by name or by index. */
final class ColumnMapping {
  final TableScan scan;

  private final SourceSchema schema;
  private final TargetOptions options;
  private final boolean hasTransformer;

  /** The source's column names, as Hive would store them. */
  private final List<String> sourceNames;

  /** The names that the source's columns have in the target. */
  private final List<String> targetNames;

  private List<String> fields;

  /** The source index of each of {@link #fields}, or null if they match by index. */
  private int[] sourceIndexes;

  ColumnMapping(TableScan scan, TargetOptions options, Optional<RecordInput> records) {
    this.scan = scan;
    this.options = options;
    schema = scan.getSchema();
    sourceNames = toHiveNames(schema.names());
    targetNames = options.matchesByName() ? sourceNames : options.getColumnNames();
    if (options.matchesByName()) {
      scan.requireStableColumnNames();
    }
    Optional<String> transformers = records.flatMap(RecordInput::describeTransformers);
    hasTransformer = transformers.isPresent();
    if (hasTransformer) {
      requireTransformable(transformers.get(), records.get().preservesColumnCount());
    }
  }

  static List<String> toHiveNames(Collection<String> names) {
    return names.stream().map(ColumnDefinition::hiveName).collect(Collectors.toList());
  }

  private void requireTransformable(String transformers, boolean preservesColumnCount) {
    if (scan.getIncrementalScan().isPresent() || options.isMirror()) {
      throw LoadException.badJob(
          "Neither \"incrementalColumn\" nor writeMode \"mirror\" can be used with a transformer."
              + " Remove it, and compute its values in the reader's \"column\".");
    }
    if (options.matchesByName() && !preservesColumnCount) {
      throw LoadException.badJob(
          "The %s may change a record's columns, so they cannot be matched by name. List them in"
              + " the writer's \"column\".",
          transformers);
    }
    for (SourceColumn column : schema.columns()) {
      if (column.hiveType().matches(".*[<,:]binary[,>].*")) {
        throw LoadException.badJob(
            "The source column \"%s\" holds bytes inside a nested value, which a record cannot"
                + " carry. Remove the transformer, or leave the column out.",
            column.name());
      }
    }
  }

  String getOrigin() {
    return schema.origin();
  }

  int getColumnCount() {
    return sourceNames.size();
  }

  TargetTableSpec createTableSpec(boolean isSelectedByPattern) {
    return new TargetTableSpec(
        this::getTargetColumns, scan, isSelectedByPattern, createChangeSource());
  }

  private ChangeSource createChangeSource() {
    Set<String> stored = new HashSet<>(toHiveNames(schema.storedColumns()));
    ChangeSource source =
        new ChangeSource(
            options.matchesByName() ? sourceNames : Collections.emptyList(),
            renameKey(schema.primaryKey()),
            schema.getUniqueKeys().stream()
                .map(this::renameKey)
                .filter(key -> !key.isEmpty())
                .collect(Collectors.toList()),
            schema.isSharded(),
            column -> options.matchesByName() && !stored.isEmpty() && !stored.contains(column));
    return scan.enforcesKeys() && !hasTransformer ? source.withEnforcedKeys() : source;
  }

  /** Returns a source key in the target's names, or none if the rows lack part of it. */
  private List<String> renameKey(List<String> sourceKey) {
    List<String> key = toHiveNames(sourceKey);
    if (targetNames.size() != getColumnCount() || !sourceNames.containsAll(key)) {
      return Collections.emptyList();
    }
    key.replaceAll(name -> targetNames.get(sourceNames.indexOf(name)));
    return key;
  }

  private List<ColumnDefinition> getTargetColumns() {
    if (targetNames.size() != getColumnCount()) {
      List<ColumnDefinition> typedColumns = options.getTypedColumns();
      if (typedColumns.isEmpty()) {
        requireColumnCount(targetNames);
      }
      return typedColumns;
    }
    Map<String, String> explicitTypes = TableOptions.columnTypes(options.getRaw());
    List<ColumnDefinition> columns = new ArrayList<>();
    for (int index = 0; index < targetNames.size(); index++) {
      SourceColumn source = schema.columns().get(index);
      ColumnDefinition column =
          new ColumnDefinition(
              targetNames.get(index), source.hiveType(), source.comment(), source.maxLength());
      String type = explicitTypes.get(column.name());
      columns.add(type == null ? column : column.withType(type));
    }
    columns.removeIf(column -> isCopiedPartitionColumn(column.name()));
    return columns;
  }

  /** Whether the job copies one partition, and so gives the column's value on both sides. */
  private boolean isCopiedPartitionColumn(String column) {
    return options.matchesByName()
        && scan.isConstant(column)
        && PartitionSpec.of(options.getRaw()).value(column) != null;
  }

  /** Rejects a "column" list that is longer or shorter than the source's rows. */
  void requireColumnCount(List<String> expectedFields) {
    int columnCount = getColumnCount();
    // A procedure's columns are not known before it runs.
    if (!options.matchesByName() && columnCount > 0 && columnCount != expectedFields.size()) {
      throw LoadException.badJob(
          "The source gives each row %s. Make the reader's columns match the writer's \"column\".",
          RecordWidth.conflict(columnCount, expectedFields));
    }
  }

  /** Sets the target's fields, and rejects names that do not match. */
  void matchFields(String target, List<String> targetFields) {
    fields = targetFields;
    if (!options.matchesByName()) {
      return;
    }
    PartitionSpec partition = PartitionSpec.of(options.getRaw());
    NameMatch match = new NameMatch(sourceNames, fields);
    List<String> problems = new ArrayList<>();
    match
        .problems()
        .forEach(
            (name, reason) -> {
              if (!isCopiedPartitionColumn(name)) {
                String text =
                    partition.value(name) == null
                        ? reason
                        : "has the name of a column in \"partition\"";
                problems.add(
                    "The source column \""
                        + name
                        + "\" "
                        + text
                        + (text.matches(".*[.?]") ? "" : "."));
              }
            });
    sourceIndexes = match.positions();
    for (int index = 0; index < sourceIndexes.length; index++) {
      if (sourceIndexes[index] == NameMatch.NOT_SENT
          && !SchemaOptions.evolveSchema(options.getRaw())) {
        problems.add("The table's column \"" + fields.get(index) + "\" is not in the source.");
      }
    }
    if (!problems.isEmpty()) {
      throw LoadException.badJob(
          "The columns of %s and of %s do not match by name. %s Choose or rename columns in the"
              + " reader's \"column\", list them by position in the writer's \"column\", or let"
              + " hivewriter follow the source with \"evolveSchema\".",
          schema.origin(), target, String.join(" ", problems));
    }
  }

  /** Returns a view of {@code row} in the order of the target's fields. */
  Row reorder(Row row) {
    return ArrangedRow.of(row, getColumnCount(), sourceIndexes);
  }

  int getSourceIndex(String field) {
    int index = fields.indexOf(field);
    return sourceIndexes == null ? index : sourceIndexes[index];
  }

  int[] getSourceIndexes(List<String> targetFields) {
    return targetFields.stream().mapToInt(this::getSourceIndex).toArray();
  }

  boolean containsSourceColumn(List<String> targetFields, String sourceColumn) {
    return Arrays.stream(getSourceIndexes(targetFields))
        .anyMatch(index -> schema.columns().get(index).name().equalsIgnoreCase(sourceColumn));
  }
}
