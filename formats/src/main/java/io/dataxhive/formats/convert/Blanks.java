package io.dataxhive.formats.convert;

/** The padding that files and spreadsheets put around a value that is not text. */
public final class Blanks {
  private Blanks() {}

  /** Whether {@code text} is empty or consists only of padding. */
  public static boolean isBlank(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (!isBlank(text.charAt(index))) {
        return false;
      }
    }
    return true;
  }

  static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (end > start && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char c) {
    return c <= ' '
        ? Character.isWhitespace(c)
        : c >= 0xA0 && (Character.isSpaceChar(c) || c == 0xFEFF);
  }
}
