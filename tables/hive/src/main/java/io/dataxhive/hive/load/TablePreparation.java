package io.dataxhive.hive.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.SchemaOptions;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.ReadableColumns;
import io.dataxhive.formats.schema.SchemaChange;
import io.dataxhive.formats.schema.TableDefinition;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.merge.MergePlan;
import io.dataxhive.hive.metastore.HiveTable;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.NewTable;
import io.dataxhive.hive.metastore.PrimaryKey;
import io.dataxhive.hive.metastore.TableAlteration;
import io.dataxhive.runtime.table.TargetTableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates a job's table, or brings its columns in line with the source, before the load. */
public final class TablePreparation {
  private static final Logger LOG = LoggerFactory.getLogger(TablePreparation.class);

  private final Metastore metastore;
  private final TableOptions options;
  private final SchemaOptions schema;
  private final Optional<KeyOptions> keys;
  private final TargetTableSpec spec;
  private final boolean dryRun;
  private final List<String> statements = new ArrayList<>();

  public TablePreparation(
      Metastore metastore,
      TableOptions options,
      SchemaOptions schema,
      Optional<KeyOptions> keys,
      TargetTableSpec spec,
      boolean dryRun) {
    this.metastore = metastore;
    this.options = options;
    this.schema = schema;
    this.keys = keys;
    this.spec = spec;
    this.dryRun = dryRun;
  }

  /** Returns the HiveQL for what it has changed or, in a dry run, would change. */
  public List<String> run() {
    Optional<HiveTable> found = HiveTable.find(metastore, options.name());
    if (!found.isPresent() && (!schema.createTable() || create())) {
      return statements;
    }
    HiveTable table = found.orElseGet(() -> HiveTable.load(metastore, options.name()));
    Map<String, String> replacedZone = getReplacedZoneProperty(table.schema());
    SourceProperties.requireSameSource(
        spec, new TableAlteration(metastore, table).preview(replacedZone).schema());
    SourceProperties.requireZoneForInstantColumns(spec, table.schema());
    if (schema.evolveSchema()) {
      evolve(table, replacedZone);
    }
    return statements;
  }

  /** An empty table, such as a failed job leaves, has no values in the zone that it records. */
  private Map<String, String> getReplacedZoneProperty(TableSchema table) {
    String recorded = table.storage().properties().get(SourceProperties.ZONE);
    boolean differs =
        recorded != null
            && !recorded.equals(
                SourceProperties.getZoneProperty(spec)
                    .getOrDefault(SourceProperties.ZONE, recorded));
    return differs && schema.evolveSchema() && new TableContents(metastore, table).isEmpty()
        ? SourceProperties.getZoneProperty(spec)
        : Collections.emptyMap();
  }

  /**
   * A failed job may have added a column with a type that the next job corrects. A type that the
   * user declared in Hive changes only if the job file gives the new one.
   */
  private boolean isRetypable(TableSchema table, String column) {
    if (schema.columnTypes().containsKey(column) || !spec.hasSource()) {
      return !new TableContents(metastore, table).storesColumn(column);
    }
    return table.storage().properties().containsKey(SourceProperties.ORIGIN)
        && new TableContents(metastore, table).isEmpty();
  }

  /** Returns false if another job was quicker. */
  private boolean create() {
    TableDefinition definition = define();
    NewTable table = new NewTable(metastore, definition);
    List<ColumnDefinition> allColumns = new ArrayList<>(definition.columns());
    allColumns.addAll(definition.partitionColumns());
    requireLoadable(table.preview(), allColumns, false);
    // The metastore makes the loser of a race wait for seconds, so a job's own channels take turns.
    synchronized (TablePreparation.class) {
      if (!table.hasDatabase() && (dryRun || table.createDatabase())) {
        statements.add("CREATE DATABASE " + SqlQuoting.name(options.name().database()));
      }
    }
    Optional<String> location =
        dryRun && !table.hasDatabase() ? Optional.empty() : table.assignVisibleLocation();
    if (!dryRun && !table.create()) {
      return false;
    }
    statements.add(definition.toSql(location));
    if (!dryRun) {
      checkComments(definition.columns());
    }
    return true;
  }

  private void requireLoadable(
      HiveTable preview, List<ColumnDefinition> newColumns, boolean exists) {
    ReadableColumns.requireCreatable(preview.schema(), newColumns);
    SourceProperties.requireZoneForInstantColumns(spec, preview.schema());
    WritePlan plan =
        HiveDestination.plan(metastore, preview.schema(), options, Collections.emptyMap());
    keys.ifPresent(
        given ->
            new MergePlan(
                options.name(),
                plan,
                given,
                spec.getChangeSource(),
                exists ? PrimaryKey.of(metastore, options.name()) : Collections.emptyList()));
  }

  private TableDefinition define() {
    Map<String, ColumnDefinition> columns = new LinkedHashMap<>();
    columns(Collections.emptyList()).forEach(column -> columns.put(column.name(), column));
    PartitionSpec partition = options.write().partition();
    Set<String> partitionNames = new LinkedHashSet<>();
    if (!schema.namesPartitionColumns()
        && spec.getPartitionColumns().containsAll(partition.columns())) {
      spec.getPartitionColumns().stream()
          .filter(name -> columns.containsKey(name) || partition.value(name) != null)
          .forEach(partitionNames::add);
    }
    partitionNames.addAll(partition.columns());
    partitionNames.addAll(schema.partitionBy());
    List<ColumnDefinition> partitionColumns = new ArrayList<>();
    for (String name : partitionNames) {
      if (partition.value(name) != null) {
        partitionColumns.add(new ColumnDefinition(name, "string"));
      } else if (columns.containsKey(name)) {
        partitionColumns.add(columns.remove(name));
      } else {
        throw LoadException.badJob(
            "The table cannot be partitioned by \"%s\", as the rows have no such column. %s",
            name, Spelling.suggest(name, columns.keySet()));
      }
    }
    if (columns.isEmpty()) {
      throw LoadException.badJob(
          "A Hive table needs a column beside its partition columns. Partition by fewer.");
    }
    FileType type = FileType.valueOf(schema.fileType());
    return new TableDefinition(
        options.name(),
        new ArrayList<>(columns.values()),
        partitionColumns,
        type,
        schema.transactional().orElse(keys.isPresent() && !metastore.isHive2()),
        properties(type));
  }

