package io.dataxhive.formats.convert;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;

/** Fills an array, map, struct or union column from JSON text, or from an engine's own values. */
final class NestedConverter extends Converter {
  /** The two features let in what Hive itself prints: {1:NaN}. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(JsonLimits.CONSTRAINTS)
          .build();

  private final JsonValueReader reader;
  private final List<TypeDescription> types;
  private final Converter[] parts;
  private final List<String> fieldNames;

  /** A source sends the same list of names with each value, so it is matched only once. */
  private List<String> sentNames;

  private int[] sentPositions;

  NestedConverter(ValueRules rules, TypeDescription type, ValueLimits limits) {
    super(rules);
    reader = new JsonValueReader(type, rules, limits);
    types = type.getChildren();
    fieldNames =
        type.getCategory() == TypeDescription.Category.STRUCT
            ? type.getFieldNames()
            : IntStream.range(0, types.size())
                .mapToObj(Integer::toString)
                .collect(Collectors.toList());
    parts =
        types.stream()
            .map(part -> Converter.of(part, rules, limits, false))
            .toArray(Converter[]::new);
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    String json = Blanks.strip(text);
    if (json.isEmpty()) {
      putNull(vector, index);
      return;
    }
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      reader.read(parser, json, vector, index);
      if (parser.nextToken() != null) {
        throw new BadValueException(
            "more text follows the JSON value, and a column takes only one");
      }
    } catch (JsonProcessingException e) {
      throw JsonLimits.explain(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void putList(ColumnVector vector, int index, Row elements) {
    if (!(vector instanceof ListColumnVector)) {
      super.putList(vector, index, elements);
    }
    ListColumnVector list = (ListColumnVector) vector;
    int size = elements.width();
    int first = reserve(list, index, size);
    Batches.makeRoom(list.child, first + size - 1);
    for (int i = 0; i < size; i++) {
      putPart(0, elements, i, list.child, first + i);
    }
  }

  @Override
  public void putMap(ColumnVector vector, int index, Row keys, Row values) {
    if (!(vector instanceof MapColumnVector)) {
      super.putMap(vector, index, keys, values);
    }
    MapColumnVector map = (MapColumnVector) vector;
    int size = keys.width();
    int first = reserve(map, index, size);
    Batches.makeRoom(map.keys, first + size - 1);
    Batches.makeRoom(map.values, first + size - 1);
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < size; i++) {
      putPart(0, keys, i, map.keys, first + i);
      if (!Batches.isNewKey(types.get(0), map.keys, first + i, seen)) {
        throw badKey(keys.show(i));
      }
      putPart(1, values, i, map.values, first + i);
    }
  }

  @Override
  public void putStruct(ColumnVector vector, int index, Row fields) {
    if (!(vector instanceof StructColumnVector)) {
      super.putStruct(vector, index, fields);
    }
    if (fields.width() != parts.length) {
      throw new BadValueException(
          "the struct has " + fields.width() + " fields, but the type has " + parts.length);
    }
    for (int i = 0; i < parts.length; i++) {
      putPart(i, fields, i, ((StructColumnVector) vector).fields[i], index);
    }
  }

  @Override
  public void putFields(ColumnVector vector, int index, List<String> names, Row fields) {
    if (vector instanceof MultiValuedColumnVector) {
      super.putFields(vector, index, names, fields);
    }
    if (names != sentNames) {
      NameMatch match = new NameMatch(names, fieldNames);
      match
          .problems()
          .forEach(
              (name, why) -> {
                throw new BadValueException("its field " + BadRowException.quote(name) + " " + why);
              });
      sentPositions = match.positions();
      sentNames = names;
    }
    for (int i = 0; i < parts.length; i++) {
      boolean sent = sentPositions[i] != NameMatch.NOT_SENT;
      if (vector instanceof StructColumnVector && sent) {
        putPart(i, fields, sentPositions[i], ((StructColumnVector) vector).fields[i], index);
      } else if (vector instanceof StructColumnVector) {
        putNull(((StructColumnVector) vector).fields[i], index);
      } else if (sent) {
        ((UnionColumnVector) vector).tags[index] = i;
        putPart(i, fields, sentPositions[i], ((UnionColumnVector) vector).fields[i], index);
      }
    }
  }

  /** Returns the position of the first element. */
  private static int reserve(MultiValuedColumnVector vector, int index, int size) {
    vector.offsets[index] = vector.childCount;
    vector.lengths[index] = size;
    vector.childCount += size;
    return vector.childCount - size;
  }

  private void putPart(int part, Row from, int field, ColumnVector vector, int index) {
    vector.isNull[index] = false;
    try {
      from.put(field, parts[part].cellAt(vector, index));
    } catch (BadValueException e) {
      throw parts[part] instanceof NestedConverter
          ? e
          : badPart(types.get(part), from.show(field), e);
    }
  }

  static BadValueException badPart(TypeDescription type, String value, BadValueException reason) {
    return new BadValueException(
        "the "
            + type
            + " inside it cannot take "
            + BadRowException.quote(value)
            + ": "
            + reason.getMessage());
  }

  static BadValueException badKey(String key) {
    return new BadValueException(
        "the map key "
            + BadRowException.quote(key)
            + " is empty or repeated, but a map's keys must be distinct and not NULL");
  }
}
