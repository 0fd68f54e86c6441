package io.dataxhive.runtime.table;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.formats.schema.ColumnDefinition;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The writer's options for one table, with those that the runtime acts on parsed once. */
public final class TargetOptions {
  /** The options that the runtime or a host handles, and that every catalog must accept. */
  public static final List<String> COMMON_NAMES =
      Collections.unmodifiableList(
          Arrays.asList(
              "dryRun",
              "writeOnReaderThread",
              "minRows",
              "badRowsFile",
              "reportFile",
              "metricsFile"));

  private final Options raw;
  private final Optional<KeyOptions> keyOptions;
  private final OptionalLong minRows;
  private final boolean isOverwrite;
  private final boolean isStreaming;
  private final boolean isKeylessMirror;
  private final boolean matchesByName;

  public TargetOptions(Options writer) {
    this(writer, false);
  }

  private TargetOptions(Options writer, boolean isKeylessMirror) {
    raw = writer;
    this.isKeylessMirror = isKeylessMirror;
    keyOptions = KeyOptions.namesModeByKey(writer) ? KeyOptions.of(writer) : Optional.empty();
    isOverwrite = writer.text("writeMode", "").matches("(?i)overwrite|truncate");
    isStreaming = "streaming".equalsIgnoreCase(String.valueOf(writer.raw("commit")).trim());
    matchesByName = writer.has("table") && getColumnNames().isEmpty();
    minRows =
        writer.has("minRows") ? OptionalLong.of(writer.count("minRows", 0)) : OptionalLong.empty();
    if (isStreaming && minRows.orElse(0) > 0) {
      throw LoadException.badJob(
          "The option \"minRows\" needs one commit for the whole job. Remove it, or use commit"
              + " \"job\".");
    }
  }

  /** Returns the block of the job file, for the options that only a catalog knows. */
  public Options getRaw() {
    return raw;
  }

  /** Returns a copy with another value of one option. An empty value removes the option. */
  public TargetOptions with(String name, String value) {
    return new TargetOptions(raw.with(name, value), isKeylessMirror);
  }

  /** Returns the options for a table without a key, which a mirror overwrites entirely. */
  public TargetOptions toKeylessMirror() {
    return new TargetOptions(
        raw.with(KeyOptions.VERSION_COLUMN, "").with("writeMode", "overwrite"), true);
  }

  public boolean isKeylessMirror() {
    return isKeylessMirror;
  }

  /** Returns empty unless the load changes rows by key. */
  public Optional<KeyOptions> getKeyOptions() {
    return keyOptions;
  }

  /** Whether the load is a mirror by key. */
  public boolean isMirror() {
    return keyOptions.filter(keys -> keys.mode() == KeyOptions.Mode.MIRROR).isPresent();
  }

  public boolean isOverwrite() {
    return isOverwrite;
  }

  /** Whether tasks commit while they run. */
  public boolean isStreaming() {
    return isStreaming;
  }

  /** Whether a second run leaves the same rows as one run. That is unknown for the user's SQL. */
  public boolean isIdempotent() {
    return (keyOptions.isPresent() || isOverwrite || hasLabel())
        && !hasPreSql()
        && !hasSql("postSql");
  }

  /**
   * Whether each further run brings the table up to date, and neither adds to it nor is skipped.
   */
  public boolean isRepeatable() {
    return (keyOptions.isPresent() || isOverwrite) && !hasLabel();
  }

  private boolean hasLabel() {
    return raw.has("label") && !hasPath();
  }

  /** Whether the load writes to a directory that the job names. */
  private boolean hasPath() {
    return raw.has("path");
  }

  /** Whether the load runs SQL of the user's before it writes. */
  public boolean hasPreSql() {
    return hasSql("preSql");
  }

  private boolean hasSql(String option) {
    return raw.has("jdbcUrl") && !raw.texts(option).isEmpty();
  }

  public OptionalLong getMinRows() {
    return minRows;
  }

  /** Whether "table" contains a * for the name of each source table. */
  public boolean hasTablePattern() {
    return raw.text("table", "").contains("*") && !hasPath();
  }

  public TableName getTableName() {
    return TableOptions.tableName(raw, "default");
  }

  /** Whether the job names a table and no columns, so that those of a source match by name. */
  public boolean matchesByName() {
    return matchesByName;
  }

  /** Returns the names in "column". */
  public List<String> getColumnNames() {
    return TableOptions.columnNames(raw);
  }

  /** Returns the items of "column" if each of them has a type, and otherwise none. */
  public List<ColumnDefinition> getTypedColumns() {
    Map<String, String> types = TableOptions.columnTypes(raw);
    List<String> names = getColumnNames();
    return types.keySet().containsAll(names)
        ? names.stream()
            .map(name -> new ColumnDefinition(name, types.get(name)))
            .collect(Collectors.toList())
        : Collections.emptyList();
  }
}
