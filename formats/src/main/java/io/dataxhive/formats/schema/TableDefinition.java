package io.dataxhive.formats.schema;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.SqlQuoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table that is to be created. */
public final class TableDefinition {
  private final TableName name;
  private final List<ColumnDefinition> columns;
  private final List<ColumnDefinition> partitionColumns;
  private final FileType fileType;
  private final Map<String, String> properties = new TreeMap<>();

  public TableDefinition(
      TableName name,
      List<ColumnDefinition> columns,
      List<ColumnDefinition> partitionColumns,
      FileType fileType,
      boolean transactional,
      Map<String, String> properties) {
    this.name = name;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.partitionColumns = Collections.unmodifiableList(new ArrayList<>(partitionColumns));
    this.fileType = fileType;
    this.properties.put("bucketing_version", "2");
    if (transactional) {
      this.properties.put("transactional", "true");
      this.properties.put(
          "transactional_properties", fileType == FileType.ORC ? "default" : "insert_only");
    }
    this.properties.putAll(properties);
  }

  public TableName name() {
    return name;
  }

  public List<ColumnDefinition> columns() {
    return columns;
  }

  public List<ColumnDefinition> partitionColumns() {
    return partitionColumns;
  }

  public FileType fileType() {
    return fileType;
  }

  /** Hive keeps a table's comment among these. */
  public Map<String, String> properties() {
    return Collections.unmodifiableMap(properties);
  }

  public boolean isExternal() {
    return Boolean.parseBoolean(properties.get("EXTERNAL"));
  }

  /** A text table escapes delimiters and line breaks, so that it can hold any value. */
  public Map<String, String> serdeProperties() {
    Map<String, String> serde = new TreeMap<>();
    if (fileType == FileType.TEXT) {
      serde.put("escape.delim", "\\");
      serde.put("serialization.escape.crlf", "true");
    }
    return serde;
  }

  /** The statement that would create it, at {@code location} or else at the default one. */
  public String toSql(Optional<String> location) {
    boolean isText = fileType == FileType.TEXT;
    return "CREATE TABLE "
        + SqlQuoting.table(name)
        + list(columns.stream().map(ColumnDefinition::toSql))
        + (partitionColumns.isEmpty()
            ? ""
            : "\nPARTITIONED BY" + list(partitionColumns.stream().map(ColumnDefinition::toSql)))
        + (isText
            ? "\nROW FORMAT SERDE '"
                + fileType.serde()
                + "' WITH SERDEPROPERTIES"
                + pairs(serdeProperties())
            : "")
        + "\nSTORED AS "
        + (isText ? "TEXTFILE" : fileType)
        + location.map(path -> "\nLOCATION " + SqlQuoting.hiveString(path)).orElse("")
        + "\nTBLPROPERTIES"
        + pairs(properties);
  }

  private static String pairs(Map<String, String> settings) {
    return list(
        settings.entrySet().stream()
            .map(
                pair ->
                    SqlQuoting.hiveString(pair.getKey())
                        + "="
                        + SqlQuoting.hiveString(pair.getValue())));
  }

  static String list(Stream<String> items) {
    return items.collect(Collectors.joining(",\n  ", " (\n  ", ")"));
  }
}
