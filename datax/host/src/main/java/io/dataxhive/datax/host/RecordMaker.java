package io.dataxhive.datax.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.element.BoolColumn;
import com.alibaba.datax.common.element.BytesColumn;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import io.dataxhive.api.source.PrintedValue;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TimeZone;
import java.util.function.Supplier;

/**
 * Turns a row of one of our readers into a DataX record, with text for what DataX's columns would
 * cut.
 */
public final class RecordMaker implements ValueSink {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final int LARGEST_PLAIN_SCALE = 6;
  private static final long SECONDS_PER_DAY = 86_400;

  /** Between these, java.sql's classes use today's calendar and the offsets of {@link #zone}. */
  private static final long FIRST_USUAL_SECOND =
      LocalDate.of(1901, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  private static final long LAST_USUAL_SECOND =
      LocalDate.of(9999, 12, 31).toEpochDay() * SECONDS_PER_DAY;

  private final TimeZone zone = TimeZone.getDefault();

  private final Supplier<Record> emptyRecords;
  private Record record;
  private String problem;
  private long zeroDates;

  public RecordMaker(Supplier<Record> emptyRecords) {
    this.emptyRecords = emptyRecords;
  }

  public Record of(SourceRow row) {
    record = emptyRecords.get();
    problem = null;
    for (int field = 0; field < row.width(); field++) {
      row.put(field, this);
    }
    return record;
  }

  /** Why the last record lacks a value, or null. */
  public String problem() {
    return problem;
  }

  /** How many of MySQL's zero dates have become NULL. */
  public long zeroDates() {
    return zeroDates;
  }

  @Override
  public void putNull() {
    record.addColumn(new StringColumn(null));
  }

  @Override
  public void putBoolean(boolean value) {
    record.addColumn(new BoolColumn(value));
  }

  @Override
  public void putLong(long value) {
    record.addColumn(new LongColumn(BigInteger.valueOf(value)));
  }

  @Override
  public void putFloat(float value) {
    record.addColumn(new CheckedNumber(Float.toString(value)));
  }

  @Override
  public void putDouble(double value) {
    record.addColumn(new CheckedNumber(Double.toString(value)));
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    BigDecimal value = BigDecimal.valueOf(unscaled, scale);
    // Up to this scale toString has no exponent either, and it is much the quicker.
    record.addColumn(
        new CheckedNumber(
            scale >= 0 && scale <= LARGEST_PLAIN_SCALE ? value.toString() : value.toPlainString()));
  }

  /** A DoubleColumn keeps the digits that it is given. */
  @Override
  public void putNumber(String digits) {
    record.addColumn(new DoubleColumn(digits));
  }

  @Override
  public void putUtf8(byte[] bytes, int start, int length) {
    putText(new String(bytes, start, length, UTF_8));
  }

  @Override
  public void putText(String text) {
    record.addColumn(new StringColumn(text));
  }

  @Override
  public void putBytes(byte[] bytes) {
    record.addColumn(new BytesColumn(bytes));
  }

  @Override
  public void putDay(long epochDay) {
    if (!putDate(epochDay * SECONDS_PER_DAY, 0, DateColumn.DateType.DATE)) {
      putText(LocalDate.ofEpochDay(epochDay).toString());
    }
  }

  @Override
  public void putWallClock(long seconds, int nanos) {
    boolean fitsDateColumn = DateColumnNanos.SUPPORTED || nanos % NANOS_PER_MILLI == 0;
    if (!fitsDateColumn || !putDate(seconds, nanos, DateColumn.DateType.DATETIME)) {
      record.addColumn(
          new PreciseTime(
              PrintedValue.ofWallClock(seconds, nanos),
              Timestamp.valueOf(LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC))));
    }
  }

  /** A DateColumn is an instant in the JVM's zone, whose clocks may skip this time. */
  private boolean putDate(long seconds, int nanos, DateColumn.DateType meant) {
    long wall = seconds * 1000 + nanos / NANOS_PER_MILLI;
    long instant = wall - zone.getOffset(wall - zone.getRawOffset());
    if (seconds < FIRST_USUAL_SECOND
        || seconds > LAST_USUAL_SECOND
        || instant + zone.getOffset(instant) != wall) {
      LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
      Timestamp exact = Timestamp.valueOf(time);
      if (!exact.toLocalDateTime().equals(time)) {
        return false;
      }
      instant = exact.getTime();
    }
    DateColumn column =
        nanos % NANOS_PER_MILLI == 0
            ? new DateColumn(instant)
            : new PreciseDateColumn(instant, seconds);
    if (DateColumnNanos.SUPPORTED) {
      column.setNanos(nanos);
    }
    column.setSubType(meant);
    record.addColumn(column);
    return true;
  }

  @Override
  public void putInstant(long wallSeconds, int nanos, long epochSecond) {
    putWallClock(wallSeconds, nanos);
  }

  @Override
  public void putZeroDate(String text) {
    zeroDates++;
    putNull();
  }

  @Override
  public void putList(SourceRow elements) {
    putText(PrintedValue.ofList(elements));
  }

  @Override
  public void putMap(SourceRow keys, SourceRow values) {
    putText(PrintedValue.ofMap(keys, values));
  }

  @Override
  public void putStruct(List<String> names, SourceRow fields) {
    putText(PrintedValue.ofStruct(names, fields));
  }

  @Override
  public void putUnreadable(String reason) {
    problem = "value " + (record.getColumnNumber() + 1) + " cannot be read: " + reason;
    putNull();
  }
}
