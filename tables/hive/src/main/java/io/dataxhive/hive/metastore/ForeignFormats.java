package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.FileType;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Refuses the formats that can be neither written nor read, by the names that users know. */
final class ForeignFormats {
  /** Each has its name, and then the words by which Hive, Spark, Flink or Trino mark its tables. */
  private static final String[][] TABLE_FORMATS = {
    {"an Iceberg", "iceberg"},
    {"a Hudi", "hudi", "hoodie"},
    {"a Delta Lake", "delta"},
    {"a Paimon", "paimon"}
  };

  private static final String[] FILE_FORMATS = {"Avro", "RCFile", "SequenceFile"};

  private ForeignFormats() {}

  /** Such a table may look like plain Parquet, but only its own log says which files count. */
  static void refuseTableFormat(TableName name, Table table, String tool) {
    Map<String, String> properties = table.getParameters();
    for (String[] format : TABLE_FORMATS) {
      boolean marked =
          Stream.of(
                  properties.get("table_type"),
                  properties.get("storage_handler"),
                  properties.get("spark.sql.sources.provider"),
                  properties.get("connector"),
                  properties.get("flink.connector"),
                  table.isSetSd() ? table.getSd().getInputFormat() : null)
              .filter(Objects::nonNull)
              .flatMap(mark -> Stream.of(mark.toLowerCase(Locale.ROOT).split("\\.")))
              .anyMatch(word -> Stream.of(format).anyMatch(word::equals));
      if (marked) {
        throw LoadException.badJob(
            "%s is %s table, whose own metadata says which files count. Use that format's own %s,"
                + " or go through a Hive table of ORC, Parquet or text.",
            name, format[0], tool);
      }
    }
  }

  /** {@code done} is "loaded" or "read". */
  static FileType fileType(String subject, StorageDescriptor storage, String done) {
    String input = storage.getInputFormat();
    String serde = storage.getSerdeInfo().getSerializationLib();
    Optional<FileType> type = FileType.find(input, serde);
    if (type.isPresent()) {
      return type.get();
    }
    throw LoadException.badJob(
        "%s is stored %s. Only ORC, Parquet, and text that is delimited, CSV or JSON can be %s:"
            + " use such a table, and copy the rows with INSERT.",
        subject,
        Stream.of(FILE_FORMATS)
            .filter(format -> String.valueOf(input).contains("." + format))
            .map(format -> "as " + format)
            .findFirst()
            .orElse("with " + serde + " and " + input),
        done);
  }
}
