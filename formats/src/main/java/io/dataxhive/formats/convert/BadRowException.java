package io.dataxhive.formats.convert;

import io.dataxhive.formats.schema.Column;

/** Says why a row was left out. The writer that threw it can go on with the next row. */
public final class BadRowException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_SHOWN = 100;

  private boolean isUnreadable;

  public BadRowException(String message) {
    super(message, null, false, false);
  }

  public BadRowException(Column column, String value, BadValueException reason) {
    this(
        "column \""
            + column.name()
            + "\" ("
            + Column.getDeclaredType(column.type())
            + ") cannot take "
            + quote(value)
            + ": "
            + reason.getMessage());
    isUnreadable = reason.isUnreadable;
  }

  /** Whether the source could not deliver the value, as opposed to the column not accepting it. */
  public boolean isUnreadable() {
    return isUnreadable;
  }

  static String quote(String value) {
    if (value == null) {
      return "NULL";
    }
    return "\""
        + (value.length() > LONGEST_SHOWN ? value.substring(0, LONGEST_SHOWN) + "..." : value)
        + "\"";
  }
}
