package io.dataxhive.formats.convert;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;

/** Reads one JSON value into a vector; what is not nested goes through the usual converters. */
final class JsonValueReader {
  private final TypeDescription type;
  private final Converter leaf;
  private final List<JsonValueReader> children = new ArrayList<>();
  private final Map<String, Integer> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  JsonValueReader(TypeDescription type, ValueRules rules, ValueLimits limits) {
    this.type = type;
    if (type.getCategory().isPrimitive()) {
      leaf = Converter.of(type, rules, limits, false);
      return;
    }
    leaf = null;

    for (TypeDescription child : type.getChildren()) {
      int position = children.size();
      fields.put(
          type.getCategory() == TypeDescription.Category.STRUCT
              ? type.getFieldNames().get(position)
              : Integer.toString(position),
          position);
      children.add(new JsonValueReader(child, rules, limits));
    }
  }

  /** Reads the value that starts at the parser's current token. */
  void read(JsonParser parser, String json, ColumnVector vector, int index) throws IOException {
    JsonToken token = parser.currentToken();
    vector.isNull[index] = token == JsonToken.VALUE_NULL;
    if (vector.isNull[index]) {
      vector.noNulls = false;
    } else if (leaf != null) {
      readLeaf(parser, json, vector, index);
    } else {
      readNested(parser, json, vector, index);
    }
  }

  private void readLeaf(JsonParser parser, String json, ColumnVector vector, int index)
      throws IOException {
    JsonToken token = parser.currentToken();
    String text = parser.getText();
    if (token.isStructStart()) {
      int start = (int) parser.currentTokenLocation().getCharOffset();
      text = json.substring(start, (int) parser.skipChildren().currentLocation().getCharOffset());
    }
    try {
      if (token.isBoolean()) {
        leaf.putBoolean(vector, index, token == JsonToken.VALUE_TRUE);
      } else if (token == JsonToken.VALUE_NUMBER_INT
          && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
        leaf.putLong(vector, index, parser.getLongValue());
      } else {
        leaf.putText(vector, index, text);
      }
    } catch (BadValueException e) {
      throw NestedConverter.badPart(type, text, e);
    }
  }

  private void readNested(JsonParser parser, String json, ColumnVector vector, int index)
      throws IOException {
    boolean list = vector instanceof ListColumnVector;
    if (parser.currentToken() != (list ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      throw new BadValueException(
          "the type "
              + type
              + " needs a JSON "
              + (list ? "array, such as [1, 2]" : "object, such as {\"name\": 1}"));
    }
    if (list) {
      readList(parser, json, (ListColumnVector) vector, index);
    } else if (vector instanceof MapColumnVector) {
      readMap(parser, json, (MapColumnVector) vector, index);
    } else if (vector instanceof StructColumnVector) {
      readStruct(parser, json, (StructColumnVector) vector, index);
    } else {
      readUnion(parser, json, (UnionColumnVector) vector, index);
    }
  }

  private void readList(JsonParser parser, String json, ListColumnVector list, int index)
      throws IOException {
    list.offsets[index] = list.childCount;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Batches.makeRoom(list.child, list.childCount);
      children.get(0).read(parser, json, list.child, list.childCount++);
    }
    list.lengths[index] = list.childCount - list.offsets[index];
  }

  private void readMap(JsonParser parser, String json, MapColumnVector map, int index)
      throws IOException {
    JsonValueReader keys = children.get(0);
    if (keys.leaf == null) {
      throw new BadValueException("JSON cannot give a map key of the type " + keys.type);
    }
    Set<String> seen = new HashSet<>();
    map.offsets[index] = map.childCount;
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      int entry = map.childCount++;
      Batches.makeRoom(map.keys, entry);
      Batches.makeRoom(map.values, entry);
      keys.read(parser, json, map.keys, entry);
      if (!Batches.isNewKey(keys.type, map.keys, entry, seen)) {
        throw NestedConverter.badKey(parser.getText());
      }
      parser.nextToken();
      children.get(1).read(parser, json, map.values, entry);
    }
    map.lengths[index] = map.childCount - map.offsets[index];
  }

  private void readStruct(JsonParser parser, String json, StructColumnVector struct, int index)
      throws IOException {
    boolean[] given = new boolean[children.size()];
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      int field = field(parser);
      if (given[field]) {
        throw new BadValueException(
            "the field \"" + type.getFieldNames().get(field) + "\" is repeated in the value");
      }
      given[field] = true;
      children.get(field).read(parser, json, struct.fields[field], index);
    }
    for (int field = 0; field < given.length; field++) {
      if (!given[field]) {
        struct.fields[field].noNulls = false;
        struct.fields[field].isNull[index] = true;
      }
    }
  }

  private void readUnion(JsonParser parser, String json, UnionColumnVector union, int index)
      throws IOException {
    if (parser.nextToken() == JsonToken.FIELD_NAME) {
      int tag = field(parser);
      union.tags[index] = tag;
      children.get(tag).read(parser, json, union.fields[tag], index);
      if (parser.nextToken() == JsonToken.END_OBJECT) {
        return;
      }
    }
    throw new BadValueException("a union takes one tag and its value, such as {\"0\": 1}");
  }

  /** Finds the current name, and moves on to its value. */
  private int field(JsonParser parser) throws IOException {
    Integer field = fields.get(parser.currentName());
    if (field == null) {
      throw new BadValueException(
          "the type " + type + " has no field " + BadRowException.quote(parser.currentName()));
    }
    parser.nextToken();
    return field;
  }
}
