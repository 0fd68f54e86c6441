package io.dataxhive.formats.convert;

import java.time.Month;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites dates that do not start with the year, where their meaning is certain. */
final class DateSpelling {
  private static final Pattern DAY_FIRST =
      Pattern.compile(
          "(?<day>\\d{1,2})[ /-](?<month>[A-Za-z]{3,9})\\.?,?[ /-](?<year>\\d{4})(?<time>(?:,?"
              + " .*)?)");
  private static final Pattern MONTH_FIRST =
      Pattern.compile(
          "(?<month>[A-Za-z]{3,9})\\.? +(?<day>\\d{1,2}),? (?<year>\\d{4})(?<time>(?:,? .*)?)");
  private static final Pattern DIGITS_ONLY =
      Pattern.compile("\\d{1,2}([/.-])\\d{1,2}\\1\\d{2,4}(?: .*)?");

  private DateSpelling() {}

  static String yearFirst(String text) {
    for (Pattern pattern : Arrays.asList(DAY_FIRST, MONTH_FIRST)) {
      Matcher date = pattern.matcher(text);
      if (date.matches()) {
        return date.group("year")
            + "-"
            + month(date.group("month"))
            + "-"
            + date.group("day")
            + date.group("time").replaceFirst("^,", "");
      }
    }
    // Refused even where one value is clear, as the next one in the same file may not be.
    if (DIGITS_ONLY.matcher(text).matches()) {
      throw new BadValueException(
          "the order of the day, month and year in the value is not certain; give the reader's"
              + " column the type date and a format, such as dd/MM/yyyy");
    }
    throw unreadable();
  }

  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    throw unreadable();
  }

  static BadValueException unreadable() {
    return new BadValueException(
        "the value is not a date or time such as 2027-01-02 or 2027-01-02 03:04:05.678");
  }
}
