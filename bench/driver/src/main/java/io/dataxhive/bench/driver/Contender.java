package io.dataxhive.bench.driver;

import io.dataxhive.bench.Input;
import io.dataxhive.sandbox.Hive;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One writer in one format. */
enum Contender {
  CEILING("none", "discardingwriter"),
  /** Reads each value before it discards the row. */
  READ_ONLY("none", "discardingwriter"),
  ORC("orc", "hdfswriter"),
  STOCK_ORC("orc", "stockwriter"),
  ADDAX_ORC("orc", "hdfswriter"),
  PARQUET("parquet", "hdfswriter"),
  STOCK_PARQUET("parquet", "stockwriter"),
  ADDAX_PARQUET("parquet", "hdfswriter"),
  TEXT("text", "hdfswriter"),
  STOCK_TEXT("text", "stockwriter"),
  ADDAX_TEXT("text", "hdfswriter"),
  ACID("acid", "hivewriter"),
  ACID_STREAMING("acid", "hivewriter"),
  HANDWRITTEN("acid", "handwrittenwriter"),
  /** hdfswriter into a plain ORC table, through LOAD DATA. */
  LOAD_DATA("orc", "hdfswriter");

  final String format;
  final String plugin;

  Contender(String format, String plugin) {
    this.format = format;
    this.plugin = plugin;
  }

  boolean isStock() {
    return name().startsWith("STOCK");
  }

  boolean isAddax() {
    return name().startsWith("ADDAX");
  }

  boolean isPeer() {
    return isStock() || isAddax() || this == HANDWRITTEN;
  }

  boolean discards() {
    return format.equals("none");
  }

  boolean isAcid() {
    return format.equals("acid");
  }

  /** Stock has decimals in Parquet only, so it gets doubles elsewhere. */
  List<String> columns(Input input) {
    return input.columns().stream()
        .map(
            column ->
                isStock() && !format.equals("parquet")
                    ? column.replaceFirst("decimal.*", "double")
                    : column)
        .toList();
  }

  String createTable(Input input, Compression codec, String table, Path directory) {
    List<String> columns = columns(input);
    if (isAcid()) {
      int data = columns.size() - (input == Input.PARTITIONS ? 1 : 0);
      return "CREATE TABLE %s (%s) %s STORED AS ORC TBLPROPERTIES ('transactional'='true', 'orc.compress'='%s')"
          .formatted(
              table,
              String.join(", ", columns.subList(0, data)),
              data < columns.size() ? "PARTITIONED BY (" + columns.get(data) + ")" : "",
              codec.orc);
    }
    return "CREATE EXTERNAL TABLE %s (%s) STORED AS %s LOCATION '%s'"
        .formatted(
            table,
            String.join(", ", columns),
            format.replace("text", "textfile"),
            directory.toUri());
  }

  Map<String, Object> writer(
      Input input, Compression codec, String table, Path directory, Hive hive) {
    if (discards()) {
      return Map.of("name", plugin, "parameter", Map.of("look", this == READ_ONLY));
    }
    Map<String, Object> keys = new HashMap<>();
    if (isAcid()) {
      keys.putAll(
          Map.of(
              "metaStoreUri",
              hive.metastoreUri(),
              "table",
              table,
              "writeMode",
              "append",
              "commit",
              this == ACID_STREAMING ? "streaming" : "job"));
    } else {
      keys.putAll(
          Map.of(
              "defaultFS",
              "file:///",
              "fileType",
              format,
              "path",
              directory.toString(),
              "fileName",
              "part",
              "writeMode",
              "append",
              "fieldDelimiter",
              "\1",
              "column",
              columns(input).stream()
                  .map(column -> column.split(" "))
                  .map(parts -> Map.of("name", parts[0], "type", parts[1]))
                  .toList()));
    }
    if (format.equals("orc")) {
      // Stock refuses the name ZLIB, though it writes nothing else.
      keys.put("compress", isStock() ? "SNAPPY" : codec.orc);
    } else if (format.equals("parquet")) {
      keys.put("compress", codec.parquet);
    } else if (format.equals("text") && !codec.text.equals("NONE")) {
      keys.put("compress", codec.text);
    }
    if (this == LOAD_DATA) {
      keys.putAll(
          Map.of("path", directory + "-landing", "jdbcUrl", hive.jdbcUrl(), "table", table));
    }
    return Map.of("name", plugin, "parameter", keys);
  }
}
