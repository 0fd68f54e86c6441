package io.dataxhive.formats.convert;

import java.time.LocalDate;
import java.time.YearMonth;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** What date and timestamp columns share: text, numbers and instants become wall-clock values. */
abstract class TimeConverter extends Converter {
  private static final long FIRST_SECOND =
      LocalDate.of(1, 1, 1).toEpochDay() * TimeText.SECONDS_PER_DAY;
  private static final long END_SECOND =
      LocalDate.of(10_000, 1, 1).toEpochDay() * TimeText.SECONDS_PER_DAY;

  /** As milliseconds these lie within months of 1970; they are more often seconds or days. */
  private static final long UNCERTAIN_BELOW = NumberText.POWERS_OF_TEN[10];

  private final TimeText time = new TimeText();
  private final DatePattern[] patterns;

  TimeConverter(ValueRules rules) {
    super(rules);
    patterns = rules.datePatterns().stream().map(DatePattern::new).toArray(DatePattern[]::new);
  }

  abstract void putParsed(ColumnVector vector, int index, TimeText parsed);

  abstract void putInstant(
      ColumnVector vector, int index, long epochMillis, int nanos, WallClock clock, boolean isDay);

  @Override
  public final void putText(ColumnVector vector, int index, String text) {
    String stripped = Blanks.strip(text);
    if (stripped.isEmpty()) {
      putNull(vector, index);
      return;
    }
    for (DatePattern pattern : patterns) {
      if (pattern.parse(stripped, time)) {
        putParsed(vector, index, time);
        return;
      }
    }
    if (isInteger(stripped)) {
      putInteger(vector, index, Long.parseLong(stripped));
    } else {
      putSpelled(vector, index, stripped);
    }
  }

  /** Whether the text is what a long prints as. Digits after a zero are a date, as 00010101 is. */
  private static boolean isInteger(String text) {
    int start = text.charAt(0) == '-' ? 1 : 0;
    int digits = text.length() - start;
    if (digits == 0 || digits >= NumberText.POWERS_OF_TEN.length) {
      return false;
    }
    for (int i = start; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.charAt(start) != '0' || text.length() == 1;
  }

  private void putSpelled(ColumnVector vector, int index, String text) {
    time.parse(text);
    putParsed(vector, index, time);
  }

  @Override
  public final void putLong(ColumnVector vector, int index, long value) {
    if (patterns.length > 0) {
      putText(vector, index, Long.toString(value));
    } else {
      putInteger(vector, index, value);
    }
  }

  /** The one rule for digits, whether they come as text or as a number. */
  private void putInteger(ColumnVector vector, int index, long value) {
    if (hasDigits(value, 8) || hasDigits(value, 14)) {
      putSpelled(vector, index, Long.toString(value));
    } else if (value != 0 && value > -UNCERTAIN_BELOW && value < UNCERTAIN_BELOW) {
      throw new BadValueException(
          "the number may count seconds, days or milliseconds, so its unit is not certain; send"
              + " epoch milliseconds, yyyyMMdd or a date");
    } else if (hasDigits(value, 12) && mayBeDayAndMinute(value)) {
      throw new BadValueException(
          "the number's 12 digits may be yyyyMMddHHmm or epoch milliseconds; send it as a date or"
              + " time, or as yyyyMMddHHmmss");
    } else {
      int nanos = (int) Math.floorMod(value, 1000L) * 1_000_000;
      putInstant(vector, index, value, nanos, rules.clock(), false);
    }
  }

  /** In a usual year even 30 February is more likely a mistake than an instant in 1976. */
  private static boolean mayBeDayAndMinute(long digits) {
    int date = (int) (digits / 10_000);
    if (date / 10_000 >= 1900 && date / 10_000 < 2100) {
      return true;
    }
    int month = date / 100 % 100;
    return digits % 100 < 60
        && digits / 100 % 100 < 24
        && month >= 1
        && month <= 12
        && YearMonth.of(date / 10_000, month).isValidDay(date % 100);
  }

  @Override
  public final void putBoolean(ColumnVector vector, int index, boolean value) {
    throw DateSpelling.unreadable();
  }

  @Override
  public final void putMoment(ColumnVector vector, int index, Moment moment) {
    putInstant(
        vector,
        index,
        moment.epochMillis(),
        moment.getNanoOfSecond(),
        moment.clock(),
        moment.isDay());
  }

  @Override
  public final void putDay(ColumnVector vector, int index, long epochDay) {
    putWallClock(vector, index, epochDay * TimeText.SECONDS_PER_DAY, 0);
  }

  @Override
  public final void putWallClock(ColumnVector vector, int index, long seconds, int nanos) {
    time.set(inRange(seconds), nanos);
    putParsed(vector, index, time);
  }

  private static boolean hasDigits(long value, int digits) {
    return value >= NumberText.POWERS_OF_TEN[digits - 1]
        && value < NumberText.POWERS_OF_TEN[digits];
  }

  static long inRange(long seconds) {
    if (seconds < FIRST_SECOND || seconds >= END_SECOND) {
      throw TimeText.outOfRange();
    }
    return seconds;
  }
}
