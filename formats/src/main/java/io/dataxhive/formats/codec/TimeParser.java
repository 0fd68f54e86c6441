package io.dataxhive.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxhive.formats.convert.Batches;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Reads dates and times from text as Hive does. Each method returns false where Hive has NULL. */
final class TimeParser {
  private static final int SHORTEST = "2027-1-2".length();
  private static final int DAY_LENGTH = "2027-01-02".length();
  private static final int TIME_LENGTH = "2027-01-02 03:04:05".length();
  private static final int FRACTION_DIGITS = 9;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NO_DAY = Long.MIN_VALUE;
  private static final int KNOWN_DAYS = 4096;

  private static final String DAY = "(-?\\d{1,9})-(\\d\\d?)-(\\d\\d?)";
  private static final String TIME = " (\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.(\\d{1,9}))?";
  private static final Pattern HIVE_3_DATE = Pattern.compile(DAY + "(?: .*)?");
  private static final Pattern HIVE_4_DATE = Pattern.compile("(?!-?\\d{5})" + DAY + "(?:\\D.*)?");
  private static final Pattern TIMESTAMP = Pattern.compile(DAY + TIME);
  private static final Pattern INSTANT = Pattern.compile(DAY + "(?:" + TIME + ")? ?(\\S*)");

  private final ReadRules rules;
  private final List<DateTimeFormatter> formats = new ArrayList<>();
  private boolean readsMillis;

  /** A column's days repeat, and java.time is slow. Each entry holds yyyyMMdd + 1, and its day. */
  private long[] knownDays;

  /** {@code ownFormats} is the SerDe's comma list "timestamp.formats". */
  TimeParser(ReadRules rules, String ownFormats) {
    this.rules = rules;
    for (String format : ownFormats.split("(?<!\\\\),")) {
      if (format.equalsIgnoreCase("millis")) {
        readsMillis = true;
      } else if (!format.isEmpty()) {
        formats.add(formatter(format.replace("\\,", ",")));
      }
    }
  }

  private DateTimeFormatter formatter(String format) {
    if (format.equals("iso8601") || format.equals("rfc1123")) {
      return format.equals("iso8601")
          ? DateTimeFormatter.ISO_INSTANT
          : DateTimeFormatter.RFC_1123_DATE_TIME;
    }
    // Hive 3 reads the pattern with Joda-Time, which takes fewer digits and has Y for the year.
    return rules.parsesAsHive3()
        ? new DateTimeFormatterBuilder()
            .parseLenient()
            .appendPattern(format.replace('Y', 'y'))
            .toFormatter(Locale.ENGLISH)
        : DateTimeFormatter.ofPattern(format, Locale.ENGLISH);
  }

  boolean storeDate(byte[] text, int start, int end, LongColumnVector vector, int index) {
    long day = end - start == DAY_LENGTH ? usualDay(text, start) : NO_DAY;
    if (day == NO_DAY && end - start >= SHORTEST) {
      Matcher parts =
          (rules.parsesAsHive3() ? HIVE_3_DATE : HIVE_4_DATE).matcher(trim(text, start, end));
      day = parts.matches() ? day(parts) : NO_DAY;
    }
    vector.vector[index] = day;
    return day != NO_DAY;
  }

  boolean storeTimestamp(byte[] text, int start, int end, TimestampColumnVector vector, int index) {
    if (end - start < SHORTEST) {
      return false;
    }
    if (readsMillis || !formats.isEmpty()) {
      Instant own = byOwnFormat(new String(text, start, end - start, ISO_8859_1));
      if (own != null) {
        return store(own.truncatedTo(ChronoUnit.MILLIS), vector, index);
      }
    }
    if (storeUsualTimestamp(text, start, end, vector, index)) {
      return true;
    }
    String trimmed = trim(text, start, end);
    Matcher parts = TIMESTAMP.matcher(trimmed);
    try {
      LocalDateTime time = parts.matches() ? time(parts) : LocalDateTime.parse(trimmed);
      return store(time.toInstant(ZoneOffset.UTC), vector, index);
    } catch (DateTimeException noTime) {
      return false;
    }
  }

  /** For the type "timestamp with local time zone". */
  boolean storeInstant(byte[] text, int start, int end, TimestampColumnVector vector, int index) {
    Matcher parts = INSTANT.matcher(new String(text, start, end - start, ISO_8859_1));
    if (!parts.matches()) {
      return false;
    }
    String zone = parts.group(8).replaceFirst("([+-])(\\d:)", "$10$2");
    try {
      return store(
          time(parts).atZone(zone.isEmpty() ? rules.serverZone() : ZoneId.of(zone)).toInstant(),
          vector,
          index);
    } catch (DateTimeException noTime) {
      return false;
    }
  }

