package io.dataxhive.runtime.table;

import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.source.TableScan;
import io.dataxhive.formats.schema.ColumnDefinition;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a job's source requires of the table that it is loaded into. */
public final class TargetTableSpec {
  private final Supplier<List<ColumnDefinition>> columns;
  private final Optional<TableScan> scan;
  private final Optional<SourceSchema> schema;
  private final boolean isSelectedByPattern;

  private final ChangeSource changeSource;

  /** For records of which only the job's options are known. */
  public TargetTableSpec(Supplier<List<ColumnDefinition>> columns) {
    this(columns, null, false, ChangeSource.UNKNOWN);
  }

  /** {@code columns} is called only to create or alter the table, as it may reject a type. */
  public TargetTableSpec(
      Supplier<List<ColumnDefinition>> columns,
      TableScan scan,
      boolean isSelectedByPattern,
      ChangeSource changeSource) {
    this.columns = columns;
    this.scan = Optional.ofNullable(scan);
    this.schema = this.scan.map(TableScan::getSchema);
    this.isSelectedByPattern = isSelectedByPattern;
    this.changeSource = changeSource;
  }

  /** Returns the columns in the order of a row's values, or none if their types are unknown. */
  public List<ColumnDefinition> getColumns() {
    return columns.get();
  }

  /** Whether the rows come from a source whose schema is known. */
  public boolean hasSource() {
    return scan.isPresent();
  }

  /** Returns the source's {@link SourceSchema#origin}. */
  public Optional<String> getOrigin() {
    return schema.map(SourceSchema::origin);
  }

  /** Returns the source table's comment, which may be empty. */
  public String getComment() {
    return schema.map(SourceSchema::comment).orElse("");
  }

  /** Returns the UTC offsets at which the source's instants are converted, if it has any. */
  public Optional<String> getZoneOffsets() {
    return schema.flatMap(SourceSchema::zoneOffsets);
  }

  /** See {@link TableScan#hasExplicitTimeZone}. */
  public boolean hasExplicitTimeZone() {
    return scan.map(TableScan::hasExplicitTimeZone).orElse(false);
  }

  /** Returns the source's own partition columns, which "partitionBy" overrides. */
  public List<String> getPartitionColumns() {
    return scan.map(TableScan::getPartitionColumns).orElse(Collections.emptyList());
  }

  /** Whether a pattern, and not the user, has selected the table. */
  public boolean isSelectedByPattern() {
    return isSelectedByPattern;
  }

  public ChangeSource getChangeSource() {
    return changeSource;
  }
}
