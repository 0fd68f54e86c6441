package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.TextSerde;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** How LazySimpleSerDe and MultiDelimitSerDe split a line, by the properties that they take. */
final class TextDialect implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final byte[] DEFAULT_SEPARATORS = {
    1, 2, 3, 4, 5, 6, 7, 8, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29
  };
  private static final int USUAL_LEVELS = 8;
  static final int NO_ESCAPE = -1;

  /** One for each level of nesting. */
  final byte[][] separators;

  final int escape;
  final byte[] nullText;
  final boolean base64;

  /** Whether the field delimiter is a whole string, which is found before any escape is heeded. */
  final boolean multi;

  /** Stands in for what cannot be escaped, or is null. */
  final byte[] substitute;

  /** {@code delimiter} overrides the properties', which Hive reads as a single byte. */
  TextDialect(Map<String, String> properties, String delimiter, String substitute) {
    boolean deep =
        Boolean.parseBoolean(properties.get("hive.serialization.extend.nesting.levels"))
            || Boolean.parseBoolean(
                properties.get("hive.serialization.extend.additional.nesting.levels"));
    separators =
        IntStream.range(0, deep ? DEFAULT_SEPARATORS.length : USUAL_LEVELS)
            .mapToObj(level -> new byte[] {DEFAULT_SEPARATORS[level]})
            .toArray(byte[][]::new);
    multi = TextSerde.of(properties).isMultiDelimited();
    if (multi && properties.getOrDefault("field.delim", "").isEmpty()) {
      throw LoadException.badJob(
          "The table has no field.delim, without which MultiDelimitSerDe cannot read it. Set it.");
    }
    separators[0] =
        delimiter != null
            ? delimiter.getBytes(UTF_8)
            : multi
                ? properties.get("field.delim").getBytes(UTF_8)
                : separator(properties, 1, "field.delim", "serialization.format");
    // Hive 2 misspelt this property, but not in MultiDelimitSerDe.
    separators[1] =
        multi
            ? separator(properties, 2, "collection.delim")
            : separator(properties, 2, "collection.delim", "colelction.delim");
    separators[2] = separator(properties, 3, "mapkey.delim");
    escape =
        properties.containsKey("escape.delim")
            ? separator(properties, '\\', "escape.delim")[0] & 0xFF
            : NO_ESCAPE;
    nullText = properties.getOrDefault("serialization.null.format", "\\N").getBytes(UTF_8);
    base64 =
        multi
            || Boolean.parseBoolean(
                properties.getOrDefault("hive.serialization.decode.binary.as.base64", "true"));
    this.substitute = substitute == null ? null : substitute.getBytes(UTF_8);
  }

  /** Refuses the settings with which Hive can read some files, but not every value. */
  void requireWritable(LineSettings lines) {
    String[] names = {"field.delim", "collection.delim", "mapkey.delim", "escape.delim"};
    for (int i = 0; i < names.length; i++) {
      byte[] mark = i < names.length - 1 ? separators[i] : new byte[] {(byte) escape};
      if (mark.length == 1 && mark[0] < (byte) 0xF5) {
        throw LoadException.badJob(
            "The table's %s is the byte %02X, which also occurs inside UTF-8 characters. Give the"
                + " table an ASCII delimiter.",
            names[i], mark[0]);
      }
    }
    if (multi) {
      String delimiter = new String(separators[0], UTF_8);
      lines.requireEncodable("field.delim", delimiter);
      if (delimiter.contains("\n")
          || delimiter.contains("\r")
          || Marks.startsWithin(separators[0], nullText, 0, nullText.length)) {
        throw LoadException.badJob(
            "The table's field.delim holds a line break, or runs into its null format. Change it.");
      }
    } else if (separators[0][0] < 0 && !lines.isUtf8()) {
      throw LoadException.badJob(
          "Text in %s needs an ASCII field delimiter. Change the table's delimiter.",
          lines.charset);
    }
  }

  /** Hive takes a number as the byte's value, and of other text the first character's low byte. */
  private static byte[] separator(
      Map<String, String> properties, int otherwise, String... propertyNames) {
    String text =
        Arrays.stream(propertyNames)
            .map(properties::get)
            .filter(value -> value != null && !value.isEmpty())
            .findFirst()
            .orElse(Integer.toString(otherwise));
    byte separator;
    try {
      separator = Byte.parseByte(text);
    } catch (NumberFormatException notANumber) {
      separator = (byte) text.charAt(0);
    }

    return new byte[] {separator};
  }

  /** Whether delimiters inside a value are replaced. */
  boolean substitutes() {
    return substitute != null && escape == NO_ESCAPE;
  }

  byte[] separator(int level) {
    if (level >= separators.length) {
      throw LoadException.badJob(
          "A column is nested more deeply than the %d levels that Hive's text has. Use ORC or"
              + " Parquet.",
          separators.length);
    }
    return separators[level];
  }

  boolean isNullText(byte[] bytes, int start, int end) {
    if (end - start != nullText.length) {
      return false;
    }
    int same = 0;
    while (same < nullText.length && bytes[start + same] == nullText[same]) {
      same++;
    }
    return same == nullText.length;
  }
}
