package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.JulianDays;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ByteSink;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;

/** Parquet holds instants, from which Hive gets wall-clock time by the zone named in the footer. */
final class ParquetClock implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The Julian day number of 1970-01-01. */
  static final int EPOCH_JULIAN_DAY = 2_440_588;

  static final String ZONE_KEY = "writer.time.zone";
  static final String PROLEPTIC_KEY = "writer.date.proleptic";
  static final String LEGACY_KEY = "writer.zone.conversion.legacy";

  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();

  private final ZoneId zone;

  /** Hive 3 reads days before October 1582 by today's calendar, and Hive 2 and 4 by the Julian. */
  private final boolean proleptic;

  /** The zone as Hive 2 knows it. Null for other readers. */
  private final TimeZone hive2Zone;

  ParquetClock(ZoneId zone, ParquetCalendar calendar) {
    this.proleptic = calendar == ParquetCalendar.PROLEPTIC_GREGORIAN;
    this.zone = zone;
    hive2Zone = calendar == ParquetCalendar.HIVE_2 ? TimeZone.getTimeZone(zone.normalized()) : null;
  }

  boolean isForHive2() {
    return hive2Zone != null;
  }

  ZoneId zone() {
    return zone;
  }

  /** The nanoseconds of the day, then the Julian day. */
  void putInt96(TimestampColumnVector times, int index, ByteSink out) {
    long second = Math.floorDiv(times.time[index], 1000L);
    long day = Math.floorDiv(second, SECONDS_PER_DAY);
    out.putLittleEndian(
        (second - day * SECONDS_PER_DAY) * NANOS_PER_SECOND + times.nanos[index], Long.BYTES);
    out.putLittleEndian(julianDay(day), Integer.BYTES);
  }

  /** Refuses what {@link #putInt96} would, and moves an old instant to where Hive 2 expects it. */
  void checkInt96(ColumnVector vector, int index) {
    long[] millis = ((TimestampColumnVector) vector).time;
    if (millis[index] < 0) {
      if (isForHive2()) {
        millis[index] = asHive2Shifts(millis[index]);
      }
      julianDay(Math.floorDiv(millis[index], SECONDS_PER_DAY * 1000));
    }
  }

  /** The instant that shows the same wall-clock time by the offsets of java.util.TimeZone. */
  private long asHive2Shifts(long millis) {
    int offset = zone.getRules().getOffset(Instant.ofEpochMilli(millis)).getTotalSeconds() * 1000;
    long wallClock = millis + offset;
    return wallClock - hive2Zone.getOffset(wallClock - hive2Zone.getOffset(millis));
  }

  /** Only a job's own parquetSchema asks for these. */
  long inUnits(TimestampColumnVector times, int index, TimestampLogicalTypeAnnotation type) {
    long nanosPerUnit = nanosPerUnit(type);
    long second = Math.floorDiv(times.time[index], 1000L);
    long unitsPerSecond = NANOS_PER_SECOND / nanosPerUnit;
    if (times.nanos[index] % nanosPerUnit != 0
        || Math.abs(second) >= Long.MAX_VALUE / unitsPerSecond) {
      throw new BadValueException(
          "the type "
              + type
              + " in \"parquetSchema\" cannot hold the value exactly; choose a unit that has its"
              + " range and its fraction");
    }
    return second * unitsPerSecond + times.nanos[index] / nanosPerUnit;
  }

  static long nanosPerUnit(TimestampLogicalTypeAnnotation type) {
    return type.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
        ? 1_000_000
        : type.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS ? 1000 : 1;
  }

  private int julianDay(long epochDay) {
    if (epochDay >= 0) {
      return (int) epochDay + EPOCH_JULIAN_DAY;
    }
    // Hive 3 converts zones through text, in which the year 0 prints as 1.
    if (proleptic && epochDay < FIRST_DAY) {
      throw new BadValueException(
          "the value lies before the year 1 in UTC, which Hive 3 misreads; set"
              + " \"parquetUtcTimestamp\"");
    }
    return (proleptic ? (int) epochDay : JulianDays.of(epochDay)) + EPOCH_JULIAN_DAY;
  }
}
