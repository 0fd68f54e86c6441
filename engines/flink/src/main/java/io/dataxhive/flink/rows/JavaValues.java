package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Cell;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.CompositeType;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.ListTypeInfo;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.api.java.typeutils.ObjectArrayTypeInfo;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.api.java.typeutils.TupleTypeInfo;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.types.Row;
import org.apache.orc.TypeDescription;

/**
 * Writes the values of POJOs, tuples and {@code Row}. It goes by each value's class, as Flink knows
 * no type for what a POJO's list or map holds.
 */
final class JavaValues implements ValueWriter {
  /** Null if unknown. */
  private final TypeInformation<?> type;

  private final TypeDescription target;
  private final ValueWriter[] parts = new ValueWriter[2];
  private final Map<Object, ValueWriter> structs = new HashMap<>();

  private JavaValues(TypeInformation<?> type, TypeDescription target) {
    this.type = type;
    this.target = target;
  }

  static ValueWriter writer(TypeInformation<?> type, TypeDescription target) {
    return hasFields(type)
        ? FieldsRow.structWriter(fields(type), target)
        : new JavaValues(type, target);
  }

  static boolean hasFields(TypeInformation<?> type) {
    return type instanceof PojoTypeInfo
        || type instanceof RowTypeInfo
        || type instanceof TupleTypeInfo;
  }

  static List<Field> fields(TypeInformation<?> type) {
    CompositeType<?> composite = (CompositeType<?>) type;
    List<Field> fields = new ArrayList<>();
    for (String name : composite.getFieldNames()) {
      int position = fields.size();
      TypeInformation<?> part = composite.getTypeAt(position);
      fields.add(new Field(name, getter(type, name, position), target -> writer(part, target)));
    }
    return fields;
  }

  private static Function<Object, Object> getter(TypeInformation<?> type, String name, int at) {
    if (type instanceof RowTypeInfo) {
      return record -> fieldOf((Row) record, name, at, type.getArity());
    }
    if (type instanceof TupleTypeInfo) {
      return record -> ((Tuple) record).getField(at);
    }
    java.lang.reflect.Field field = ((PojoTypeInfo<?>) type).getPojoFieldAt(at).getField();
    field.setAccessible(true);
    return record -> {
      try {
        return field.get(record);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static Object fieldOf(Row row, String name, int position, int arity) {
    if (row.getFieldNames(false) != null) {
      return row.getField(name);
    }
    if (row.getArity() != arity) {
      throw new BadValueException(
          "a Row has " + row.getArity() + " values, but its type has " + arity + " fields");
    }
    return row.getField(position);
  }

  static Object[] elements(Object collectionOrArray) {
    if (collectionOrArray instanceof Collection) {
      return ((Collection<?>) collectionOrArray).toArray();
    }
    Object[] elements = new Object[Array.getLength(collectionOrArray)];
    Arrays.setAll(elements, i -> Array.get(collectionOrArray, i));
    return elements;
  }

  @Override
  public void put(Object value, Cell cell) {
    if (Scalars.put(value, cell)) {
      return;
    }
    if (value instanceof Collection || value.getClass().isArray()) {
      Values.requireKind(TypeDescription.Category.LIST, target);
      cell.putList(Values.alike(elements(value), part(0)));
    } else if (value instanceof Map) {
      Values.requireKind(TypeDescription.Category.MAP, target);
      Map<?, ?> map = (Map<?, ?>) value;
      cell.putMap(
          Values.alike(map.keySet().toArray(), part(0)),
          Values.alike(map.values().toArray(), part(1)));
    } else {
      structWriter(value).put(value, cell);
    }
  }

  private ValueWriter part(int position) {
    if (parts[position] == null) {
      parts[position] = writer(partType(position), target.getChildren().get(position));
    }
    return parts[position];
  }

  private TypeInformation<?> partType(int position) {
    if (type instanceof ListTypeInfo) {
      return ((ListTypeInfo<?>) type).getElementTypeInfo();
    } else if (type instanceof ObjectArrayTypeInfo) {
      return ((ObjectArrayTypeInfo<?, ?>) type).getComponentInfo();
    } else if (type instanceof MapTypeInfo) {
      MapTypeInfo<?, ?> map = (MapTypeInfo<?, ?>) type;
      return position == 0 ? map.getKeyTypeInfo() : map.getValueTypeInfo();
    }
    return null;
  }

  /** For a struct whose type only the value can tell. */
  private ValueWriter structWriter(Object value) {
    if (value instanceof Row) {
      Row row = (Row) value;
      Set<String> names = row.getFieldNames(true);
      TypeInformation<?>[] unknown = unknownTypes(row.getArity());
      return structs.computeIfAbsent(
          names == null ? row.getArity() : new ArrayList<>(names),
          shape ->
              writer(
                  names == null
                      ? new RowTypeInfo(unknown)
                      : new RowTypeInfo(unknown, names.toArray(new String[0])),
                  target));
    }
    return structs.computeIfAbsent(
        value.getClass(),
        shape -> {
          TypeInformation<?> found =
              value instanceof Tuple
                  ? new TupleTypeInfo<>(unknownTypes(((Tuple) value).getArity()))
                  : TypeExtractor.getForClass(value.getClass());
          if (!hasFields(found)) {
            throw new BadValueException("Hive has no type for a " + value.getClass().getName());
          }
          return writer(found, target);
        });
  }

  private static TypeInformation<?>[] unknownTypes(int count) {
    TypeInformation<?>[] types = new TypeInformation<?>[count];
    Arrays.fill(types, Types.GENERIC(Object.class));
    return types;
  }
}
