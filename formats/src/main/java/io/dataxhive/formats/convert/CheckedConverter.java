package io.dataxhive.formats.convert;

import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Adds a check to each value that another converter stores. */
final class CheckedConverter extends Converter {
  private final Converter converter;
  private final ValueLimits.Check check;

  CheckedConverter(Converter converter, ValueLimits.Check check) {
    super(converter.rules);
    this.converter = converter;
    this.check = check;
  }

  @Override
  boolean holdsText() {
    return converter.holdsText();
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    converter.putText(vector, index, text);
    check(vector, index);
  }

  @Override
  public void putLong(ColumnVector vector, int index, long value) {
    converter.putLong(vector, index, value);
    check(vector, index);
  }

  @Override
  public void putBoolean(ColumnVector vector, int index, boolean value) {
    converter.putBoolean(vector, index, value);
    check(vector, index);
  }

  @Override
  public void putBytes(ColumnVector vector, int index, byte[] bytes) {
    converter.putBytes(vector, index, bytes);
    check(vector, index);
  }

  @Override
  public void putMoment(ColumnVector vector, int index, Moment moment) {
    converter.putMoment(vector, index, moment);
    check(vector, index);
  }

  @Override
  public void putUtf8(ColumnVector vector, int index, byte[] bytes, int start, int length) {
    converter.putUtf8(vector, index, bytes, start, length);
    check(vector, index);
  }

  @Override
  public void putFloat(ColumnVector vector, int index, float value) {
    converter.putFloat(vector, index, value);
    check(vector, index);
  }

  @Override
  public void putDouble(ColumnVector vector, int index, double value) {
    converter.putDouble(vector, index, value);
    check(vector, index);
  }

  @Override
  public void putDecimal(ColumnVector vector, int index, long unscaled, int scale) {
    converter.putDecimal(vector, index, unscaled, scale);
    check(vector, index);
  }

  @Override
  public void putDecimal(ColumnVector vector, int index, BigDecimal value) {
    converter.putDecimal(vector, index, value);
    check(vector, index);
  }

  @Override
  public void putDay(ColumnVector vector, int index, long epochDay) {
    converter.putDay(vector, index, epochDay);
    check(vector, index);
  }

  @Override
  public void putWallClock(ColumnVector vector, int index, long seconds, int nanos) {
    converter.putWallClock(vector, index, seconds, nanos);
    check(vector, index);
  }

  @Override
  public void putWallClock(
      ColumnVector vector, int index, long seconds, int nanos, long epochSecond) {
    converter.putWallClock(vector, index, seconds, nanos, epochSecond);
    check(vector, index);
  }

  @Override
  public void putInstant(ColumnVector vector, int index, long epochSecond, int nanos) {
    converter.putInstant(vector, index, epochSecond, nanos);
    check(vector, index);
  }

  @Override
  public void putList(ColumnVector vector, int index, Row elements) {
    converter.putList(vector, index, elements);
    check(vector, index);
  }

  @Override
  public void putMap(ColumnVector vector, int index, Row keys, Row values) {
    converter.putMap(vector, index, keys, values);
    check(vector, index);
  }

  @Override
  public void putStruct(ColumnVector vector, int index, Row fields) {
    converter.putStruct(vector, index, fields);
    check(vector, index);
  }

  private void check(ColumnVector vector, int index) {
    if (!vector.isNull[index]) {
      check.apply(vector, index);
    }
  }
}
