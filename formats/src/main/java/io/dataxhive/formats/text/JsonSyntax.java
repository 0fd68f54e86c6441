package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Utf8;
import io.dataxhive.formats.schema.TextSerde;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** The lines of JsonSerDe: one object each. It knows which values that SerDe would misread. */
final class JsonSyntax implements LineSyntax {
  private static final long serialVersionUID = 1L;

  /** Hive 4's Jackson fails on a longer string, and on a name of about 50,000 bytes. */
  private static final int LONGEST_STRING = 20_000_000;

  private static final int LONGEST_KEY_BYTES = 30_000;

  private final JsonDialect dialect;
  private final LineSettings lines;
  private final boolean hcatalog;

  JsonSyntax(Map<String, String> properties, LineSettings lines, boolean hive4) {
    this.dialect = new JsonDialect(properties, hive4);
    this.lines = lines;
    hcatalog = TextSerde.of(properties) == TextSerde.HCATALOG_JSON;
  }

  @Override
  public String header(List<String> columns) {
    return "{}";
  }

  @Override
  public Printer printer(TypeDescription schema) {
    JsonPrinter rows = new JsonPrinter(schema, dialect);
    return (batch, out) -> {
      for (int row = 0; row < batch.size; row++) {
        rows.printFields(batch.cols, row, out);
        out.put('\n');
      }
    };
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    if (isColumn) {
      requireSupported(type);
    }
    TypeDescription parent = type.getParent();
    boolean inMap = parent != null && parent.getCategory() == Category.MAP;
    boolean isKey = inMap && parent.getChildren().get(0) == type;
    switch (type.getCategory()) {
      case FLOAT:
      case DOUBLE:
        return dialect.hive4 || isKey ? null : JsonSyntax::requireFinite;
      case BINARY:
        return Check.both(binaryCheck(inMap, isKey), lengthCheck(isKey, dialect.base64));
      case STRING:
      case VARCHAR:
      case CHAR:
        return Check.both(lines.refuseUnencodable(), lengthCheck(isKey, false));
      default:
        return null;
    }
  }

  private void requireSupported(TypeDescription type) {
    JsonDialect.requireSupported(type);
    TypeDescription parent = type.getParent();
    if (parent != null && parent.getCategory() == Category.STRUCT) {
      int position = 0;
      while (parent.getChildren().get(position) != type) {
        position++;
      }
      requireFound(parent.getFieldNames().get(position), position);
    }
    if (!type.getCategory().isPrimitive()) {
      type.getChildren().forEach(this::requireSupported);
    }
  }

  private void requireFound(String name, int position) {
    lines.requireEncodable("field", name);
    String lower = name.toLowerCase(Locale.ROOT);
    int meant = JsonDialect.positionIn(lower);
    if (dialect.hive4 && meant >= 0 && meant != position
        || !dialect.hive4 && !hcatalog && !name.equals(lower)) {
      throw LoadException.badJob(
          "This Hive's JsonSerDe does not find a field that is named \"%s\". Rename it%s.",
          name, meant >= 0 ? "" : " in lower case");
    }
  }

  private static void requireFinite(ColumnVector vector, int index) {
    if (!Double.isFinite(((DoubleColumnVector) vector).vector[index])) {
      throw new BadValueException(
          "JSON has no such number, and before Hive 4 JsonSerDe reads none; use ORC or Parquet");
    }
  }

  private Check binaryCheck(boolean inMap, boolean isKey) {
    if (inMap && (isKey || hcatalog && dialect.hive4)) {
      return (vector, index) -> {
        throw new BadValueException(
            "this JsonSerDe does not read bytes in that part of a map; use a string");
      };
    }
    return dialect.base64 ? null : Check.both(this::requireRawText, lines.refuseUnencodable());
  }

  private void requireRawText(ColumnVector vector, int index) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    int start = bytes.start[index];
    int length = bytes.length[index];
    try {
      Utf8.characters(bytes.vector[index], start, start + length);
    } catch (BadValueException notText) {
      throw new BadValueException(
          "this table's JsonSerDe keeps bytes as text, and these are not UTF-8; use ORC or"
              + " Parquet");
    }
    // Hive 4.2 decodes whatever looks like Base64, whatever the table says.
    if (dialect.hive4
        && length % 4 == 0
        && new String(bytes.vector[index], start, length, ISO_8859_1)
            .matches("[A-Za-z0-9+/]+={0,2}")) {
      throw new BadValueException(
          "JsonSerDe may take these bytes for Base64; unset the table's json.binary.format");
    }
  }

  private Check lengthCheck(boolean isKey, boolean base64) {
    if (!dialect.hive4) {
      return isKey ? JsonSyntax::requireNoNul : null;
    }
    int longest = isKey ? LONGEST_KEY_BYTES : base64 ? LONGEST_STRING / 4 * 3 : LONGEST_STRING;
    return (vector, index) -> {
      if (((BytesColumnVector) vector).length[index] > longest) {
        throw new BadValueException(
            "JsonSerDe may fail on more than " + longest + " bytes here; use ORC or Parquet");
      }
    };
  }

  /** The Jackson of Hive 3 takes such a name for the same one without that character. */
  private static void requireNoNul(ColumnVector vector, int index) {
    if (((BytesColumnVector) vector).toString(index).indexOf(0) >= 0) {
      throw new BadValueException(
          "before Hive 4, JsonSerDe may misread a map key that holds \\000; remove that character");
    }
  }
}