  private Map<String, String> properties(FileType type) {
    Map<String, String> properties = new HashMap<>(SourceProperties.getZoneProperty(spec));
    if (type != FileType.TEXT) {
      properties.put(
          type == FileType.ORC ? "orc.compress" : "parquet.compression",
          options
              .write()
              .format()
              .codec()
              .orElse("SNAPPY")
              .toUpperCase(Locale.ROOT)
              .replace("NONE", type == FileType.ORC ? "NONE" : "UNCOMPRESSED"));
    }
    if (!spec.getComment().isEmpty()) {
      properties.put("comment", spec.getComment().replace('\0', ' '));
    }
    spec.getOrigin().ifPresent(origin -> properties.put(SourceProperties.ORIGIN, origin));
    properties.putAll(schema.tableProperties());
    return properties;
  }

  /** The source's columns, with the job's own types. That of "deleteWhen" is never added. */
  private List<ColumnDefinition> columns(List<Column> existing) {
    List<ColumnDefinition> given = spec.getColumns();
    if (given.isEmpty()) {
      throw LoadException.badJob(
          "\"createTable\" and \"evolveSchema\" need the columns' types. Use jdbcreader or"
              + " hivereader, or give each item of \"column\" a \"name\" and a \"type\".");
    }
    Map<String, String> types = new HashMap<>(schema.columnTypes());
    List<ColumnDefinition> columns = new ArrayList<>();
    Set<String> names = new LinkedHashSet<>();
    for (ColumnDefinition column : given) {
      if (!names.add(column.name()) || options.write().partition().value(column.name()) != null) {
        throw LoadException.badJob(
            "The rows have a column \"%s\", and Hive would give that name to another column or to"
                + " a partition column too. Rename one of them.",
            column.name());
      }
      String type = types.remove(column.name());
      columns.add(type == null ? column : column.withType(type));
    }
    // Among many tables, each has only some of the columns that the job names.
    if (!spec.isSelectedByPattern() && !types.isEmpty()) {
      String name = types.keySet().iterator().next();
      throw LoadException.badJob(
          "\"columnTypes\" names \"%s\", but the rows have no such column. %s",
          name, Spelling.suggest(name, names));
    }
    keys.flatMap(KeyOptions::deleteColumn)
        .filter(name -> !Column.names(existing).contains(name))
        .ifPresent(name -> columns.removeIf(column -> column.name().equals(name)));
    return columns;
  }

  private void evolve(HiveTable table, Map<String, String> replacedZone) {
    List<ColumnDefinition> columns = columns(table.schema().columns());
    requirePartitionValues(table.schema(), columns);
    Function<TableSchema, SchemaChange> planner =
        current -> new SchemaChange(current, columns, name -> isRetypable(current, name));
    SchemaChange change = planner.apply(table.schema());
    Map<String, String> properties = new HashMap<>(replacedZone);
    if (keys.isPresent()) {
      properties.putAll(
          LostColumns.toRecord(table.schema(), columns, change, spec.getChangeSource()));
    }
    if (change.isEmpty() && properties.isEmpty()) {
      return;
    }
    TableAlteration alteration = new TableAlteration(metastore, table);
    List<ColumnDefinition> newColumns = new ArrayList<>(change.added());
    newColumns.addAll(change.widened());
    requireLoadable(alteration.preview(change), newColumns, true);
    properties.putAll(SourceProperties.getZoneProperty(spec));
    if (!dryRun) {
      change = alteration.apply(planner, properties, options.lockWaitSeconds());
      checkComments(change.added());
    }
    statements.addAll(change.toSql());
  }

  /** A column that the source has lost gets NULL, but that must not choose a row's partition. */
  private void requirePartitionValues(TableSchema table, List<ColumnDefinition> columns) {
    for (String name : Column.names(table.partitionColumns())) {
      if (options.write().partition().value(name) == null
          && columns.stream().noneMatch(column -> column.name().equals(name))) {
        throw LoadException.badJob(
            "%s is partitioned by \"%s\", but the rows have no such column. Give its value in"
                + " \"partition\", as in \"%2$s=VALUE\".",
            table.name(), name);
      }
    }
  }

  /** A metastore whose database is in latin1 stores other characters as "?", with no error. */
  private void checkComments(List<ColumnDefinition> columns) {
    if (columns.stream().allMatch(column -> US_ASCII.newEncoder().canEncode(column.comment()))) {
      return;
    }
    Map<String, String> stored = new HashMap<>();
    HiveTable.load(metastore, options.name())
        .definition()
        .getSd()
        .getCols()
        .forEach(field -> stored.put(field.getName(), Objects.toString(field.getComment(), "")));
    if (columns.stream().anyMatch(column -> !column.comment().equals(stored.get(column.name())))) {
      LOG.warn(
          "The metastore has changed column comments of {}. To keep them, convert the column"
              + " COLUMNS_V2.COMMENT of its database to UTF-8.",
          options.name());
    }
  }
}
