package io.dataxhive.bench;

import java.util.Locale;

/** How a reader sends a column of some Hive type. */
public enum Kind {
  LONG,
  DOUBLE,
  BOOLEAN,
  STRING,
  DAY,
  TIMESTAMP;

  public static Kind of(String hiveType) {
    if (hiveType.endsWith("int")) {
      return LONG;
    }
    return hiveType.startsWith("decimal")
        ? DOUBLE
        : hiveType.equals("date") ? DAY : valueOf(hiveType.toUpperCase(Locale.ROOT));
  }
}
