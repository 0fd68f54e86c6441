package io.dataxhive.formats.convert;

import org.apache.hadoop.hive.common.type.FastHiveDecimalImpl;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Reads plain digits straight into Hive's wide decimal, which is three words of sixteen. */
final class PlainDecimal {
  private static final int WORD_DIGITS = 16;

  private final int mostWholeDigits;
  private final int mostScale;
  private final long[] words = new long[3];

  PlainDecimal(int precision, int scale) {
    mostWholeDigits = precision - scale;
    mostScale = scale;
  }

  /** Returns false for text that needs rounding, may not fit, or is more than sign and digits. */
  boolean read(String text, HiveDecimalWritable result) {
    int end = text.length();
    int start = end > 0 && text.charAt(0) == '-' ? 1 : 0;
    int found = text.indexOf('.');
    int point = found < 0 ? end : found;
    if (point == start || end - point - 1 > mostScale) {
      return false;
    }
    // Hive keeps no zeros at either end.
    while (start < point && text.charAt(start) == '0') {
      start++;
    }
    while (end > point + 1 && text.charAt(end - 1) == '0') {
      end--;
    }
    int scale = Math.max(0, end - point - 1);
    if (point - start > mostWholeDigits || !fillWords(text, start, point, point - start + scale)) {
      return false;
    }
    int sign = (words[0] | words[1] | words[2]) == 0 ? 0 : text.charAt(0) == '-' ? -1 : 1;
    // With a power of 0, this is Hive's one public way to set the words.
    return FastHiveDecimalImpl.fastScaleByPowerOfTen(
        sign, words[0], words[1], words[2], point - start, scale, 0, result);
  }

  private boolean fillWords(String text, int start, int point, int digits) {
    int next = 0;
    for (int word = words.length - 1; word >= 0; word--) {
      long value = 0;
      for (int end = digits - word * WORD_DIGITS; next < end; next++) {
        int digit = text.charAt(start + next + (start + next < point ? 0 : 1)) - '0';
        if (digit < 0 || digit > 9) {
          return false;
        }
        value = value * 10 + digit;
      }
      words[word] = value;
    }
    return true;
  }
}
