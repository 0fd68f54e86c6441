package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The options of a load into a table of a metastore, whichever engine runs it. */
public final class TableOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final List<String> KEYS =
      Collections.unmodifiableList(
          Arrays.asList(
              "metaStoreUri",
              "database",
              "table",
              "writeMode",
              "partition",
              "ds",
              "column",
              "timeZone",
              "label",
              "lockWaitSeconds",
              "fileSizeMB",
              "replaceDelimiters",
              "roundDecimals",
              "parquetUtcTimestamp"));

  private final String metastoreUris;
  private final TableName name;
  private final String label;
  private final long lockWaitSeconds;
  private final boolean roundDecimals;
  private final WriteOptions write;

  public TableOptions(Options options) {
    this(options, WriteMode.of(options), columnNames(options));
  }

  /** For a job by key, whose plan has all of the table's columns whatever its records hold. */
  public static TableOptions ofMerge(Options options) {
    return new TableOptions(options, WriteMode.MERGE, Collections.emptyList());
  }

  private TableOptions(Options options, WriteMode mode, List<String> columns) {
    metastoreUris = metastoreUris(options);
    name = tableName(options, "default");
    options.requireNoVariables("label");
    label = options.text("label", null);
    lockWaitSeconds = lockWaitSeconds(options);
    roundDecimals = roundDecimals(options);
    write =
        new WriteOptions(
            mode,
            PartitionSpec.of(options),
            columns,
            new FormatOptions(options).with(options.text("compress", null), null, null));
  }

  /** Reads "database" and "table"; the latter may be written as {@code database.table}. */
  public static TableName tableName(Options options, String defaultDatabase) {
    options.requireNoVariables("database", "table");
    String table = options.requiredText("table", "orders");
    String database =
        options.has("database") ? identifier("database", options.text("database", null)) : null;
    int dot = table.indexOf('.');
    if (dot < 0) {
      return new TableName(
          database == null ? defaultDatabase : database, identifier("table", table));
    }
    String qualifier = identifier("table", table.substring(0, dot));
    if (database != null && !database.equals(qualifier)) {
      throw LoadException.badJob(
          "The key \"database\" is \"%s\" but \"table\" is \"%s\". Name one database.",
          database, table);
    }
    return new TableName(qualifier, identifier("table", table.substring(dot + 1)));
  }

  private static String identifier(String key, String name) {
    String identifier = TableName.normalize(name);
    if (identifier.isEmpty() || identifier.contains(".") || identifier.startsWith("@")) {
      throw LoadException.badJob(
          "The key \"%s\" holds \"%s\", which is no Hive name. Write it as name or database.name.",
          key, name);
    }
    return identifier;
  }

  /** Reads the key lockWaitSeconds. */
  public static long lockWaitSeconds(Options options) {
    return options.positive("lockWaitSeconds", TimeUnit.MINUTES.toSeconds(30));
  }

  /** Whether a decimal's extra fraction digits are rounded, where they would make a bad row. */
  public static boolean roundDecimals(Options options) {
    return options.flag("roundDecimals", false);
  }

  /** The names in the key "column", in lower case. */
  public static List<String> columnNames(Options options) {
    List<String> columns = new ArrayList<>();
    for (Object item : options.list("column")) {
      // Also takes hdfswriter's {"name": ..., "type": ...}; the type comes from the table.
      String names =
          item instanceof Map
              ? new Options((Map<?, ?>) item).requiredText("name", "id")
              : String.valueOf(item);
      for (String column : names.split(",")) {
        columns.add(TableName.normalize(column));
      }
    }
    return columns.equals(Collections.singletonList("*")) ? Collections.emptyList() : columns;
  }

  /** The types that items of the key "column" give, by the column's name. */
  public static Map<String, String> columnTypes(Options options) {
    Map<String, String> types = new HashMap<>();
    for (Object item : options.list("column")) {
      Options column = new Options(item instanceof Map ? (Map<?, ?>) item : Collections.emptyMap());
      if (column.has("type")) {
        types.put(
            TableName.normalize(column.requiredText("name", "id")), column.text("type", null));
      }
    }
    return types;
  }

  public static String metastoreUris(Options options) {
    return options.list("metaStoreUri").stream()
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }

  /** A comma list, or empty if the site files are to give it. */
  public String metastoreUris() {
    return metastoreUris;
  }

  public TableName name() {
    return name;
  }

  public Optional<String> label() {
    return Optional.ofNullable(label);
  }

  public long lockWaitSeconds() {
    return lockWaitSeconds;
  }

  public boolean roundDecimals() {
    return roundDecimals;
  }

  public WriteOptions write() {
    return write;
  }
}
