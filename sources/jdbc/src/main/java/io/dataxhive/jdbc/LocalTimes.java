package io.dataxhive.jdbc;

import io.dataxhive.api.util.ClockChanges;
import java.text.ParsePosition;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;

/** Date-times without a zone, each as the epoch second that it would be in UTC. */
final class LocalTimes {

  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private LocalTimes() {}

  static String format(long seconds) {
    return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).format(FORMAT);
  }

  /** Accepts a date too. Empty for null, and for an invalid date such as 0000-00-00. */
  static OptionalLong parse(String formatted) {
    try {
      String text = Objects.toString(formatted, "").replace('T', ' ') + " 00:00:00";
      return OptionalLong.of(
          LocalDateTime.from(FORMAT.parse(text, new ParsePosition(0)))
              .toEpochSecond(ZoneOffset.UTC));
    } catch (DateTimeParseException e) {
      return OptionalLong.empty();
    }
  }

  /**
   * The lowest time that a clock shows from {@code lookbackSeconds} before it showed {@code
   * watermark}. An application may write such times in any zone, so this allows for the repeated
   * and the skipped hours of all zones.
   */
  static long subtractLookback(long watermark, long lookbackSeconds) {
    long since = watermark - lookbackSeconds;
    return since - ClockChanges.findMaxShift(since, watermark);
  }
}
