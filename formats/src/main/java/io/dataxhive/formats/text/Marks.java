package io.dataxhive.formats.text;

/** Finds delimiters of one or more bytes. */
final class Marks {
  private Marks() {}

  static boolean isAt(byte[] mark, byte[] bytes, int at, int end) {
    int same = 0;
    while (same < mark.length && at + same < end && bytes[at + same] == mark[same]) {
      same++;
    }
    return same == mark.length;
  }

  /** The position of the first one, or {@code end}. */
  static int find(byte[] mark, byte[] bytes, int start, int end) {
    byte first = mark[0];
    for (int at = start; at < end; at++) {
      if (bytes[at] == first && isAt(mark, bytes, at, end)) {
        return at;
      }
    }
    return end;
  }

  /** Whether one would start inside these bytes, once another follows them. */
  static boolean startsWithin(byte[] mark, byte[] bytes, int start, int end) {
    byte first = mark[0];
    for (int at = start; at < end; at++) {
      if (bytes[at] == first && startsAt(mark, bytes, at, end)) {
        return true;
      }
    }
    return false;
  }

  /** The same for one position. */
  static boolean startsAt(byte[] mark, byte[] bytes, int at, int end) {
    int same = 0;
    while (same < mark.length
        && mark[same] == (at + same < end ? bytes[at + same] : mark[at + same - end])) {
      same++;
    }
    return same == mark.length;
  }
}
