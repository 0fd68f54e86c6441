package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.schema.TextSerde;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** How a text file is cut into lines and decoded, before its SerDe splits them. */
final class LineSettings implements Serializable {
  private static final long serialVersionUID = 1L;

  final String charset;
  final int headerLines;
  final int footerLines;

  /** Null where lines end in LF, CR or both. */
  final String recordDelimiter;

  /** {@code hive4} is asked only where the answer matters. */
  LineSettings(Map<String, String> properties, BooleanSupplier hive4) {
    String encoding = properties.get("serialization.encoding");
    charset =
        encoding != null && heedsEncoding(TextSerde.of(properties), hive4)
            ? charset(encoding)
            : UTF_8.name();
    headerLines = Integer.parseInt(properties.getOrDefault("skip.header.line.count", "0").trim());
    footerLines = Integer.parseInt(properties.getOrDefault("skip.footer.line.count", "0").trim());
    recordDelimiter = properties.get("textinputformat.record.delimiter");
  }

  private static boolean heedsEncoding(TextSerde serde, BooleanSupplier hive4) {
    return serde == TextSerde.CSV || serde == TextSerde.HCATALOG_JSON
        ? hive4.getAsBoolean()
        : serde != TextSerde.JSON;
  }

  private static String charset(String name) {
    try {
      Charset charset = Charset.forName(name.trim());
      if (Arrays.equals("\n".getBytes(charset), new byte[] {'\n'})) {
        return charset.name();
      }
    } catch (IllegalArgumentException e) {
      throw LoadException.badJob(
          "The table's serialization.encoding \"%s\" is unknown. Correct it.", name);
    }
    throw LoadException.badJob(
        "Hive cannot split text in %s into lines. Change the table's serialization.encoding.",
        name);
  }

  void requireWritable() {
    if (recordDelimiter != null && !recordDelimiter.equals("\n")) {
      throw LoadException.badJob(
          "The table sets textinputformat.record.delimiter, but only lines that end in LF can be"
              + " written. Unset it.");
    }
  }

  boolean isUtf8() {
    return charset.equals(UTF_8.name());
  }

  /** Refuses a delimiter or a name that the file's encoding lacks. */
  void requireEncodable(String what, String text) {
    if (!Charset.forName(charset).newEncoder().canEncode(text)) {
      throw LoadException.badJob(
          "Text in %s cannot hold the table's %s \"%s\". Change one of them.", charset, what, text);
    }
  }

  /** Refuses text that the file's encoding cannot hold. Null if it can hold any. */
  ValueLimits.Check refuseUnencodable() {
    if (isUtf8()) {
      return null;
    }
    CharsetEncoder encoder = Charset.forName(charset).newEncoder();
    return (vector, index) -> {
      if (!encoder.canEncode(((BytesColumnVector) vector).toString(index))) {
        throw new BadValueException(
            "the table's encoding " + charset + " lacks one of the value's characters; use UTF-8");
      }
    };
  }
}
