package io.dataxhive.formats.convert;

import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import java.util.BitSet;
import java.util.List;

/** Shows a row of a scan to the converters, with no object made for a number, date or text. */
public class SourceRowView implements Row, ValueSink {
  /** A value may be put more than once, for its partition or bucket. */
  private final BitSet zeroDates = new BitSet();

  protected SourceRow row;
  protected Cell cell;
  private int field;

  public final SourceRowView of(SourceRow next) {
    row = next;
    // The previous cell references a vector that may contain a large value.
    cell = null;
    zeroDates.clear();
    return this;
  }

  /** A view for the parts of a nested value. */
  protected SourceRowView newPart() {
    return new SourceRowView();
  }

  /** How many of this row's values have become NULL because they were zero dates. */
  public final int zeroDates() {
    return zeroDates.cardinality();
  }

  @Override
  public String show(int position) {
    return isNull(position) ? null : "a stored value";
  }

  @Override
  public int width() {
    return row.width();
  }

  @Override
  public int byteSize() {
    // A number may take fewer bytes on the wire than in a batch.
    return row.byteSize() + row.width();
  }

  @Override
  public boolean isNull(int position) {
    return row.isNull(position);
  }

  @Override
  public void put(int position, Cell target) {
    field = position;
    cell = target;
    row.put(position, this);
  }

  @Override
  public void putNull() {
    cell.putNull();
  }

  @Override
  public void putBoolean(boolean value) {
    cell.putBoolean(value);
  }

  @Override
  public void putLong(long value) {
    cell.putLong(value);
  }

  @Override
  public void putFloat(float value) {
    cell.putFloat(value);
  }

  @Override
  public void putDouble(double value) {
    cell.putDouble(value);
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    cell.putDecimal(unscaled, scale);
  }

  @Override
  public void putNumber(String digits) {
    cell.putText(digits);
  }

  @Override
  public void putMoney(String formatted, String amount) {
    if (cell.holdsText()) {
      putText(formatted);
    } else {
      putNumber(amount);
    }
  }

  @Override
  public void putUtf8(byte[] bytes, int start, int length) {
    cell.putUtf8(bytes, start, length);
  }

  @Override
  public void putText(String text) {
    cell.putText(text);
  }

  @Override
  public void putBytes(byte[] bytes) {
    cell.putBytes(bytes);
  }

  @Override
  public void putDay(long epochDay) {
    cell.putDay(epochDay);
  }

  @Override
  public void putWallClock(long seconds, int nanos) {
    cell.putWallClock(seconds, nanos);
  }

  @Override
  public void putInstant(long wallSeconds, int nanos, long epochSecond) {
    cell.putWallClock(wallSeconds, nanos, epochSecond);
  }

  @Override
  public void putZeroDate(String text) {
    if (cell.holdsText()) {
      cell.putText(text);
    } else {
      zeroDates.set(field);
      cell.putNull();
    }
  }

  @Override
  public void putList(SourceRow elements) {
    cell.putList(newPart().of(elements));
  }

  @Override
  public void putMap(SourceRow keys, SourceRow values) {
    cell.putMap(newPart().of(keys), newPart().of(values));
  }

  @Override
  public void putStruct(List<String> names, SourceRow fields) {
    cell.putFields(names, newPart().of(fields));
  }

  @Override
  public void putUnreadable(String reason) {
    throw new BadValueException(reason, true);
  }
}
