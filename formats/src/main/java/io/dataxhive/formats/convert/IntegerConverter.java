package io.dataxhive.formats.convert;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Fills a tinyint, smallint, int or bigint column. */
final class IntegerConverter extends Converter {
  private static final int MOST_DIGITS = 19;

  private final long max;
  private final NumberText number = new NumberText();

  IntegerConverter(ValueRules rules, long max) {
    super(rules);
    this.max = max;
  }

  @Override
  public void putLong(ColumnVector vector, int index, long value) {
    if (value > max || value < ~max) {
      throw outOfRange();
    }
    ((LongColumnVector) vector).vector[index] = value;
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    if (!number.parse(text)) {
      putNull(vector, index);
    } else if (number.wide == null && number.scale == 0) {
      putLong(vector, index, number.digits);
    } else {
      putLong(
          vector,
          index,
          number.wide == null ? whole(number.digits, number.scale) : whole(number.wide));
    }
  }

  @Override
  public void putMoment(ColumnVector vector, int index, Moment moment) {
    if (max == Long.MAX_VALUE) {
      putLong(vector, index, moment.epochMillis());
    } else {
      super.putMoment(vector, index, moment);
    }
  }

  @Override
  public void putInstant(ColumnVector vector, int index, long epochSecond, int nanos) {
    if (max == Long.MAX_VALUE) {
      putDecimal(
          vector, index, BigDecimal.valueOf(epochSecond, -3).add(BigDecimal.valueOf(nanos, 6)));
    } else {
      super.putInstant(vector, index, epochSecond, nanos);
    }
  }

  private static long whole(long digits, int scale) {
    if (digits % NumberText.POWERS_OF_TEN[scale] != 0) {
      throw fraction();
    }
    return digits / NumberText.POWERS_OF_TEN[scale];
  }

  private long whole(BigDecimal value) {
    if (NumberText.magnitude(value) > MOST_DIGITS) {
      throw outOfRange();
    }
    BigDecimal shortest = value.stripTrailingZeros();
    if (shortest.scale() > 0) {
      throw fraction();
    }
    BigInteger whole = shortest.toBigInteger();
    if (whole.bitLength() >= Long.SIZE) {
      throw outOfRange();
    }
    return whole.longValue();
  }

  private static BadValueException fraction() {
    return new BadValueException(
        "the value has a fraction, but the type holds only whole numbers; round it in the source,"
            + " or use a decimal column");
  }

  private BadValueException outOfRange() {
    return new BadValueException(
        "the value lies outside the type's range of " + ~max + " to " + max + "; use a wider type");
  }
}
