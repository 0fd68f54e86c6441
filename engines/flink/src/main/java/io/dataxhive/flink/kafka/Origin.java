package io.dataxhive.flink.kafka;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Where in a message a column's value comes from. */
enum Origin {
  TOPIC("string"),
  PARTITION("int"),
  OFFSET("bigint"),
  KEY("string"),
  MSG("string"),
  /** The day of the record's timestamp. */
  DATE("string"),
  /** The JSON field with the column's name. */
  FIELD(null);

  /** Those that fill the column of their own name. */
  static final List<Origin> KAFKA = Arrays.asList(TOPIC, PARTITION, OFFSET, KEY, MSG);

  /** The column's type in a table that the job creates. */
  final String type;

  Origin(String type) {
    this.type = type;
  }

  String column() {
    return name().toLowerCase(Locale.ROOT);
  }
}
