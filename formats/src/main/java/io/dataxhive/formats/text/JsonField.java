package io.dataxhive.formats.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.JsonLimits;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Reads a row, a column or a part of one from JSON, and fails where JsonSerDe would. */
final class JsonField {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(JsonLimits.CONSTRAINTS)
          .build();

  private final TypeDescription type;
  private final JsonDialect dialect;
  private final JsonScalar scalar;

  /** Null for a column that is not wanted. */
  private final JsonField[] parts;

  private final Map<String, Integer> positions = new HashMap<>();

  /** {@code included} are the wanted parts, or null for all. */
  private JsonField(
      TypeDescription type,
      int[] included,
      JsonDialect dialect,
      Function<TypeDescription, JsonScalar> scalars) {
    JsonDialect.requireSupported(type);
    this.type = type;
    this.dialect = dialect;
    scalar = type.getCategory().isPrimitive() ? scalars.apply(type) : null;
    parts = new JsonField[scalar == null ? type.getChildren().size() : 0];
    for (int part = 0; part < parts.length; part++) {
      if (included == null || Arrays.binarySearch(included, part) >= 0) {
        parts[part] = new JsonField(type.getChildren().get(part), null, dialect, scalars);
      }
      if (type.getCategory() == Category.STRUCT) {
        positions.put(type.getFieldNames().get(part).toLowerCase(Locale.ROOT), part);
      }
    }
  }

  /** {@code nullLines} lets an empty line be a row of NULLs. */
  static LineParser ofRow(
      TypeDescription row,
      int[] included,
      boolean nullLines,
      JsonDialect dialect,
      Function<TypeDescription, JsonScalar> scalars) {
    JsonField fields = new JsonField(row, included, dialect, scalars);
    return (line, length, columns, index) -> {
      if (length == 0 && nullLines) {
        fields.clear(columns, index);
        return;
      }
      try (JsonParser json = JSON.createParser(line, 0, length)) {
        if (json.nextToken() != JsonToken.START_OBJECT) {
          throw new IOException(length == 0 ? "a line is empty" : "a line is not a JSON object");
        }
        fields.readFields(json, columns, index);
      } catch (JsonProcessingException e) {
        throw new IOException("a line does not fit JsonSerDe: " + e.getOriginalMessage());
      }
    };
  }

  private void clear(ColumnVector[] fields, int index) {
    for (int field = 0; field < parts.length; field++) {
      if (parts[field] != null) {
        Batches.setNull(fields[field], index, true);
      }
    }
  }

  private void readFields(JsonParser json, ColumnVector[] fields, int index) throws IOException {
    clear(fields, index);
    for (String name; (name = json.nextFieldName()) != null; ) {
      int field = position(name);
      json.nextToken();
      if (field < 0 || field >= parts.length || parts[field] == null) {
        json.skipChildren();
      } else {
        parts[field].read(json, fields[field], index);
      }
    }
  }

  private int position(String name) {
    int numbered = JsonDialect.positionIn(name);
    if (numbered >= 0 && dialect.hive4) {
      return numbered;
    }
    Integer named = positions.get(name);
    named = named != null ? named : positions.get(name.toLowerCase(Locale.ROOT));
    if (named != null) {
      return named;
    }
    // Hive 4 also takes a bare number for a position.
    boolean isNumber = !name.isEmpty() && name.charAt(0) <= '9' && name.matches("\\d{1,9}");
    return dialect.hive4 && isNumber ? Integer.parseInt(name) : numbered;
  }

  private void read(JsonParser json, ColumnVector vector, int index) throws IOException {
    JsonToken token = json.currentToken();
    vector.isNull[index] = false;
    if (token == JsonToken.VALUE_NULL) {
      Batches.setNull(vector, index, true);
    } else if (scalar != null) {
      scalar.read(json, vector, index);
    } else if (token
        != (vector instanceof ListColumnVector ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      throw JsonScalar.misfit(json, type);
    } else if (vector instanceof StructColumnVector) {
      readFields(json, ((StructColumnVector) vector).fields, index);
    } else if (vector instanceof ListColumnVector) {
      readList(json, (ListColumnVector) vector, index);
    } else {
      readMap(json, (MapColumnVector) vector, index);
    }
  }

  private void readList(JsonParser json, ListColumnVector list, int index) throws IOException {
    list.offsets[index] = list.childCount;
    while (json.nextToken() != JsonToken.END_ARRAY) {
      Batches.makeRoom(list.child, list.childCount);
      parts[0].read(json, list.child, list.childCount++);
    }
    list.lengths[index] = list.childCount - list.offsets[index];
  }

  /** A repeated key keeps its first place and its last value. */
  private void readMap(JsonParser json, MapColumnVector map, int index) throws IOException {
    map.offsets[index] = map.childCount;
    Map<String, Integer> entries = new HashMap<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      int next = map.childCount;
      Batches.makeRoom(map.keys, next);
      Batches.makeRoom(map.values, next);
      parts[0].read(json, map.keys, next);
      json.nextToken();
      if (map.keys.isNull[next]) {
        json.skipChildren();
      } else {
        int entry =
            entries.computeIfAbsent(
                Batches.keyText(parts[0].type, map.keys, next), added -> map.childCount++);
        parts[1].read(json, map.values, entry);
      }
    }
    map.lengths[index] = map.childCount - map.offsets[index];
  }
}
