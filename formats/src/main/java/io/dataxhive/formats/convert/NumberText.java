package io.dataxhive.formats.convert;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads a number from text; one that fits a long takes no objects. */
final class NumberText {
  static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  /** Any double fits, written out in full. Longer text would take quadratic time. */
  private static final int LONGEST = 1100;

  private static final long ROOM_FOR_A_DIGIT = (Long.MAX_VALUE - 9) / 10;
  private static final Pattern POINT_AFTER_GROUPS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(?:([,' \u00a0\u202f])\\d{3})(?:\\1\\d{3})*(?:\\.\\d*)?");
  private static final Pattern COMMA_AS_POINT =
      Pattern.compile("[+-]?(?:\\d+|[1-9]\\d{0,2}(?:[. \u00a0\u202f]\\d{3})+),\\d+");
  private static final Pattern EITHER = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  /** The number is {@code digits / 10^scale}, unless {@link #wide} holds it. */
  long digits;

  int scale;
  boolean negative;
  BigDecimal wide;

  /** Returns false for blank text. */
  boolean parse(String text) {
    if (scan(text)) {
      return true;
    }
    String stripped = Blanks.strip(text);
    if (stripped.isEmpty()) {
      return false;
    }
    if (!scan(stripped)) {
      wide = parseWide(stripped);
    }
    return true;
  }

  private boolean scan(String text) {
    int length = text.length();
    negative = length > 0 && text.charAt(0) == '-';
    int start = negative ? 1 : 0;
    int point = -1;
    long value = 0;
    for (int i = start; i < length; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9' && value <= ROOM_FOR_A_DIGIT) {
        value = value * 10 + (c - '0');
      } else if (c == '.' && point < 0) {
        point = i;
      } else {
        return false;
      }
    }
    digits = negative ? -value : value;
    scale = point < 0 ? 0 : length - point - 1;
    wide = null;
    return length - start > (point < 0 ? 0 : 1) && scale < POWERS_OF_TEN.length;
  }

  private static BigDecimal parseWide(String text) {
    if (text.length() > LONGEST) {
      throw new BadValueException("a number may have at most " + LONGEST + " characters");
    }
    try {
      return new BigDecimal(hasSeparators(text) ? withoutSeparators(text) : text);
    } catch (NumberFormatException e) {
      throw new BadValueException("the value is not a number");
    }
  }

  private static boolean hasSeparators(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == '\'' || c == ' ' || c >= 0xA0) {
        return true;
      }
    }
    return false;
  }

  private static String withoutSeparators(String text) {
    if (EITHER.matcher(text).matches()) {
      throw new BadValueException(
          "the comma in the value may mark thousands or decimals; save numbers without separators");
    }
    if (POINT_AFTER_GROUPS.matcher(text).matches()) {
      return text.replaceAll("[^\\d.+-]", "");
    }
    return COMMA_AS_POINT.matcher(text).matches()
        ? text.replaceAll("[^\\d,+-]", "").replace(',', '.')
        : text;
  }

  BigDecimal toBigDecimal() {
    return wide != null ? wide : BigDecimal.valueOf(digits, scale);
  }

  /** The digits before the point: asked first, so that an exponent is never written out. */
  static long magnitude(BigDecimal number) {
    return number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
  }
}
