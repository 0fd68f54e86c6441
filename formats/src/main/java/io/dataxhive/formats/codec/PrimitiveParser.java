package io.dataxhive.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import io.dataxhive.formats.convert.Batches;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/**
 * Reads text as a value of one primitive type, by the rules of Hive's LazySimpleSerDe: what does
 * not fit the type is NULL. A parser belongs to one thread.
 */
public final class PrimitiveParser {
  private static final int LONGEST_LONG_DECIMAL = 18;

  private final TypeDescription type;
  private final Category category;
  private final TimeParser times;
  private final boolean trimsDecimals;
  private final HiveDecimalWritable decimal = new HiveDecimalWritable();

  /** {@code properties} are the SerDe's, which may name formats for timestamps. */
  public PrimitiveParser(TypeDescription type, ReadRules rules, Map<String, String> properties) {
    this.type = type;
    this.category = type.getCategory();
    this.trimsDecimals = !rules.parsesAsHive3();
    this.times = new TimeParser(rules, properties.getOrDefault("timestamp.formats", ""));
  }

  /** The bytes are copied. */
  public void parse(byte[] text, int start, int end, ColumnVector vector, int index) {
    Batches.setNull(vector, index, !store(text, start, end, vector, index));
  }

  private boolean store(byte[] text, int start, int end, ColumnVector vector, int index) {
    switch (category) {
      case STRING:
      case BINARY:
        ((BytesColumnVector) vector).setVal(index, text, start, end - start);
        return true;
      case VARCHAR:
      case CHAR:
        ((BytesColumnVector) vector).setVal(index, text, start, fittingLength(text, start, end));
        return true;
      case BOOLEAN:
        String word = new String(text, start, end - start, ISO_8859_1);
        ((LongColumnVector) vector).vector[index] = word.equalsIgnoreCase("true") ? 1 : 0;
        return word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false");
      case BYTE:
        return storeInteger(text, start, end, Byte.MIN_VALUE, (LongColumnVector) vector, index);
      case SHORT:
        return storeInteger(text, start, end, Short.MIN_VALUE, (LongColumnVector) vector, index);
      case INT:
        return storeInteger(text, start, end, Integer.MIN_VALUE, (LongColumnVector) vector, index);
      case LONG:
        return storeInteger(text, start, end, Long.MIN_VALUE, (LongColumnVector) vector, index);
      case FLOAT:
      case DOUBLE:
        return end > start && storeFloating(text, start, end, (DoubleColumnVector) vector, index);
      case DECIMAL:
        return storePlainDecimal(text, start, end, vector, index)
            || storeAnyDecimal(text, start, end, vector, index);
      case DATE:
        return times.storeDate(text, start, end, (LongColumnVector) vector, index);
      case TIMESTAMP:
        return times.storeTimestamp(text, start, end, (TimestampColumnVector) vector, index);
      default:
        return times.storeInstant(text, start, end, (TimestampColumnVector) vector, index);
    }
  }

  private int fittingLength(byte[] text, int start, int end) {
    return category == Category.CHAR
        ? StringExpr.rightTrimAndTruncate(text, start, end - start, type.getMaxLength())
        : StringExpr.truncate(text, start, end - start, type.getMaxLength());
  }

  /** Digits after a point are dropped. It counts downwards, where the range is wider by one. */
  private static boolean storeInteger(
      byte[] text, int start, int end, long least, LongColumnVector vector, int index) {
    boolean negative = start < end && text[start] == '-';
    int first = negative || start < end && text[start] == '+' ? start + 1 : start;
    long value = 0;
    int at = first;
    for (; at < end && isDigit(text[at]); at++) {
      if (value < Long.MIN_VALUE / 10) {
        return false;
      }
      value = value * 10 - (text[at] - '0');
      if (value > 0) {
        return false;
      }
    }
    int points = at < end && text[at] == '.' ? 1 : 0;
    at += points;
    while (at < end && isDigit(text[at])) {
      at++;
    }
    vector.vector[index] = negative ? value : -value;
    return at == end && end - first > points && (negative ? value >= least : value > least);
  }

  private static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }

  private boolean storeFloating(
      byte[] text, int start, int end, DoubleColumnVector vector, int index) {
    String number = new String(text, start, end - start, ISO_8859_1);
    try {
      vector.vector[index] =
          category == Category.FLOAT
              ? NumberInput.parseFloat(number, true)
              : NumberInput.parseDouble(number, true);
      return true;
    } catch (NumberFormatException notANumber) {
      return false;
    }
  }

  /** The usual case, which needs no rounding and fits a long. */
  private boolean storePlainDecimal(
      byte[] text, int start, int end, ColumnVector vector, int index) {
    if (start == end || end - start > LONGEST_LONG_DECIMAL || !isDigit(text[end - 1])) {
      return false;
    }
    int first = text[start] == '-' ? start + 1 : start;
    int point = end;
    long digits = 0;
    for (int at = first; at < end; at++) {
      if (isDigit(text[at])) {
        digits = digits * 10 + (text[at] - '0');
      } else if (text[at] == '.' && point == end) {
        point = at;
      } else {
        return false;
      }
    }
    int scale = Math.max(0, end - point - 1);
    if (!(vector instanceof Decimal64ColumnVector)
        || scale > type.getScale()
        || point - first > type.getPrecision() - type.getScale()) {
      return false;
    }
    for (; scale < type.getScale(); scale++) {
      digits *= 10;
    }
    ((Decimal64ColumnVector) vector).vector[index] = first > start ? -digits : digits;
    return true;
  }

  private boolean storeAnyDecimal(byte[] text, int start, int end, ColumnVector vector, int index) {
    decimal.setFromBytes(text, start, end - start, trimsDecimals);
    if (!decimal.isSet()
        || !decimal.mutateEnforcePrecisionScale(type.getPrecision(), type.getScale())) {
      return false;
    }
    if (vector instanceof Decimal64ColumnVector) {
      ((Decimal64ColumnVector) vector).vector[index] = decimal.serialize64(type.getScale());
    } else {
      ((DecimalColumnVector) vector).vector[index].set(decimal);
    }
    return true;
  }
}
