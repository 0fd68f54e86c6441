package io.dataxhive.formats.codec;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/**
 * Turns the values of one type into another, as Hive does where a file or a partition is older than
 * a change of its table's column. A value that does not fit becomes NULL.
 */
public final class VectorCast {
  private static final long SECONDS_PER_DAY = 86_400;

  private final TypeDescription from;
  private final TypeDescription to;
  private final ColumnVector result;
  private final List<VectorCast> parts = new ArrayList<>();
  private final PrimitiveParser parser;
  private final ByteSink printed = new ByteSink(32);

  /** Refuses a nested type whose shape has changed, and names {@code column} for it. */
  public VectorCast(String column, TypeDescription from, TypeDescription to, ReadRules rules) {
    this.from = from;
    this.to = to;
    result = holdsAll(from, to) ? null : Batches.vector(to);
    boolean primitive = from.getCategory().isPrimitive() && to.getCategory().isPrimitive();
    parser =
        result != null && primitive ? new PrimitiveParser(to, rules, Collections.emptyMap()) : null;
    if (result == null || primitive) {
      return;
    }
    if (from.getCategory() != to.getCategory() || to.getCategory() == Category.UNION) {
      throw LoadException.badJob(
          "Column \"%s\" is stored as %s, which cannot be read as %s. Correct the column's type, or"
              + " leave it out of \"column\".",
          column, from, to);
    }
    for (int i = 0; i < Math.min(from.getChildren().size(), to.getChildren().size()); i++) {
      parts.add(new VectorCast(column, from.getChildren().get(i), to.getChildren().get(i), rules));
    }
  }

  /** Whether a vector of one type is, as it stands, a vector of the other. */
  private static boolean holdsAll(TypeDescription from, TypeDescription to) {
    if (!from.getCategory().isPrimitive()) {
      return from.getCategory() == to.getCategory()
          && from.getChildren().size() == to.getChildren().size()
          && IntStream.range(0, to.getChildren().size())
              .allMatch(i -> holdsAll(from.getChildren().get(i), to.getChildren().get(i)));
    }
    if (isInteger(from) && isInteger(to)) {
      return from.getCategory().compareTo(to.getCategory()) <= 0;
    }
    return from.toString().equals(to.toString())
        || from.getCategory() == Category.FLOAT && to.getCategory() == Category.DOUBLE
        || isText(from) && to.getCategory() == Category.STRING;
  }

  /** Whether the cast is more than reading one kind of value as if it were another. */
  public static boolean keepsMeaning(TypeDescription from, TypeDescription to) {
    return from.getCategory() == to.getCategory()
        || isText(to)
        || isNumber(from) && isNumber(to)
        || isTime(from) && isTime(to);
  }

  /**
   * Whether both are integers, or text that the cast leaves as it is, so that bounds carry over.
   */
  public static boolean keepsOrder(TypeDescription from, TypeDescription to) {
    return isInteger(from) && isInteger(to)
        || isText(from) && from.getCategory() != Category.CHAR && holdsAll(from, to);
  }

  private static boolean isInteger(TypeDescription type) {
    return type.getCategory().getName().endsWith("int");
  }

  public static boolean isNumber(TypeDescription type) {
    return isInteger(type) || type.getCategory().getName().matches("float|double|decimal");
  }

  public static boolean isText(TypeDescription type) {
    return type.getCategory().getName().matches("string|varchar|char");
  }

  private static boolean isTime(TypeDescription type) {
    return type.getCategory() == Category.DATE || type.getCategory() == Category.TIMESTAMP;
  }

  /** Whether {@link #apply} returns its source, as the target type represents all of its values. */
  public boolean isIdentity() {
    return result == null;
  }

  /** The result is reused, and may share parts with {@code source}. */
  public ColumnVector apply(ColumnVector source, int size) {
    if (result == null) {
      return source;
    }
    int count = source.isRepeating ? Math.min(1, size) : size;
    if (parser != null) {
      result.ensureSize(count, false);
      result.reset();
      for (int i = 0; i < count; i++) {
        castPrimitive(source, i);
      }
    } else {
      result.noNulls = source.noNulls;
      result.isNull = source.isNull;
      castParts(source, count);
    }
    result.isRepeating = source.isRepeating;
    return result;
  }

  private void castPrimitive(ColumnVector source, int index) {
    if (!source.noNulls && source.isNull[index]) {
      Batches.setNull(result, index, true);
    } else if (from.getCategory() == Category.DATE && result instanceof TimestampColumnVector) {
      long day = ((LongColumnVector) source).vector[index];
      Batches.setTime((TimestampColumnVector) result, index, day * SECONDS_PER_DAY, 0);
    } else {
      printed.truncate(0);
      ValueText.print(from, source, index, printed);
      parser.parse(printed.array(), 0, printed.size(), result, index);
    }
  }

  private void castParts(ColumnVector source, int count) {
    if (source instanceof StructColumnVector) {
      ColumnVector[] fields = ((StructColumnVector) result).fields;
      for (int i = 0; i < parts.size(); i++) {
        ColumnVector field = ((StructColumnVector) source).fields[i];
        // The fields of a NULL struct hold what an earlier batch left.
        IntStream.range(0, count)
            .filter(row -> source.isNull[row])
            .forEach(row -> Batches.setNull(field, row, true));
        fields[i] = parts.get(i).apply(field, count);
      }
      Arrays.stream(fields, parts.size(), fields.length).forEach(Batches::repeatNull);
      return;
    }
    MultiValuedColumnVector many = (MultiValuedColumnVector) source;
    ((MultiValuedColumnVector) result).offsets = many.offsets;
    ((MultiValuedColumnVector) result).lengths = many.lengths;
    if (source instanceof ListColumnVector) {
      ((ListColumnVector) result).child =
          parts.get(0).apply(((ListColumnVector) source).child, many.childCount);
    } else {
      MapColumnVector map = (MapColumnVector) source;
      ((MapColumnVector) result).keys = parts.get(0).apply(map.keys, many.childCount);
      ((MapColumnVector) result).values = parts.get(1).apply(map.values, many.childCount);
    }
  }
}
