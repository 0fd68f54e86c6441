package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.codec.PrimitiveParser;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.codec.VectorCast;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.schema.TextSerde;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Reads a row, a column or a part of a nested value from its piece of a line. */
final class TextField {
  private final TypeDescription type;
  private final TextDialect dialect;
  private final PrimitiveParser parser;

  /** Null for a column that is not wanted. */
  private TextField[] parts;

  private byte between;
  private byte afterKey;
  private boolean lastTakesRest;
  private final boolean unescapes;
  private final boolean decodesBase64;
  private final ByteSink unescaped = new ByteSink(0);

  private TextField(TypeDescription type, TextDialect dialect, PrimitiveParser parser) {
    this.type = type;
    this.dialect = dialect;
    this.parser = parser;
    boolean binary = type.getCategory() == Category.BINARY;
    decodesBase64 = binary && dialect.base64;
    unescapes =
        dialect.escape != TextDialect.NO_ESCAPE
            && (VectorCast.isText(type) || binary && !dialect.base64);
  }

  static LineParser ofRow(
      TypeDescription row,
      int[] included,
      TextDialect dialect,
      Map<String, String> properties,
      ReadRules rules) {
    TextField line = new TextField(row, dialect, null);
    line.between = dialect.separator(0)[0];
    line.parts = new TextField[included.length == 0 ? 0 : included[included.length - 1] + 1];
    line.lastTakesRest =
        (dialect.multi
                ? TextSerde.of(properties) == TextSerde.CONTRIB_MULTI_DELIMITED
                : Boolean.parseBoolean(properties.get("serialization.last.column.takes.rest")))
            && line.parts.length == row.getChildren().size();
    // MultiDelimitSerDe knows no formats for timestamps.
    Map<String, String> formats = dialect.multi ? Collections.emptyMap() : properties;
    for (int column : included) {
      line.parts[column] =
          of(
              row.getChildren().get(column),
              1,
              dialect,
              primitive -> new PrimitiveParser(primitive, rules, formats));
    }
    return dialect.multi
        ? line::readMultiDelimited
        : (bytes, length, columns, index) -> line.readStruct(bytes, 0, length, columns, index);
  }

  private void readMultiDelimited(byte[] line, int end, ColumnVector[] columns, int index) {
    byte[] delimiter = dialect.separator(0);
    int at = 0;
    for (int column = 0; column < parts.length; column++) {
      int fieldEnd = Marks.find(delimiter, line, at, end);
      if (lastTakesRest && column == parts.length - 1 && fieldEnd < end) {
        // Hive 3 shows each further delimiter as the character that it has put in its place.
        byte[] rest =
            new String(line, at, end - at, UTF_8)
                .replace(new String(delimiter, UTF_8), "\1")
                .getBytes(UTF_8);
        parts[column].read(rest, 0, rest.length, columns[column], index);
      } else if (parts[column] != null) {
        parts[column].read(line, at, fieldEnd, columns[column], index);
      }
      at = fieldEnd + delimiter.length;
    }
  }

  private static TextField of(
      TypeDescription type,
      int level,
      TextDialect dialect,
      Function<TypeDescription, PrimitiveParser> parsers) {
    if (type.getCategory().isPrimitive()) {
      return new TextField(type, dialect, parsers.apply(type));
    }
    TextField nested = new TextField(type, dialect, null);
    int levels = type.getCategory() == Category.MAP ? 2 : 1;
    nested.between = dialect.separator(level)[0];
    nested.afterKey = dialect.separator(level + levels - 1)[0];
    nested.parts =
        type.getChildren().stream()
            .map(part -> of(part, level + levels, dialect, parsers))
            .toArray(TextField[]::new);
    return nested;
  }

  /** A piece that would start after its end is missing from the line. */
  private void read(byte[] line, int start, int end, ColumnVector vector, int index) {
    if (start > end || dialect.isNullText(line, start, end)) {
      Batches.setNull(vector, index, true);
    } else if (parser == null) {
      vector.isNull[index] = false;
      readParts(line, start, end, vector, index);
    } else if (decodesBase64) {
      byte[] bytes = decode(Arrays.copyOfRange(line, start, end));
      parser.parse(bytes, 0, bytes.length, vector, index);
    } else if (unescapes) {
      unescape(line, start, end);
      parser.parse(unescaped.array(), 0, unescaped.size(), vector, index);
    } else {
      parser.parse(line, start, end, vector, index);
    }
  }

