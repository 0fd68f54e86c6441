package io.dataxhive.formats.convert;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.TypeDescription;

/** Fills a decimal column exactly; extra fraction digits are refused, or rounded as in Hive. */
final class DecimalConverter extends Converter {
  private final int precision;
  private final int scale;
  private final PlainDecimal plain;
  private final NumberText number = new NumberText();

  DecimalConverter(ValueRules rules, TypeDescription type) {
    super(rules);
    precision = type.getPrecision();
    scale = type.getScale();
    plain = new PlainDecimal(precision, scale);
  }

  @Override
  public void putLong(ColumnVector vector, int index, long value) {
    putDecimal(vector, index, value, 0);
  }

  @Override
  public void putDecimal(ColumnVector vector, int index, long unscaled, int digitsScale) {
    if (unscaled == Long.MIN_VALUE || digitsScale < 0 || digitsScale > scale) {
      put(vector, index, BigDecimal.valueOf(unscaled, digitsScale));
    } else {
      put(vector, index, unscaled, digitsScale);
    }
  }

  @Override
  public void putDecimal(ColumnVector vector, int index, BigDecimal value) {
    put(vector, index, value);
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    if (vector instanceof DecimalColumnVector
        && plain.read(text, ((DecimalColumnVector) vector).vector[index])) {
      return;
    }
    if (!number.parse(text)) {
      putNull(vector, index);
    } else if (number.wide != null) {
      put(vector, index, number.wide);
    } else if (number.scale <= scale) {
      put(vector, index, number.digits, number.scale);
    } else {
      long unit = NumberText.POWERS_OF_TEN[number.scale - scale];
      long extra = Math.abs(number.digits % unit);
      if (extra != 0 && !rules.roundsDecimals()) {
        // This says whether it also has too many digits before the point.
        put(vector, index, number.toBigDecimal());
        return;
      }
      long carry = extra * 2 >= unit ? Long.signum(number.digits) : 0;
      put(vector, index, number.digits / unit + carry, scale);
    }
  }

  private void put(ColumnVector vector, int index, long digits, int digitsScale) {
    int room = precision - scale + digitsScale;
    if (room < NumberText.POWERS_OF_TEN.length
        && Math.abs(digits) >= NumberText.POWERS_OF_TEN[room]) {
      throw overflow();
    }
    if (vector instanceof Decimal64ColumnVector) {
      ((Decimal64ColumnVector) vector).vector[index] =
          digits * NumberText.POWERS_OF_TEN[scale - digitsScale];
    } else {
      ((DecimalColumnVector) vector).vector[index].setFromLongAndScale(digits, digitsScale);
    }
  }

  private void put(ColumnVector vector, int index, BigDecimal value) {
    long magnitude = NumberText.magnitude(value);
    if (magnitude > precision - scale) {
      throw overflow();
    }
    if (value.signum() == 0 || magnitude < -scale) {
      requireExactOrRounding(value.signum() == 0);
      put(vector, index, 0, 0);
      return;
    }
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    requireExactOrRounding(value.scale() <= scale || rounded.compareTo(value) == 0);
    if (rounded.precision() > precision) {
      throw overflow();
    }
    if (vector instanceof Decimal64ColumnVector) {
      put(vector, index, rounded.unscaledValue().longValue(), scale);
    } else {
      ((DecimalColumnVector) vector).vector[index].set(HiveDecimal.create(rounded));
    }
  }

  private void requireExactOrRounding(boolean exact) {
    if (!exact && !rules.roundsDecimals()) {
      throw new BadValueException(
          "the value has more digits after the point than the "
              + scale
              + " that the type allows; set \"roundDecimals\" to round the values of rows, or use a"
              + " larger scale");
    }
  }

  private BadValueException overflow() {
    return new BadValueException(
        "the value has more digits before the point than the "
            + (precision - scale)
            + " that the type allows; use a wider type");
  }
}
