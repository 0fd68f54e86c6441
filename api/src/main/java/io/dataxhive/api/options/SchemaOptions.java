package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options that say whether, and how, a job creates its table and follows its source. */
public final class SchemaOptions {
  public static final List<String> KEYS =
      Collections.unmodifiableList(
          Arrays.asList(
              "createTable",
              "evolveSchema",
              "transactional",
              "fileType",
              "partitionBy",
              "columnTypes",
              "tableProperties",
              "compress"));

  private final boolean createTable;
  private final boolean evolveSchema;

  /** Null if the job leaves it to its mode. */
  private final Boolean transactional;

  private final boolean namesPartitionColumns;
  private final String fileType;
  private final List<String> partitionBy = new ArrayList<>();
  private final Map<String, String> columnTypes = new HashMap<>();
  private final Map<String, String> tableProperties;

  public SchemaOptions(Options options) {
    createTable = options.flag("createTable", false);
    evolveSchema = evolveSchema(options);
    transactional = options.has("transactional") ? options.flag("transactional", false) : null;
    fileType = options.choice("fileType", "orc", "orc", "parquet", "text", "textfile");
    namesPartitionColumns = options.has("partitionBy");
    for (String names : options.texts("partitionBy")) {
      Stream.of(names.split(",")).map(TableName::normalize).forEach(partitionBy::add);
    }
    options
        .settings("columnTypes")
        .forEach((name, type) -> columnTypes.put(TableName.normalize(name), type));
    tableProperties = options.settings("tableProperties");
    for (String key :
        Arrays.asList("transactional", "fileType", "partitionBy", "tableProperties")) {
      if (!createTable && !options.list(key).isEmpty()) {
        throw LoadException.badJob(
            "The key \"%s\" describes a new table, so it needs \"createTable\": true. Add that, or"
                + " remove the key.",
            key);
      }
    }
  }

  public static boolean evolveSchema(Options options) {
    return options.flag("evolveSchema", options.flag("createTable", false));
  }

  public boolean createTable() {
    return createTable;
  }

  public boolean evolveSchema() {
    return evolveSchema;
  }

  public Optional<Boolean> transactional() {
    return Optional.ofNullable(transactional);
  }

  /** ORC, PARQUET or TEXT. */
  public String fileType() {
    return fileType.replace("file", "").toUpperCase(Locale.ROOT);
  }

  /** Also true for an empty "partitionBy", which asks for none. */
  public boolean namesPartitionColumns() {
    return namesPartitionColumns;
  }

  public List<String> partitionBy() {
    return Collections.unmodifiableList(partitionBy);
  }

  /** By the column's name in lower case. */
  public Map<String, String> columnTypes() {
    return Collections.unmodifiableMap(columnTypes);
  }

  public Map<String, String> tableProperties() {
    return Collections.unmodifiableMap(tableProperties);
  }
}
