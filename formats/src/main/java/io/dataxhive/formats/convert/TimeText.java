package io.dataxhive.formats.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;

/** Reads a day and time from text that starts with the year, without a formatter. */
final class TimeText {
  static final int SECONDS_PER_DAY = 86_400;
  private static final int FRACTION_DIGITS = 9;
  private static final char YEAR = '年';
  private static final char MONTH = '月';
  private static final char DAY = '日';

  /** Seconds from 1970-01-01 00:00 on the wall clock. */
  long seconds;

  int nanos;

  /** The offset or zone that the text ends in, or null. */
  ZoneId zone;

  private String text;
  private int at;

  static long epochDay(int year, int month, int day) {
    if (year < 1 || year > 9999) {
      throw outOfRange();
    }
    try {
      return LocalDate.of(year, month, day).toEpochDay();
    } catch (DateTimeException e) {
      throw new BadValueException("Hive's calendar has no such day");
    }
  }

  static BadValueException outOfRange() {
    return new BadValueException("the year lies outside Hive's range of 1 to 9999");
  }

  void set(long wallSeconds, int fraction) {
    seconds = wallSeconds;
    nanos = fraction;
    zone = null;
  }

  /** Takes text that is not empty, and has no blanks around it. */
  void parse(String value) {
    text = value;
    at = 0;
    nanos = 0;
    zone = null;
    if (digitsAhead() < 4) {
      text = DateSpelling.yearFirst(text);
    }
    seconds = readDay() * SECONDS_PER_DAY;
    if (at < text.length()) {
      readTime();
    }
  }

  private long readDay() {
    boolean compact = digitsAhead() >= 8;
    int year = number(4, 4);
    if (compact) {
      return epochDay(year, number(2, 2), number(2, 2));
    }
    char separator = peek();
    require(skip('-') || skip('/') || skip('.') || skip(YEAR));
    int month = number(1, 2);
    require(skip(separator == YEAR ? MONTH : separator) && digitsAhead() <= 2);
    int day = number(1, 2);
    skip(DAY);
    return epochDay(year, month, day);
  }

  private void readTime() {
    if (!skip('T') && !skip('t')) {
      skipSpaces();
    }
    boolean compact = digitsAhead() >= 4;
    int hour = number(1, 2);
    require(compact || skip(':'));
    int minute = number(2, 2);
    int second = 0;
    if (compact ? digitsAhead() > 0 : skip(':')) {
      second = number(2, 2);
      if (skip('.') || skip(',')) {
        readFraction();
      }
    }
    if (at < text.length()) {
      hour = readHalfOfDay(hour);
      readZone();
    }
    if (hour > 23 || minute > 59 || second > 59) {
      throw new BadValueException("a day has no such time, as it runs from 00:00:00 to 23:59:59");
    }
    seconds += hour * 3600 + minute * 60 + second;
  }

  private void readFraction() {
    int digits = Math.min(digitsAhead(), FRACTION_DIGITS);
    nanos = number(1, FRACTION_DIGITS) * (int) NumberText.POWERS_OF_TEN[FRACTION_DIGITS - digits];
    while (digitsAhead() > 0) {
      if (!skip('0')) {
        throw new BadValueException(
            "the time is finer than a nanosecond, but Hive keeps only 9 digits after the point");
      }
    }
  }

  private int readHalfOfDay(int hour) {
    skipSpaces();
    boolean afternoon = text.regionMatches(true, at, "PM", 0, 2);
    if (!afternoon && !text.regionMatches(true, at, "AM", 0, 2)) {
      return hour;
    }
    require(hour >= 1 && hour <= 12);
    at += 2;
    skipSpaces();
    return hour % 12 + (afternoon ? 12 : 0);
  }

  private void readZone() {
    if (at < text.length()) {
      try {
        zone = ZoneId.of(text.substring(at));
      } catch (DateTimeException e) {
        throw DateSpelling.unreadable();
      }
    }
  }

  private int number(int fewest, int most) {
    int start = at;
    int value = 0;
    for (char c; at - start < most && (c = peek()) >= '0' && c <= '9'; at++) {
      value = value * 10 + (c - '0');
    }
    require(at - start >= fewest);
    return value;
  }

  /** Counts no further than any caller needs. */
  private int digitsAhead() {
    int end = at;
    while (end < text.length()
        && end - at < FRACTION_DIGITS
        && text.charAt(end) >= '0'
        && text.charAt(end) <= '9') {
      end++;
    }
    return end - at;
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private boolean skip(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (Character.isSpaceChar(peek())) {
      at++;
    }
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw DateSpelling.unreadable();
    }
  }
}
