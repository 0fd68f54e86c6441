package io.dataxhive.formats.codec;

import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.schema.Column;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Tests whether a file's values are unchanged by a cast to the table's type and back. */
public final class RoundTripCheck {
  private final TypeDescription storedType;
  private final TypeDescription tableType;
  private final VectorCast toTableType;
  private final VectorCast toStoredType;

  /** {@code storedType} has the nesting of the column's type, and may differ in its primitives. */
  public RoundTripCheck(Column column, TypeDescription storedType, ReadRules rules) {
    this.storedType = storedType;
    tableType = column.type();
    toTableType = new VectorCast(column.name(), storedType, tableType, rules);
    toStoredType = new VectorCast(column.name(), tableType, storedType, rules);
  }

  public boolean isAlwaysLossless() {
    return toTableType.isIdentity();
  }

  /** Tests those of the first {@code rowCount} rows that {@code isRetained} accepts. */
  public boolean isLossless(ColumnVector stored, int rowCount, IntPredicate isRetained) {
    if (isAlwaysLossless()) {
      return true;
    }
    ColumnVector cast = toTableType.apply(stored, rowCount);
    IntPredicate isUnchanged =
        compareVectors(storedType, tableType, stored, cast, toStoredType.apply(cast, rowCount));
    return IntStream.range(0, rowCount).filter(isRetained).allMatch(isUnchanged);
  }

  /** Returns a predicate on an index of the three vectors, which share their offsets. */
  private static IntPredicate compareVectors(
      TypeDescription storedType,
      TypeDescription tableType,
      ColumnVector stored,
      ColumnVector cast,
      ColumnVector restored) {
    if (cast == stored) {
      return index -> true;
    }
    IntPredicate isUnchanged;
    if (storedType.getCategory().isPrimitive()) {
      // A char's padding and a float's binary expansion differ without any loss of information.
      boolean comparesAsText =
          tableType.getCategory() == Category.CHAR || tableType.getCategory() == Category.FLOAT;
      isUnchanged =
          index -> {
            String original = formatValue(storedType, stored, index);
            return original.equals(formatValue(storedType, restored, index))
                || comparesAsText
                    && StringUtils.stripEnd(original, " ")
                        .equals(formatValue(tableType, cast, index));
          };
    } else {
      IntPredicate children =
          IntStream.range(0, storedType.getChildren().size())
              .mapToObj(
                  child ->
                      compareVectors(
                          storedType.getChildren().get(child),
                          tableType.getChildren().get(child),
                          getChild(stored, child),
                          getChild(cast, child),
                          getChild(restored, child)))
              .reduce(index -> true, IntPredicate::and);
      isUnchanged =
          stored instanceof StructColumnVector
              ? children
              : index -> listEntries((MultiValuedColumnVector) stored, index).allMatch(children);
    }
    return index -> Batches.isNull(stored, index) || isUnchanged.test(index);
  }

  private static String formatValue(TypeDescription type, ColumnVector vector, int index) {
    return Batches.isNull(vector, index)
        ? null
        : Batches.keyText(type, vector, vector.isRepeating ? 0 : index);
  }

  private static IntStream listEntries(MultiValuedColumnVector vector, int index) {
    int row = vector.isRepeating ? 0 : index;
    return IntStream.range(
        (int) vector.offsets[row], (int) (vector.offsets[row] + vector.lengths[row]));
  }

  private static ColumnVector getChild(ColumnVector vector, int child) {
    if (vector instanceof StructColumnVector) {
      return ((StructColumnVector) vector).fields[child];
    }
    if (vector instanceof ListColumnVector) {
      return ((ListColumnVector) vector).child;
    }
    return child == 0 ? ((MapColumnVector) vector).keys : ((MapColumnVector) vector).values;
  }
}
