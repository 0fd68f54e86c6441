package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.TypeDescription;

/**
 * Spells a primitive value as bytes that are equal only for equal values, and that sort as the
 * values do. The bytes of several values can follow each other.
 */
final class OrderedBytes {
  private static final int AFTER_ZERO_IN_TEXT = 0xFF;

  private OrderedBytes() {}

  /** Puts nothing for NULL, which so sorts first. */
  static void put(TypeDescription type, ColumnVector vector, int row, ByteSink out) {
    if (Batches.isNull(vector, row)) {
      return;
    }
    int index = vector.isRepeating ? 0 : row;
    switch (vector.type) {
      case LONG:
      case DECIMAL_64:
        putLong(((LongColumnVector) vector).vector[index], out);
        break;
      case DOUBLE:
        double value = ((DoubleColumnVector) vector).vector[index];
        putLong(
            flipIfNegative(
                Double.doubleToLongBits(
                    type.getCategory() == TypeDescription.Category.FLOAT ? (float) value : value)),
            out);
        break;
      case DECIMAL:
        putDecimal(((DecimalColumnVector) vector).vector[index], type.getScale(), out);
        break;
      case TIMESTAMP:
        putLong(Math.floorDiv(((TimestampColumnVector) vector).time[index], 1000L), out);
        out.putBigEndian(((TimestampColumnVector) vector).nanos[index], Integer.BYTES);
        break;
      default:
        BytesColumnVector text = (BytesColumnVector) vector;
        int end = text.start[index] + text.length[index];
        while (type.getCategory() == TypeDescription.Category.CHAR
            && end > text.start[index]
            && text.vector[index][end - 1] == ' ') {
          end--;
        }
        putText(text.vector[index], text.start[index], end, out);
    }
  }

  static void putLong(long value, ByteSink out) {
    out.putBigEndian(value ^ Long.MIN_VALUE, Long.BYTES);
  }

  private static long flipIfNegative(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private static void putDecimal(HiveDecimalWritable value, int scale, ByteSink out) {
    if (scale == 0 && value.isLong()) {
      putLong(value.longValue() >> Long.SIZE - 1, out);
      out.putBigEndian(value.longValue(), Long.BYTES);
      return;
    }
    BigInteger unscaled =
        value.getHiveDecimal().bigDecimalValue().movePointRight(scale).toBigInteger();
    putLong(unscaled.shiftRight(Long.SIZE).longValue(), out);
    out.putBigEndian(unscaled.longValue(), Long.BYTES);
  }

  /** Two zeros end it. */
  static void putText(byte[] bytes, int start, int end, ByteSink out) {
    for (int at = start; at < end; at++) {
      out.put(bytes[at]);
      if (bytes[at] == 0) {
        out.put(AFTER_ZERO_IN_TEXT);
      }
    }
    out.putBigEndian(0, 2);
  }

  /** Reads one value that is not NULL, and prints it for a message. */
  static String show(TypeDescription type, ByteBuffer in) {
    ColumnVector vector = Batches.vector(type);
    switch (vector.type) {
      case LONG:
      case DECIMAL_64:
        ((LongColumnVector) vector).vector[0] = in.getLong() ^ Long.MIN_VALUE;
        break;
      case DOUBLE:
        ((DoubleColumnVector) vector).vector[0] =
            Double.longBitsToDouble(flipIfNegative(in.getLong() ^ Long.MIN_VALUE));
        break;
      case DECIMAL:
        byte[] digits =
            ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(in.getLong() ^ Long.MIN_VALUE)
                .putLong(in.getLong())
                .array();
        return new BigDecimal(new BigInteger(digits), type.getScale()).toPlainString();
      case TIMESTAMP:
        Batches.setTime(
            (TimestampColumnVector) vector, 0, in.getLong() ^ Long.MIN_VALUE, in.getInt());
        break;
      default:
        ByteSink text = new ByteSink(in.remaining());
        for (byte next; (next = in.get()) != 0 || in.get() != 0; ) {
          text.put(next);
        }
        return "\"" + StringUtils.abbreviate(text.toString(), 100) + "\"";
    }
    return ValueText.of(type, vector, 0);
  }
}
