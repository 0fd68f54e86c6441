package io.dataxhive.formats.convert;

import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * The place in a batch where one value goes. Each method converts the value to the column's type,
 * or throws {@link BadValueException}. A cell is reused for the next value, so a {@link Row} must
 * not keep it.
 */
public final class Cell {
  private final Converter converter;
  private ColumnVector vector;
  private int index;

  Cell(Converter converter) {
    this.converter = converter;
  }

  Cell moveTo(ColumnVector nextVector, int nextIndex) {
    // The vector seldom changes, and storing a reference costs a GC barrier.
    if (vector != nextVector) {
      vector = nextVector;
    }
    index = nextIndex;
    return this;
  }

  /** Whether the column is a string, varchar or char, which can hold what other types cannot. */
  public boolean holdsText() {
    return converter.holdsText();
  }

  public void putNull() {
    converter.putNull(vector, index);
  }

  public void putText(String text) {
    converter.putText(vector, index, text);
  }

  public void putLong(long value) {
    converter.putLong(vector, index, value);
  }

  public void putBoolean(boolean value) {
    converter.putBoolean(vector, index, value);
  }

  public void putBytes(byte[] bytes) {
    converter.putBytes(vector, index, bytes);
  }

  public void putMoment(Moment moment) {
    converter.putMoment(vector, index, moment);
  }

  /** Text that its source holds as UTF-8. The bytes are copied. */
  public void putUtf8(byte[] bytes, int start, int length) {
    converter.putUtf8(vector, index, bytes, start, length);
  }

  public void putFloat(float value) {
    converter.putFloat(vector, index, value);
  }

  public void putDouble(double value) {
    converter.putDouble(vector, index, value);
  }

  public void putDecimal(long unscaled, int scale) {
    converter.putDecimal(vector, index, unscaled, scale);
  }

  public void putDecimal(BigDecimal value) {
    converter.putDecimal(vector, index, value);
  }

  /** A day of the proleptic calendar, as in java.time. */
  public void putDay(long epochDay) {
    converter.putDay(vector, index, epochDay);
  }

  /** A day and time of no zone, as the seconds that it would be in UTC. */
  public void putWallClock(long seconds, int nanos) {
    converter.putWallClock(vector, index, seconds, nanos);
  }

  /** The same, from a source that also knows the instant, which tells repeated hours apart. */
  public void putWallClock(long seconds, int nanos, long epochSecond) {
    converter.putWallClock(vector, index, seconds, nanos, epochSecond);
  }

  /** An instant, shown as java.time shows it in the zone of the rules. */
  public void putInstant(long epochSecond, int nanos) {
    converter.putInstant(vector, index, epochSecond, nanos);
  }

  public void putList(Row elements) {
    converter.putList(vector, index, elements);
  }

  public void putMap(Row keys, Row values) {
    converter.putMap(vector, index, keys, values);
  }

  /** {@code fields} has every field of the column's struct, in that order. */
  public void putStruct(Row fields) {
    converter.putStruct(vector, index, fields);
  }

  /** The fields of a struct by their names; for a union, its one value under its tag. */
  public void putFields(List<String> names, Row fields) {
    converter.putFields(vector, index, names, fields);
  }
}
