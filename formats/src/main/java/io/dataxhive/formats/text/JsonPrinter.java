package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueText;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Prints a row, a column or a part of one as the JSON that JsonSerDe reads back unchanged. */
final class JsonPrinter {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** Hive 4.0 reads a JSON fraction through a double, so a longer decimal goes into a string. */
  private static final int LONGEST_BARE_DECIMAL = 15;

  private static final byte[][] ESCAPES = new byte[256][];

  static {
    for (int control = 0; control < ' '; control++) {
      ESCAPES[control] = String.format(Locale.ROOT, "\\u%04x", control).getBytes(UTF_8);
    }
    String escaped = "\"\\\n\r\t";
    for (int i = 0; i < escaped.length(); i++) {
      ESCAPES[escaped.charAt(i)] = new byte[] {'\\', (byte) "\"\\nrt".charAt(i)};
    }
  }

  private final TypeDescription type;
  private final Category category;
  private final JsonDialect dialect;
  private final JsonPrinter[] parts;

  /** For a struct: all that comes before each field's value. */
  private final byte[][] names;

  JsonPrinter(TypeDescription type, JsonDialect dialect) {
    this.type = type;
    this.dialect = dialect;
    category = type.getCategory();
    parts = new JsonPrinter[category.isPrimitive() ? 0 : type.getChildren().size()];
    Arrays.setAll(parts, part -> new JsonPrinter(type.getChildren().get(part), dialect));
    names = new byte[category == Category.STRUCT ? parts.length : 0][];
    Arrays.setAll(names, this::name);
  }

  private byte[] name(int field) {
    byte[] name = type.getFieldNames().get(field).getBytes(UTF_8);
    ByteSink out = new ByteSink(0);
    out.put(field == 0 ? '{' : ',');
    printString(name, 0, name.length, out);
    out.put(':');
    return Arrays.copyOf(out.array(), out.size());
  }

  void printFields(ColumnVector[] fields, int index, ByteSink out) {
    for (int field = 0; field < parts.length; field++) {
      out.put(names[field]);
      parts[field].print(fields[field], index, false, out);
    }
    out.put('}');
  }

  /** A map's key is always a string. */
  private void print(ColumnVector vector, int index, boolean isKey, ByteSink out) {
    if (vector.isNull[index]) {
      out.put(NULL);
    } else if (vector instanceof BytesColumnVector) {
      printBytes((BytesColumnVector) vector, index, out);
    } else if (parts.length == 0) {
      int start = out.size();
      spell(vector, index, out);
      if (isKey || needsQuotes(vector, index, out.size() - start)) {
        quoteFrom(start, out);
      }
    } else if (category == Category.STRUCT) {
      printFields(((StructColumnVector) vector).fields, index, out);
    } else {
      printEntries((MultiValuedColumnVector) vector, index, out);
    }
  }

  private void spell(ColumnVector vector, int index, ByteSink out) {
    if (category != Category.FLOAT) {
      ValueText.print(type, vector, index, out);
      return;
    }
    // Hive reads a float through a double, which rounds a few of the shortest spellings twice.
    float value = (float) ((DoubleColumnVector) vector).vector[index];
    String text = NumberOutput.toString(value, true);
    boolean same = (float) NumberInput.parseDouble(text, true) == value;
    out.put((same ? text : NumberOutput.toString((double) value, true)).getBytes(UTF_8));
  }

  private boolean needsQuotes(ColumnVector vector, int index, int length) {
    switch (category) {
      case DATE:
      case TIMESTAMP:
        return true;
      case DECIMAL:
        return dialect.hive4 && length > LONGEST_BARE_DECIMAL;
      case FLOAT:
      case DOUBLE:
        // Hive 4.2 reads a JSON fraction through a BigDecimal, which has no negative zero.
        double value = ((DoubleColumnVector) vector).vector[index];
        return !Double.isFinite(value) || dialect.hive4 && Double.compare(value, -0.0) == 0;
      default:
        return false;
    }
  }

  private static void quoteFrom(int start, ByteSink out) {
    int end = out.extend(2);
    byte[] bytes = out.array();
    System.arraycopy(bytes, start, bytes, start + 1, end - start);
    bytes[start] = '"';
    bytes[end + 1] = '"';
  }

  private void printBytes(BytesColumnVector vector, int index, ByteSink out) {
    int start = vector.start[index];
    int end = start + vector.length[index];
    if (category == Category.BINARY && dialect.base64) {
      out.put('"');
      out.put(Base64.getEncoder().encode(Arrays.copyOfRange(vector.vector[index], start, end)));
      out.put('"');
    } else {
      printString(vector.vector[index], start, end, out);
    }
  }

  private static void printString(byte[] text, int start, int end, ByteSink out) {
    out.put('"');
    int copied = start;
    for (int at = start; at < end; at++) {
      byte[] escape = ESCAPES[text[at] & 0xFF];
      if (escape != null) {
        out.put(text, copied, at - copied);
        out.put(escape);
        copied = at + 1;
      }
    }
    out.put(text, copied, end - copied);
    out.put('"');
  }

  private void printEntries(MultiValuedColumnVector entries, int index, ByteSink out) {
    out.put(category == Category.LIST ? '[' : '{');
    int first = (int) entries.offsets[index];
    for (int entry = first; entry < first + entries.lengths[index]; entry++) {
      if (entry > first) {
        out.put(',');
      }
      if (category == Category.LIST) {
        parts[0].print(((ListColumnVector) entries).child, entry, false, out);
      } else {
        parts[0].print(((MapColumnVector) entries).keys, entry, true, out);
        out.put(':');
        parts[1].print(((MapColumnVector) entries).values, entry, false, out);
      }
    }
    out.put(category == Category.LIST ? ']' : '}');
  }
}
