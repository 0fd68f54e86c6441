package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.Utf8;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueText;
import io.dataxhive.formats.schema.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;

/** Prints the values of one column, or of one part of a nested column, as Hive's text has them. */
final class ValuePrinter {
  /** All that numbers, dates, booleans and Base64 are made of. */
  private static final String SPELLED_WITH = "[\\p{Alnum} :.+/=-]+";

  private final TypeDescription type;
  private final TextDialect dialect;
  private final Escaper escaper;
  private final boolean isText;
  private final boolean maySpellADelimiter;
  private final List<ValuePrinter> children = new ArrayList<>();
  private final byte[] between;
  private final byte[] afterKey;
  private final ValueLimits.Check charset;

  /** For a column. */
  ValuePrinter(TypeDescription type, TextDialect dialect, LineSettings lines) {
    this(type, dialect, lines, 1, Collections.singletonList(dialect.separator(0)));
  }

  private ValuePrinter(
      TypeDescription type,
      TextDialect dialect,
      LineSettings lines,
      int level,
      List<byte[]> delimitersInForce) {
    this.type = type;
    this.dialect = dialect;
    TypeDescription.Category category = type.getCategory();
    escaper = new Escaper(dialect, delimitersInForce);
    isText =
        category == TypeDescription.Category.STRING && !Column.isNumberAsText(type)
            || category == TypeDescription.Category.VARCHAR
            || category == TypeDescription.Category.CHAR
            || category == TypeDescription.Category.BINARY && !dialect.base64;
    maySpellADelimiter =
        Stream.concat(
                delimitersInForce.stream(),
                Stream.of(dialect.nullText, new byte[] {(byte) dialect.escape}))
            .anyMatch(mark -> new String(mark, UTF_8).matches(SPELLED_WITH));
    charset = isText ? lines.refuseUnencodable() : null;
    between = category.isPrimitive() ? null : dialect.separator(level);
    afterKey = category == TypeDescription.Category.MAP ? dialect.separator(level + 1) : null;
    if (escaper.containsMark(dialect.nullText)
        || dialect.substitute != null && escaper.containsMark(dialect.substitute)) {
      throw LoadException.badJob(
          "The null format or replaceDelimiters holds a delimiter or line break. Change it.");
    }
    for (TypeDescription child :
        category.isPrimitive() ? Collections.<TypeDescription>emptyList() : type.getChildren()) {
      List<byte[]> inner = new ArrayList<>(delimitersInForce);
      if (inner.stream()
          .anyMatch(outer -> Arrays.equals(outer, between) || Arrays.equals(outer, afterKey))) {
        throw LoadException.badJob(
            "The type %s needs a delimiter that is already in use around it. Give the table"
                + " distinct delimiters.",
            type);
      }
      inner.add(between);
      // Only the first such separator of an entry counts, so a map's values may hold it.
      if (afterKey != null && children.isEmpty()) {
        inner.add(afterKey);
      }
      children.add(
          new ValuePrinter(child, dialect, lines, level + (afterKey == null ? 1 : 2), inner));
    }
  }

  /**
   * Replaces the value of a text column, in the batch, with the escaped bytes that the file gets,
   * or refuses it. Finding a bad value takes a scan, and this way {@link #printColumn} needs no
   * second.
   */
  ValueLimits.Check escapeInBatch() {
    ByteSink escaped = new ByteSink(64);
    return (vector, index) -> {
      BytesColumnVector text = (BytesColumnVector) vector;
      int start = text.start[index];
      if (charset != null
          || !escaper.isPlain(text.vector[index], start, start + text.length[index])) {
        escaped.truncate(0);
        printText(text, index, escaped);
        text.setVal(index, escaped.array(), 0, escaped.size());
        escaped.clear();
      }
      if (dialect.multi) {
        requireOneField(text.vector[index], text.start[index], text.length[index]);
      }
    };
  }

  /** MultiDelimitSerDe ends the field at the first delimiter, wherever that starts. */
  private void requireOneField(byte[] bytes, int start, int length) {
    if (Marks.startsWithin(dialect.separator(0), bytes, start, start + length)) {
      throw new BadValueException(
          "the value holds the delimiter, or ends in its start, so MultiDelimitSerDe would cut it"
              + " there; choose another field.delim, or use ORC or Parquet");
    }
  }

  /**
   * Refuses a value of any other column that cannot be printed, and leaves the batch as it is. Null
   * if every value can be.
   */
  ValueLimits.Check refuseUnprintable() {
    if (!maySpellADelimiter && between == null) {
      return null;
    }
    ByteSink discarded = new ByteSink(64);
    return (vector, index) -> {
      discarded.truncate(0);
      print(vector, index, discarded);
      if (dialect.multi) {
        requireOneField(discarded.array(), 0, discarded.size());
      }
      discarded.clear();
    };
  }

