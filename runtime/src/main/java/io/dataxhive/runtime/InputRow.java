package io.dataxhive.runtime;

import io.dataxhive.formats.convert.Row;
import java.util.List;

/** A view of a task's current row, with what is needed to report it as bad. */
public interface InputRow extends Row {
  /** Has the host count and log this row as a bad one. */
  void reportAsBad(String reason);

  /** Returns all values as text, with bytes in Base64 and null for NULL. */
  List<String> formatValues();

  /** Returns a likely cause, to be appended to the reason why the row is bad. It may be empty. */
  default String diagnose(List<String> fields) {
    return "";
  }

  /** For a row with the wrong number of values: whether all rows must have that number. */
  default boolean isColumnCountFixed(List<String> fields) {
    return false;
  }
}
