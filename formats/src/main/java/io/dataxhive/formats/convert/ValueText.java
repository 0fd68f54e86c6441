package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.time.LocalDate;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;

/** Spells a converted value as Hive does, for partition names and text. */
public final class ValueText {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private ValueText() {}

  /** The text of a primitive value that is not null. */
  public static String of(TypeDescription type, ColumnVector vector, int index) {
    ByteSink out = new ByteSink(32);
    print(type, vector, index, out);
    return out.toString();
  }

  /** Hive's spelling of what a user has typed, or null if it is no value of the type. */
  public static String respell(TypeDescription type, String text) {
    ColumnVector vector = Batches.vector(type);
    try {
      Converter.of(type, ValueRules.standard(), ValueLimits.NONE, true).putText(vector, 0, text);
      return vector.isNull[0] ? null : of(type, vector, 0);
    } catch (BadValueException e) {
      return null;
    }
  }

  public static void print(TypeDescription type, ColumnVector vector, int index, ByteSink out) {
    switch (type.getCategory()) {
      case BOOLEAN:
        out.put(((LongColumnVector) vector).vector[index] != 0 ? TRUE : FALSE);
        break;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        printLong(((LongColumnVector) vector).vector[index], out);
        break;
      case FLOAT:
        out.put(
            NumberOutput.toString((float) ((DoubleColumnVector) vector).vector[index], true)
                .getBytes(UTF_8));
        break;
      case DOUBLE:
        out.put(
            NumberOutput.toString(((DoubleColumnVector) vector).vector[index], true)
                .getBytes(UTF_8));
        break;
      case DECIMAL:
        printDecimal(vector, index, out);
        break;
      case DATE:
        printDay(((LongColumnVector) vector).vector[index], out);
        break;
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        TimestampColumnVector timestamps = (TimestampColumnVector) vector;
        printDayAndTime(timestamps.time[index], out);
        printFraction(timestamps.nanos[index], 9, out);
        if (type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT) {
          out.put(" UTC".getBytes(UTF_8));
        }
        break;
      default:
        BytesColumnVector bytes = (BytesColumnVector) vector;
        out.put(bytes.vector[index], bytes.start[index], bytes.length[index]);
    }
  }

  /** Prints yyyy-MM-dd. */
  public static void printDay(long epochDay, ByteSink out) {
    LocalDate day = LocalDate.ofEpochDay(epochDay);
    printDigits(day.getYear(), day.getYear() > 9999 ? digitsOf(day.getYear()) : 4, out);
    printPart('-', day.getMonthValue(), out);
    printPart('-', day.getDayOfMonth(), out);
  }

  private static void printPart(char mark, int twoDigits, ByteSink out) {
    int at = out.extend(3);
    out.array()[at] = (byte) mark;
    putPair(twoDigits, out.array(), at + 1);
  }

  private static void putPair(int twoDigits, byte[] bytes, int at) {
    int tens = twoDigits / 10;
    bytes[at] = (byte) ('0' + tens);
    bytes[at + 1] = (byte) ('0' + twoDigits - 10 * tens);
  }

  /** Prints yyyy-MM-dd HH:mm:ss. */
  public static void printDayAndTime(long wallMillis, ByteSink out) {
    long day = Math.floorDiv(wallMillis, WallClock.MILLIS_PER_DAY);
    int second = (int) (wallMillis - day * WallClock.MILLIS_PER_DAY) / 1000;
    printDay(day, out);
    printPart(' ', second / 3600, out);
    printPart(':', second / 60 % 60, out);
    printPart(':', second % 60, out);
  }

  private static void printDecimal(ColumnVector vector, int index, ByteSink out) {
    if (vector instanceof DecimalColumnVector) {

      byte[] buffer = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_TO_BYTES];
      int start = ((DecimalColumnVector) vector).vector[index].toBytes(buffer);
      out.put(buffer, start, buffer.length - start);
      return;
    }
    Decimal64ColumnVector decimals = (Decimal64ColumnVector) vector;
    long size = Math.abs(decimals.vector[index]);
    long unit = NumberText.POWERS_OF_TEN[decimals.scale];
    if (decimals.vector[index] < 0) {
      out.put('-');
    }
    long whole = size / unit;
    printLong(whole, out);
    printFraction(size - whole * unit, decimals.scale, out);
  }

  /** Prints the point and the digits after it, without zeros at the end. */
  public static void printFraction(long fraction, int digits, ByteSink out) {
    if (fraction != 0) {
      out.put('.');
      printDigits(fraction, digits, out);
      while (out.array()[out.size() - 1] == '0') {
        out.truncate(out.size() - 1);
      }
    }
  }

  private static void printLong(long value, ByteSink out) {
    if (value == Long.MIN_VALUE) {
      out.put(Long.toString(value).getBytes(UTF_8));
      return;
    }
    if (value < 0) {
      out.put('-');
    }
    printDigits(Math.abs(value), digitsOf(Math.abs(value)), out);
  }

  private static int digitsOf(long value) {
    int digits = 1;
    while (digits < NumberText.POWERS_OF_TEN.length && value >= NumberText.POWERS_OF_TEN[digits]) {
      digits++;
    }
    return digits;
  }

  private static void printDigits(long value, int digits, ByteSink out) {
    int start = out.extend(digits);
    byte[] bytes = out.array();
    long rest = value;
    int end = start + digits;
    for (; end - start >= 2; end -= 2) {
      long upper = rest / 100;
      putPair((int) (rest - 100 * upper), bytes, end - 2);
      rest = upper;
    }
    if (end > start) {
      bytes[start] = (byte) ('0' + rest);
    }
  }
}
