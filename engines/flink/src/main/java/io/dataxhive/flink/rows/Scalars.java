package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.Cell;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.UUID;
import org.apache.flink.util.StringUtils;

/** Java's values that hold no others. */
public final class Scalars {
  private Scalars() {}

  /** Returns false, and stores nothing, if the value is of another class. */
  public static boolean put(Object value, Cell cell) {
    if (value == null) {
      cell.putNull();
    } else if (value instanceof String) {
      cell.putText((String) value);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      cell.putLong(((Number) value).longValue());
    } else if (value instanceof Double) {
      cell.putDouble((Double) value);
    } else if (value instanceof Float) {
      cell.putFloat((Float) value);
    } else if (value instanceof BigDecimal) {
      cell.putDecimal((BigDecimal) value);
    } else if (value instanceof Boolean) {
      cell.putBoolean((Boolean) value);
    } else if (value instanceof byte[]) {
      cell.putBytes((byte[]) value);
    } else if (value instanceof LocalDate) {
      cell.putDay(((LocalDate) value).toEpochDay());
    } else if (value instanceof LocalDateTime) {
      LocalDateTime time = (LocalDateTime) value;
      cell.putWallClock(time.toEpochSecond(ZoneOffset.UTC), time.getNano());
    } else if (value instanceof Instant) {
      Instant instant = (Instant) value;
      cell.putInstant(instant.getEpochSecond(), instant.getNano());
    } else if (value instanceof Timestamp) {
      Timestamp time = (Timestamp) value;
      cell.putWallClock(
          time.toLocalDateTime().toEpochSecond(ZoneOffset.UTC),
          time.getNanos(),
          Math.floorDiv(time.getTime(), 1000L));
    } else {
      Object usual = usualForm(value);
      return usual != null && put(usual, cell);
    }
    return true;
  }

  private static Object usualForm(Object value) {
    if (value instanceof java.sql.Date) {
      return ((java.sql.Date) value).toLocalDate();
    } else if (value instanceof LocalTime) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
    } else if (value instanceof Time) {
      // Its own conversions drop the milliseconds.
      return new Timestamp(((Time) value).getTime()).toLocalDateTime().toLocalTime();
    } else if (value instanceof BigInteger
        || value instanceof Character
        || value instanceof UUID
        || value instanceof CharSequence) {
      return value.toString();
    } else if (value instanceof Date) {
      return ((Date) value).toInstant();
    } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Instant.from((TemporalAccessor) value);
    }
    return value instanceof Enum ? ((Enum<?>) value).name() : null;
  }

  /** Any value as an error message shows it. */
  public static String show(Object value) {
    return value == null ? null : StringUtils.arrayAwareToString(value);
  }
}