  /** Hive takes what is not Base64 for the bytes themselves. */
  private static byte[] decode(byte[] text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException notBase64) {
      return text;
    }
  }

  private void unescape(byte[] line, int start, int end) {
    unescaped.truncate(0);
    unescaped.extend(end - start);
    byte[] out = unescaped.array();
    int size = 0;
    for (int at = start; at < end; at++) {
      byte next = line[at];
      if (next == (byte) dialect.escape && at + 1 < end) {
        next = line[++at];
        next = next == 'n' ? (byte) '\n' : next == 'r' ? (byte) '\r' : next;
      }
      out[size++] = next;
    }
    unescaped.truncate(size);
  }

  /** For a value of a nested type that is not NULL. */
  private void readParts(byte[] line, int start, int end, ColumnVector vector, int index) {
    if (vector instanceof StructColumnVector) {
      readStruct(line, start, end, ((StructColumnVector) vector).fields, index);
    } else if (vector instanceof UnionColumnVector) {
      readUnion(line, start, end, (UnionColumnVector) vector, index);
    } else {
      readEntries(line, start, end, (MultiValuedColumnVector) vector, index);
    }
  }

  private void readStruct(byte[] line, int start, int end, ColumnVector[] fields, int index) {
    int at = start;
    for (int field = 0; field < parts.length; field++) {
      int fieldEnd =
          lastTakesRest && field == parts.length - 1 ? end : find(between, line, at, end);
      if (parts[field] != null) {
        parts[field].read(line, at, fieldEnd, fields[field], index);
      }
      at = fieldEnd + 1;
    }
  }

  private void readUnion(byte[] line, int start, int end, UnionColumnVector union, int index) {
    int tagEnd = find(between, line, start, end);
    String tag = new String(line, start, tagEnd - start, UTF_8);
    if (!tag.matches("\\d{1,3}") || Integer.parseInt(tag) >= parts.length) {
      throw new IllegalArgumentException("a value of " + type + " has no such tag");
    }
    union.tags[index] = Integer.parseInt(tag);
    parts[union.tags[index]].read(line, tagEnd + 1, end, union.fields[union.tags[index]], index);
  }

  private void readEntries(
      byte[] line, int start, int end, MultiValuedColumnVector entries, int index) {
    entries.offsets[index] = entries.childCount;
    Set<String> keys = entries instanceof MapColumnVector ? new HashSet<>() : null;
    for (int at = start; at <= end && start < end; ) {
      int entryEnd = find(between, line, at, end);
      if (keys == null) {
        ColumnVector elements = ((ListColumnVector) entries).child;
        Batches.makeRoom(elements, entries.childCount);
        parts[0].read(line, at, entryEnd, elements, entries.childCount++);
      } else {
        readPair(line, at, entryEnd, (MapColumnVector) entries, keys);
      }
      at = entryEnd + 1;
    }
    entries.lengths[index] = entries.childCount - entries.offsets[index];
  }

  /** Hive drops an entry whose key is NULL or repeated. */
  private void readPair(byte[] line, int start, int end, MapColumnVector map, Set<String> keys) {
    int keyEnd = find(afterKey, line, start, end);
    Batches.makeRoom(map.keys, map.childCount);
    Batches.makeRoom(map.values, map.childCount);
    parts[0].read(line, start, keyEnd, map.keys, map.childCount);
    if (Batches.isNewKey(parts[0].type, map.keys, map.childCount, keys)) {
      parts[1].read(line, keyEnd + 1, end, map.values, map.childCount++);
    }
  }

  /** The position of the next separator that is not escaped, or {@code end}. */
  private int find(byte separator, byte[] line, int start, int end) {
    int at = start;
    if (dialect.escape == TextDialect.NO_ESCAPE) {
      while (at < end && line[at] != separator) {
        at++;
      }
    } else {
      while (at < end && line[at] != separator) {
        at += line[at] == (byte) dialect.escape ? 2 : 1;
      }
    }
    return Math.min(at, end);
  }
}