  private static boolean store(Instant time, TimestampColumnVector vector, int index) {
    Batches.setTime(vector, index, time.getEpochSecond(), time.getNano());
    return true;
  }

  private static String trim(byte[] text, int start, int end) {
    return new String(text, start, end - start, ISO_8859_1).trim();
  }

  private long usualDay(byte[] text, int at) {
    int year = digits(text, at, 4);
    int month = digits(text, at + 5, 2);
    int day = digits(text, at + 8, 2);
    if (text[at + 4] != '-' || text[at + 7] != '-' || (year | month | day) < 0) {
      return NO_DAY;
    }
    if (knownDays == null) {
      knownDays = new long[KNOWN_DAYS];
    }
    int digits = (year * 100 + month) * 100 + day;
    int slot = ((year * 12 + month) * 31 + day) % KNOWN_DAYS;
    if (knownDays[slot] >> Integer.SIZE != digits + 1) {
      if (!exists(year, month, day)) {
        return NO_DAY;
      }
      knownDays[slot] =
          digits + 1L << Integer.SIZE | LocalDate.of(year, month, day).toEpochDay() & 0xFFFF_FFFFL;
    }
    return (int) knownDays[slot];
  }

  private static boolean exists(int year, int month, int day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  private boolean storeUsualTimestamp(
      byte[] text, int at, int end, TimestampColumnVector vector, int index) {
    int fraction = end - at - TIME_LENGTH - 1;
    if (fraction != -1 && (fraction < 1 || fraction > FRACTION_DIGITS || text[at + 19] != '.')
        || text[at + 10] != ' '
        || text[at + 13] != ':'
        || text[at + 16] != ':') {
      return false;
    }
    long day = usualDay(text, at);
    int hour = digits(text, at + 11, 2);
    int minute = digits(text, at + 14, 2);
    int second = digits(text, at + 17, 2);
    int nanos = digits(text, at + 20, fraction);
    if (day == NO_DAY || (hour | minute | second | nanos) < 0 || !isTime(hour, minute, second)) {
      return false;
    }
    for (int missing = FRACTION_DIGITS - fraction; missing > 0; missing--) {
      nanos *= 10;
    }
    Batches.setTime(
        vector, index, day * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second, nanos);
    return true;
  }

  private static boolean isTime(int hour, int minute, int second) {
    return hour < 24 && minute < 60 && second < 60;
  }

  /** Negative if one is no digit. */
  private static int digits(byte[] text, int start, int count) {
    int value = 0;
    for (int at = start; at < start + count; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return -1;
      }
      value = value * 10 + text[at] - '0';
    }
    return value;
  }

  private long day(Matcher parts) {
    int year = number(parts, 1);
    int month = number(parts, 2);
    int day = number(parts, 3);
    return Math.abs(year) < 1_000_000 && (rules.parsesAsHive3() || exists(year, month, day))
        ? LocalDate.of(year, 1, 1).plusMonths(month - 1).plusDays(day - 1).toEpochDay()
        : NO_DAY;
  }

  private LocalDateTime time(Matcher parts) {
    long day = day(parts);
    int hour = number(parts, 4);
    int minute = number(parts, 5);
    int second = number(parts, 6);
    if (day == NO_DAY || !rules.parsesAsHive3() && !isTime(hour, minute, second)) {
      throw new DateTimeException(parts.group());
    }
    String fraction = Objects.toString(parts.group(7), "") + "000000000";
    return LocalDateTime.ofEpochSecond(
        day * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second,
        Integer.parseInt(fraction.substring(0, FRACTION_DIGITS)),
        ZoneOffset.UTC);
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(Objects.toString(parts.group(group), "0"));
  }

  /** Null if no format fits. */
  private Instant byOwnFormat(String text) {
    if (readsMillis && text.matches("-?\\d{1,18}(\\.\\d+)?")) {
      return Instant.ofEpochMilli(new BigDecimal(text).longValue());
    }
    return formats.stream()
        .map(format -> byFormat(format, text))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** What the format lacks is taken from 1970-01-01 00:00. */
  private static Instant byFormat(DateTimeFormatter format, String text) {
    try {
      TemporalAccessor parsed = format.parse(text);
      if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
        return Instant.from(parsed);
      }
      LocalDateTime time = LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC);
      for (ChronoField field :
          Arrays.asList(
              ChronoField.YEAR,
              ChronoField.MONTH_OF_YEAR,
              ChronoField.DAY_OF_MONTH,
              ChronoField.NANO_OF_DAY)) {
        time = parsed.isSupported(field) ? time.with(field, parsed.getLong(field)) : time;
      }
      return time.toInstant(ZoneOffset.UTC);
    } catch (DateTimeException otherFormat) {
      return null;
    }
  }
}
