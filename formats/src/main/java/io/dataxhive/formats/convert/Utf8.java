package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Checks UTF-8 where it lies, as a decoder would allocate. */
public final class Utf8 {
  /** By the number of bytes that follow the first. A lower value has a shorter spelling. */
  private static final int[] LEAST_CODE_POINT = {0, 0x80, 0x800, 0x10000};

  private Utf8() {}

  /** Counts code points, and refuses bytes that are not UTF-8. */
  public static int characters(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] >= 0) {
      at++;
    }
    int count = at - start;
    for (; at < end; count++) {
      at = bytes[at] >= 0 ? at + 1 : skipSequence(bytes, at, end);
    }
    return count;
  }

  private static int skipSequence(byte[] bytes, int at, int end) {
    int following = Integer.numberOfLeadingZeros(~bytes[at] << 24) - 1;
    if (following < 1 || following > 3 || following >= end - at) {
      throw Converter.notText(UTF_8);
    }
    int codePoint = bytes[at] & 0x3F >> following;
    for (int i = 1; i <= following; i++) {
      if ((bytes[at + i] & 0xC0) != 0x80) {
        throw Converter.notText(UTF_8);
      }
      codePoint = codePoint << 6 | bytes[at + i] & 0x3F;
    }
    if (codePoint < LEAST_CODE_POINT[following]
        || codePoint > Character.MAX_CODE_POINT
        || codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
      throw Converter.notText(UTF_8);
    }
    return at + following + 1;
  }
}
