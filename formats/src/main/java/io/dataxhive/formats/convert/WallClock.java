package io.dataxhive.formats.convert;

import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * Turns an instant back into the day and time that its source showed.
 *
 * <p>JDBC drivers and SimpleDateFormat make instants with TimeZone and the Julian calendar before
 * 1582. java.time disagrees with both about old dates, so this uses what they use.
 */
public final class WallClock {
  public static final long MILLIS_PER_DAY = 86_400_000L;
  private static final long GREGORIAN_START = -12_219_292_800_000L;

  private final TimeZone zone;

  public WallClock(TimeZone zone) {
    this.zone = zone;
  }

  public TimeZone zone() {
    return zone;
  }

  /** The day and time, as milliseconds from 1970-01-01 00:00 in the proleptic calendar. */
  public long wallMillis(long epochMillis) {
    long wall = epochMillis + zone.getOffset(epochMillis);
    return wall >= GREGORIAN_START ? wall : fromJulian(wall);
  }

  /** Whether a day begins at this instant. Where summer time skips midnight, it begins later. */
  public boolean startsDay(long epochMillis) {
    return day(epochMillis) > day(epochMillis - 1);
  }

  private long day(long epochMillis) {
    return Math.floorDiv(epochMillis + zone.getOffset(epochMillis), MILLIS_PER_DAY);
  }

  private static long fromJulian(long wall) {
    Calendar julian = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    julian.setTimeInMillis(wall);
    int year = julian.get(Calendar.ERA) == GregorianCalendar.AD ? julian.get(Calendar.YEAR) : 0;
    long day =
        TimeText.epochDay(year, julian.get(Calendar.MONTH) + 1, julian.get(Calendar.DAY_OF_MONTH));
    return day * MILLIS_PER_DAY + Math.floorMod(wall, MILLIS_PER_DAY);
  }
}
