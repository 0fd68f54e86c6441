package io.dataxhive.formats.convert;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/** Fills a string, varchar or char column, encoding straight into the vector's buffer. */
final class StringConverter extends Converter {
  /** Up to this length it is cheaper to reserve the worst case than to measure. */
  private static final int SHORT_TEXT = 2048;

  private final int maxLength;
  private final boolean padded;
  private final ByteSink printed = new ByteSink(32);

  StringConverter(ValueRules rules, TypeDescription type) {
    super(rules);
    maxLength =
        type.getCategory() == TypeDescription.Category.STRING
            ? Integer.MAX_VALUE
            : type.getMaxLength();
    padded = type.getCategory() == TypeDescription.Category.CHAR;
  }

  @Override
  boolean holdsText() {
    return true;
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    int length = text.length();
    while (padded && length > 0 && text.charAt(length - 1) == ' ') {
      length--;
    }
    if (length > maxLength && text.codePointCount(0, length) > maxLength) {
      throw tooLong(text.codePointCount(0, length));
    }
    BytesColumnVector bytes = (BytesColumnVector) vector;
    bytes.ensureValPreallocated(length <= SHORT_TEXT ? 3 * length : mostBytes(text));
    byte[] buffer = bytes.getValPreallocatedBytes();
    int start = bytes.getValPreallocatedStart();
    int ascii = 0;
    for (char c; ascii < length && (c = text.charAt(ascii)) < 0x80; ascii++) {
      buffer[start + ascii] = (byte) c;
    }
    int end = ascii == length ? start + ascii : encode(text, ascii, length, buffer, start + ascii);
    bytes.setValPreallocated(index, end - start);
  }

  @Override
  public void putBoolean(ColumnVector vector, int index, boolean value) {
    putText(vector, index, Boolean.toString(value));
  }

  @Override
  public void putMoment(ColumnVector vector, int index, Moment moment) {
    putText(vector, index, moment.text());
  }

  @Override
  public void putUtf8(ColumnVector vector, int index, byte[] bytes, int start, int length) {
    int end = start + length;
    while (padded && end > start && bytes[end - 1] == ' ') {
      end--;
    }
    int characters = Utf8.characters(bytes, start, end);
    if (characters > maxLength) {
      throw tooLong(characters);
    }
    ((BytesColumnVector) vector).setVal(index, bytes, start, end - start);
  }

  @Override
  public void putDay(ColumnVector vector, int index, long epochDay) {
    TimeConverter.inRange(epochDay * TimeText.SECONDS_PER_DAY);
    printed.truncate(0);
    ValueText.printDay(epochDay, printed);
    putUtf8(vector, index, printed.array(), 0, printed.size());
  }

  @Override
  public void putWallClock(ColumnVector vector, int index, long seconds, int nanos) {
    printed.truncate(0);
    ValueText.printDayAndTime(TimeConverter.inRange(seconds) * 1000, printed);
    ValueText.printFraction(nanos, 9, printed);
    putUtf8(vector, index, printed.array(), 0, printed.size());
  }

  private BadValueException tooLong(int characters) {
    return new BadValueException(
        "the value has "
            + characters
            + " characters, but the type allows at most "
            + maxLength
            + "; shorten it, or widen the column");
  }

  private static int mostBytes(String text) {
    int size = text.length();
    for (int i = 0; i < text.length(); i++) {
      size += text.charAt(i) < 0x80 ? 0 : 2;
    }
    return size;
  }

  /** String.getBytes would allocate, and turn half a surrogate pair into a question mark. */
  private static int encode(String text, int from, int to, byte[] buffer, int start) {
    int at = start;
    for (int i = from; i < to; i++) {
      int c = text.charAt(i);
      if (c < 0x80) {
        buffer[at++] = (byte) c;
        continue;
      }
      if (c < 0x800) {
        buffer[at++] = (byte) (0xC0 | c >> 6);
      } else if (!Character.isSurrogate((char) c)) {
        buffer[at++] = (byte) (0xE0 | c >> 12);
        buffer[at++] = (byte) (0x80 | c >> 6 & 0x3F);
      } else {
        c = text.codePointAt(i++);
        if (Character.isBmpCodePoint(c)) {
          throw new BadValueException(
              "the text holds half of a surrogate pair, which UTF-8 cannot store; check whether the"
                  + " source cut it inside a character");
        }
        buffer[at++] = (byte) (0xF0 | c >> 18);
        buffer[at++] = (byte) (0x80 | c >> 12 & 0x3F);
        buffer[at++] = (byte) (0x80 | c >> 6 & 0x3F);
      }
      buffer[at++] = (byte) (0x80 | c & 0x3F);
    }
    return at;
  }
}
