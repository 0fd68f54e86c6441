package io.dataxhive.formats.convert;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.TypeDescription;

/** Fills a float or double column with the nearest value that the type has. */
final class FloatingConverter extends Converter {
  private final boolean single;
  private final NumberText number = new NumberText();

  FloatingConverter(ValueRules rules, TypeDescription type) {
    super(rules);
    single = type.getCategory() == TypeDescription.Category.FLOAT;
  }

  @Override
  public void putLong(ColumnVector vector, int index, long value) {
    ((DoubleColumnVector) vector).vector[index] = single ? (double) (float) value : (double) value;
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    double[] values = ((DoubleColumnVector) vector).vector;
    String stripped = Blanks.strip(text);
    if (!stripped.isEmpty() && Character.isLetter(stripped.charAt(stripped.length() - 1))) {
      values[index] = named(stripped);
    } else if (number.parse(stripped)) {
      values[index] = nearest(stripped);
    } else {
      putNull(vector, index);
    }
  }

  @Override
  public void putFloat(ColumnVector vector, int index, float value) {
    ((DoubleColumnVector) vector).vector[index] = value;
  }

  @Override
  public void putDouble(ColumnVector vector, int index, double value) {
    double nearest = single ? (float) value : value;
    if ((nearest == 0 || Double.isInfinite(nearest)) && nearest != value) {
      throw outOfReach(nearest);
    }
    ((DoubleColumnVector) vector).vector[index] = nearest;
  }

  private BadValueException outOfReach(double nearest) {
    return new BadValueException(
        nearest == 0
            ? "the value is too close to zero for the type, whose smallest step is "
                + (single ? "1.4E-45" : "4.9E-324")
            : "the value is too large for the type, which ends at about "
                + (single ? "3.4E38" : "1.8E308"));
  }

  private double nearest(String text) {
    long size = Math.abs(number.digits);
    // One division rounds correctly while both of its operands are exact.
    if (number.wide == null && (single ? size < 1L << 24 && number.scale <= 10 : size < 1L << 53)) {
      long divisor = NumberText.POWERS_OF_TEN[number.scale];
      double value =
          single ? (double) ((float) size / (float) divisor) : (double) size / (double) divisor;
      return number.negative ? -value : value;
    }
    String plain = number.wide == null ? text : number.wide.toString();
    double value =
        single ? NumberInput.parseFloat(plain, true) : NumberInput.parseDouble(plain, true);
    if (Double.isInfinite(value) || value == 0 && number.toBigDecimal().signum() != 0) {
      throw outOfReach(value);
    }
    return value == 0 && number.negative ? -0.0 : value;
  }

  private static double named(String word) {
    switch (word.toLowerCase(Locale.ROOT)) {
      case "nan":
        return Double.NaN;
      case "inf":
      case "+inf":
      case "infinity":
      case "+infinity":
        return Double.POSITIVE_INFINITY;
      case "-inf":
      case "-infinity":
        return Double.NEGATIVE_INFINITY;
      default:
        throw new BadValueException("the value is not a number");
    }
  }
}
