package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.dataxhive.formats.schema.Column;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/**
 * Stores values of any kind in a vector of one Hive type, or throws {@link BadValueException}.
 * {@link Cell} says what the arguments of each method mean.
 *
 * <p>The caller clears the entry's null flag first. A converter belongs to one thread at a time.
 */
abstract class Converter {
  final ValueRules rules;
  private final Cell cell = new Cell(this);

  Converter(ValueRules rules) {
    this.rules = rules;
  }

  /** Picks the converter for a column. */
  static Converter of(
      TypeDescription type, ValueRules rules, ValueLimits limits, boolean isColumn) {
    Converter converter = unchecked(type, rules, limits, isColumn);
    ValueLimits.Check check = limits.checkFor(type, isColumn);
    return check == null ? converter : new CheckedConverter(converter, check);
  }

  private static Converter unchecked(
      TypeDescription type, ValueRules rules, ValueLimits limits, boolean isColumn) {
    switch (type.getCategory()) {
      case BOOLEAN:
        return new BooleanConverter(rules);
      case BYTE:
        return new IntegerConverter(rules, Byte.MAX_VALUE);
      case SHORT:
        return new IntegerConverter(rules, Short.MAX_VALUE);
      case INT:
        return new IntegerConverter(rules, Integer.MAX_VALUE);
      case LONG:
        return new IntegerConverter(rules, Long.MAX_VALUE);
      case FLOAT:
      case DOUBLE:
        return new FloatingConverter(rules, type);
      case DECIMAL:
        return new DecimalConverter(rules, type);
      case STRING:
      case VARCHAR:
      case CHAR:
        return Column.isNumberAsText(type)
            ? new NumberAsTextConverter(rules, type)
            : new StringConverter(rules, type);
      case BINARY:
        return new BinaryConverter(rules);
      case DATE:
        return new DateConverter(rules);
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        return new TimestampConverter(rules, type, limits.zoneOfInstants(type, isColumn));
      default:
        return new NestedConverter(rules, type, limits);
    }
  }

  /** What a {@link Row} gets, so that it need not know of vectors. */
  final Cell cellAt(ColumnVector vector, int index) {
    return cell.moveTo(vector, index);
  }

  boolean holdsText() {
    return false;
  }

  public final void putNull(ColumnVector vector, int index) {
    vector.noNulls = false;
    vector.isNull[index] = true;
  }

  public abstract void putText(ColumnVector vector, int index, String text);

  public void putLong(ColumnVector vector, int index, long value) {
    putText(vector, index, Long.toString(value));
  }

  public void putBoolean(ColumnVector vector, int index, boolean value) {
    putLong(vector, index, value ? 1 : 0);
  }

  public void putBytes(ColumnVector vector, int index, byte[] bytes) {
    putText(vector, index, decode(ByteBuffer.wrap(bytes), rules.charset()));
  }

  public void putMoment(ColumnVector vector, int index, Moment moment) {
    throw isTime();
  }

  public void putUtf8(ColumnVector vector, int index, byte[] bytes, int start, int length) {
    putText(vector, index, decode(ByteBuffer.wrap(bytes, start, length), UTF_8));
  }

  public void putFloat(ColumnVector vector, int index, float value) {
    putText(vector, index, NumberOutput.toString(value, true));
  }

  public void putDouble(ColumnVector vector, int index, double value) {
    putText(vector, index, NumberOutput.toString(value, true));
  }

  public void putDecimal(ColumnVector vector, int index, long unscaled, int scale) {
    putDecimal(vector, index, BigDecimal.valueOf(unscaled, scale));
  }

  public void putDecimal(ColumnVector vector, int index, BigDecimal value) {
    putText(vector, index, value.toPlainString());
  }

  public void putDay(ColumnVector vector, int index, long epochDay) {
    throw isTime();
  }

  public void putWallClock(ColumnVector vector, int index, long seconds, int nanos) {
    throw isTime();
  }

  public void putWallClock(
      ColumnVector vector, int index, long seconds, int nanos, long epochSecond) {
    putWallClock(vector, index, seconds, nanos);
  }

  public void putInstant(ColumnVector vector, int index, long epochSecond, int nanos) {
    putWallClock(vector, index, rules.wallSeconds(epochSecond), nanos);
  }

  public void putList(ColumnVector vector, int index, Row elements) {
    throw wrongKind("an array");
  }

  public void putMap(ColumnVector vector, int index, Row keys, Row values) {
    throw wrongKind("a map");
  }

  public void putStruct(ColumnVector vector, int index, Row fields) {
    throw wrongKind("a struct");
  }

  public void putFields(ColumnVector vector, int index, List<String> names, Row fields) {
    throw wrongKind("a struct");
  }

  private static BadValueException isTime() {
    return new BadValueException(
        "the value is a date or time, which this type cannot hold; use a date, timestamp or string"
            + " column, or check the order of the columns");
  }

  private static BadValueException wrongKind(String kind) {
    return new BadValueException(
        "the value is " + kind + ", which this type cannot hold; change the type on one side");
  }

  private static String decode(ByteBuffer bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw notText(charset);
    }
  }

  static BadValueException notText(Charset charset) {
    return new BadValueException("the bytes are not " + charset + " text; use a binary column");
  }
}
