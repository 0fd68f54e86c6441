package io.dataxhive.formats.schema;

import java.util.Arrays;
import java.util.Optional;

/** The kinds of file that can be written and read. */
public enum FileType {
  TEXT("org.apache.hadoop.mapred.TextInputFormat", TextSerde.DELIMITED.className()),
  ORC(
      "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
      "org.apache.hadoop.hive.ql.io.orc.OrcSerde"),
  PARQUET(
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe");

  private final String inputFormat;
  private final String serde;

  FileType(String inputFormat, String serde) {
    this.inputFormat = inputFormat;
    this.serde = serde;
  }

  /** The type that a table with these classes reads. */
  public static Optional<FileType> find(String inputFormat, String serde) {
    return Arrays.stream(values())
        .filter(type -> type.inputFormat.equals(inputFormat))
        .filter(type -> type == TEXT ? TextSerde.find(serde).isPresent() : type.serde.equals(serde))
        .findFirst();
  }

  public String inputFormat() {
    return inputFormat;
  }

  public String outputFormat() {
    return this == TEXT
        ? "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
        : inputFormat.replace("InputFormat", "OutputFormat");
  }

  /** That of a new table. */
  public String serde() {
    return serde;
  }
}
