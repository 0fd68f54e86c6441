package io.dataxhive.formats.schema;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** The changes of type after which Hive reads old files as before, in every format. */
final class TypeWidening {
  private static final List<Category> INTEGERS =
      Arrays.asList(Category.BYTE, Category.SHORT, Category.INT, Category.LONG);
  private static final int[] INTEGER_DIGITS = {3, 5, 10, 19};
  private static final int MOST_DIGITS = 38;

  private TypeWidening() {}

  /** The column's own type if that holds all wanted values, else a wider one if there is any. */
  static Optional<TypeDescription> toHold(TypeDescription current, ColumnDefinition column) {
    TypeDescription wanted = column.type();
    Category kind = current.getCategory();
    Category wantedKind = wanted.getCategory();
    if (current.equals(wanted)
        || kind == Category.STRING
        || kind == Category.DOUBLE && wantedKind == Category.FLOAT
        || kind == Category.TIMESTAMP && wantedKind == Category.DATE
        || kind == Category.TIMESTAMP_INSTANT && wantedKind == Category.TIMESTAMP) {
      return Optional.of(current);
    }
    if (INTEGERS.contains(kind) && INTEGERS.contains(wantedKind)) {
      return Optional.of(INTEGERS.indexOf(kind) < INTEGERS.indexOf(wantedKind) ? wanted : current);
    }
    if (kind == Category.DECIMAL && INTEGERS.contains(wantedKind)) {
      return decimal(current, INTEGER_DIGITS[INTEGERS.indexOf(wantedKind)]);
    }
    if (kind == Category.DECIMAL && wantedKind == Category.DECIMAL) {
      return wanted.getScale() > current.getScale()
          ? Optional.empty()
          : decimal(current, wanted.getPrecision() - wanted.getScale());
    }
    return isText(kind) && isText(wantedKind) ? text(current, column) : Optional.empty();
  }

  private static boolean isText(Category kind) {
    return kind == Category.STRING || kind == Category.VARCHAR || kind == Category.CHAR;
  }

  private static Optional<TypeDescription> decimal(TypeDescription current, int wholeDigits) {
    int precision = Math.max(current.getPrecision(), wholeDigits + current.getScale());
    return precision > MOST_DIGITS
        ? Optional.empty()
        : Optional.of(
            TypeDescription.createDecimal().withScale(current.getScale()).withPrecision(precision));
  }

  private static Optional<TypeDescription> text(TypeDescription current, ColumnDefinition column) {
    boolean isString = column.type().getCategory() == Category.STRING;
    int length = isString ? column.maxLength() : column.type().getMaxLength();
    if (length > 0 && length <= current.getMaxLength()) {
      return Optional.of(current);
    }
    if (current.getCategory() == Category.CHAR) {
      return Optional.empty();
    }
    return Optional.of(
        length == 0
            ? TypeDescription.createString()
            : TypeDescription.createVarchar().withMaxLength(length));
  }
}
