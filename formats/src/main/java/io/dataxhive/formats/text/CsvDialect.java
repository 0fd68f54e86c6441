package io.dataxhive.formats.text;

import io.dataxhive.api.LoadException;
import java.io.Serializable;
import java.util.Map;

/** The three characters by which OpenCSVSerde splits a line. */
final class CsvDialect implements Serializable {
  private static final long serialVersionUID = 1L;

  final char separator;
  final char quote;
  final char escape;

  CsvDialect(Map<String, String> properties) {
    separator = character(properties, "separatorChar", ',');
    quote = character(properties, "quoteChar", '"');
    // The SerDe takes a double quote for "not set", and then reads by a backslash.
    char named = character(properties, "escapeChar", '"');
    escape = named == '"' ? '\\' : named;
  }

  private static char character(Map<String, String> properties, String name, char otherwise) {
    String text = properties.getOrDefault(name, String.valueOf(otherwise));
    if (text.isEmpty()) {
      throw LoadException.badJob(
          "The table's %s is empty, with which Hive cannot read it. Set it to a character.", name);
    }
    return text.charAt(0);
  }

  String marks() {
    return new String(new char[] {separator, quote, escape});
  }
}
