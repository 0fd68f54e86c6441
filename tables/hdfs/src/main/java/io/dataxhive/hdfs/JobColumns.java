package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.FormatOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.WriteOptions;
import io.dataxhive.formats.parquet.ParquetCalendar;
import io.dataxhive.formats.parquet.ParquetSchemas;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.formats.write.WritePlanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The columns and format that a job spells out itself, when it names no table. */
final class JobColumns {
  private JobColumns() {}

  static WritePlan plan(Options options, FileOptions fileOptions) {
    FileType type = FileOptions.fileType(options);
    String parquetSchema = type == FileType.PARQUET ? options.text("parquetSchema", null) : null;
    List<Column> columns = columns(options, type, parquetSchema);
    String delimiter = type == FileType.TEXT ? fileOptions.delimiter() : null;
    if (type == FileType.TEXT && (delimiter == null || delimiter.matches("[\r\n]"))) {
      throw LoadException.badJob(
          "Text needs the key \"fieldDelimiter\". Give one character, such as \",\", \"\\t\" or"
              + " \"\\u0001\".");
    }
    FormatOptions format =
        fileOptions.format.with(fileOptions.format.codec().orElse(null), delimiter, parquetSchema);
    WriteOptions write =
        new WriteOptions(fileOptions.mode, PartitionSpec.NONE, Column.names(columns), format);
    String nullFormat = Objects.toString(options.exactText("nullFormat"), "");
    return new WritePlanner(write, () -> ParquetCalendar.HYBRID)
        .forDirectory(
            columns, type, Collections.singletonMap("serialization.null.format", nullFormat));
  }

  private static List<Column> columns(Options options, FileType fileType, String schema) {
    List<Options> given = new ArrayList<>();
    for (Object item : options.list("column")) {
      given.add(new Options(item instanceof Map ? (Map<?, ?>) item : Collections.emptyMap()));
    }
    if (schema != null) {
      return ParquetSchemas.columns(
          schema,
          name ->
              given.stream()
                  .anyMatch(
                      column ->
                          name.equalsIgnoreCase(column.text("name", null))
                              && "binary".equalsIgnoreCase(column.text("type", null))));
    }
    if (given.isEmpty()
        || !given.stream().allMatch(column -> column.has("name") && column.has("type"))) {
      throw LoadException.badJob(
          "The key \"column\" needs a name and a type for each column, as in [{\"name\": \"id\","
              + " \"type\": \"bigint\"}].");
    }
    return given.stream()
        .map(
            column ->
                new Column(
                    column.text("name", null), hiveType(column.text("type", null), fileType)))
        .collect(Collectors.toList());
  }

  private static String hiveType(String typed, FileType fileType) {
    String type = typed.toLowerCase(Locale.ROOT).replaceAll("\\s*([<>(),:])\\s*", "$1");
    switch (type) {
      case "long":
        return "bigint";
      case "integer":
        return "int";
      case "varchar":
      case "char":
        return "string";
      case "decimal":
        // Stock has it only in Parquet, whose readers need the scale to stay the same.
        return fileType == FileType.PARQUET ? "decimal(10,2)" : "decimal(38,18)";
      default:
        return type;
    }
  }
}