  /** Whether a value is any run of bytes, and so may need escaping. */
  boolean isText() {
    return isText;
  }

  /** Turns a column's text into what Hive reads: with its substitutes, and NULL if spelled so. */
  ValueLimits.Check asRead() {
    if (!isText) {
      return null;
    }
    ValueLimits.Check substitute = dialect.substitutes() ? escapeInBatch() : (vector, index) -> {};
    return (vector, index) -> {
      substitute.apply(vector, index);
      if (dialect.nullText.length == 0 && ((BytesColumnVector) vector).length[index] == 0) {
        vector.isNull[index] = true;
      }
    };
  }

  /** Prints a column's value that is not null. Text must have passed {@link #escapeInBatch}. */
  void printColumn(ColumnVector vector, int index, ByteSink out) {
    if (isText) {
      BytesColumnVector text = (BytesColumnVector) vector;
      out.put(text.vector[index], text.start[index], text.length[index]);
    } else {
      print(vector, index, out);
    }
  }

  private void print(ColumnVector vector, int index, ByteSink out) {
    int start = out.size();
    if (vector.isNull[index]) {
      out.put(dialect.nullText);
    } else if (isText) {
      printText((BytesColumnVector) vector, index, out);
    } else if (between == null) {
      printSpelled(vector, index, out);
      if (maySpellADelimiter && !escaper.isPlain(out.array(), start, out.size())) {
        throw new BadValueException(
            "the value, as text, holds a delimiter or equals the null format; choose another"
                + " delimiter or null format");
      }
    } else {
      boolean hasParts = printNested(vector, index, out);
      if (hasParts && out.size() == start || escaper.readsAsNull(out.array(), start, out.size())) {
        throw new BadValueException(
            "a text file cannot tell a value of "
                + type
                + " whose only part is NULL or empty from one with no parts; use ORC or Parquet");
      }
    }
  }

  private void printText(BytesColumnVector text, int index, ByteSink out) {
    if (charset != null) {
      charset.apply(text, index);
    }
    int start = out.size();
    escaper.copy(
        text.vector[index], text.start[index], text.start[index] + text.length[index], out);
    if (dialect.substitutes()) {
      fitToType(out, start);
    }
  }

  /** Hive drops the spaces at the end of a char, and cuts what substitutes have made too long. */
  private void fitToType(ByteSink out, int start) {
    boolean isChar = type.getCategory() == TypeDescription.Category.CHAR;
    while (isChar && out.size() > start && out.array()[out.size() - 1] == ' ') {
      out.truncate(out.size() - 1);
    }
    escaper.requireNotNull(out.array(), start, out.size());
    if ((isChar || type.getCategory() == TypeDescription.Category.VARCHAR)
        && Utf8.characters(out.array(), start, out.size()) > type.getMaxLength()) {
      throw new BadValueException(
          "\"replaceDelimiters\" makes the value too long for "
              + type
              + "; choose a shorter replacement, or widen the column");
    }
  }

  private void printSpelled(ColumnVector vector, int index, ByteSink out) {
    if (type.getCategory() == TypeDescription.Category.BINARY) {
      BytesColumnVector bytes = (BytesColumnVector) vector;
      ByteBuffer encoded =
          Base64.getEncoder()
              .encode(
                  ByteBuffer.wrap(bytes.vector[index], bytes.start[index], bytes.length[index]));
      out.put(encoded.array(), 0, encoded.limit());
    } else {
      ValueText.print(type, vector, index, out);
    }
  }

  private boolean printNested(ColumnVector vector, int index, ByteSink out) {
    if (vector instanceof UnionColumnVector) {
      UnionColumnVector union = (UnionColumnVector) vector;
      out.put(Integer.toString(union.tags[index]).getBytes(UTF_8));
      out.put(between);
      children.get(union.tags[index]).print(union.fields[union.tags[index]], index, out);
      return true;
    }
    int parts =
        vector instanceof StructColumnVector
            ? children.size()
            : (int) ((MultiValuedColumnVector) vector).lengths[index];
    for (int part = 0; part < parts; part++) {
      if (part > 0) {
        out.put(between);
      }
      if (vector instanceof StructColumnVector) {
        children.get(part).print(((StructColumnVector) vector).fields[part], index, out);
      } else {
        printElement(vector, (int) ((MultiValuedColumnVector) vector).offsets[index] + part, out);
      }
    }
    return parts > 0;
  }

  private void printElement(ColumnVector vector, int element, ByteSink out) {
    if (vector instanceof ListColumnVector) {
      children.get(0).print(((ListColumnVector) vector).child, element, out);
    } else {
      children.get(0).print(((MapColumnVector) vector).keys, element, out);
      out.put(afterKey);
      children.get(1).print(((MapColumnVector) vector).values, element, out);
    }
  }
}
