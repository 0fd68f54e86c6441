package io.dataxhive.formats.text;

import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Copies bytes so that Hive reads them as one value, where the given separators are in force. */
final class Escaper {
  private final TextDialect dialect;
  private final List<byte[]> marks = new ArrayList<>();
  private final boolean[] startsMark = new boolean[256];

  Escaper(TextDialect dialect, List<byte[]> separators) {
    this.dialect = dialect;
    marks.addAll(separators);
    if (dialect.multi && dialect.escape != TextDialect.NO_ESCAPE) {
      // No escape hides it, so only ValuePrinter looks for it, in the finished field.
      marks.remove(dialect.separator(0));
    }
    marks.add(new byte[] {'\n'});
    marks.add(new byte[] {'\r'});
    if (dialect.escape != TextDialect.NO_ESCAPE) {
      marks.add(new byte[] {(byte) dialect.escape});
    }
    marks.forEach(mark -> startsMark[mark[0] & 0xFF] = true);
  }

  /** Whether the bytes can be copied as they are. */
  boolean isPlain(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (startsMark[bytes[at] & 0xFF] && markAt(bytes, at, end) != null) {
        return false;
      }
    }
    return !readsAsNull(bytes, start, end);
  }

  /** An empty null format says that NULL and empty text are meant to be the same. */
  boolean readsAsNull(byte[] bytes, int start, int end) {
    return end > start && dialect.isNullText(bytes, start, end);
  }

  boolean containsMark(byte[] bytes) {
    return IntStream.range(0, bytes.length)
        .anyMatch(
            at -> markAt(bytes, at, bytes.length) != null && (bytes[at] & 0xFF) != dialect.escape);
  }

  void copy(byte[] bytes, int start, int end, ByteSink out) {
    if (isPlain(bytes, start, end)) {
      out.put(bytes, start, end - start);
      return;
    }
    int begin = out.size();
    boolean mustDiffer = readsAsNull(bytes, start, end);
    for (int at = start; at < end; ) {
      byte[] mark = startsMark[bytes[at] & 0xFF] ? markAt(bytes, at, end) : null;
      if (dialect.escape != TextDialect.NO_ESCAPE) {
        putEscaped(bytes[at++], mark != null, mustDiffer, out);
      } else if (mark == null) {
        out.put(bytes[at++]);
      } else if (dialect.substitute != null) {
        out.put(dialect.substitute);
        at += mark.length;
      } else {
        throw new BadValueException(
            "the value holds "
                + (mark[0] == '\n' || mark[0] == '\r' ? "a line break" : "a delimiter")
                + ", which this text format cannot escape; set \"replaceDelimiters\","
                + (dialect.multi ? "" : " give the table ESCAPED BY,")
                + " or use ORC or Parquet");
      }
    }
    requireNotNull(out.array(), begin, out.size());
  }

  void requireNotNull(byte[] bytes, int start, int end) {
    if (readsAsNull(bytes, start, end)) {
      throw new BadValueException(
          "the value equals the null format, so it would read back as NULL; if NULL is meant, set"
              + " the reader's nullFormat");
    }
  }

  private void putEscaped(byte next, boolean isMark, boolean mustDiffer, ByteSink out) {
    // After the escape character, r and n stand for the line breaks.
    boolean escapable = next != 'r' && next != 'n';
    if (isMark && !escapable) {
      throw new BadValueException(
          "the value holds the delimiter r or n, which Hive cannot escape; choose another"
              + " delimiter");
    }
    if (isMark || mustDiffer && escapable && next >= 0) {
      out.put(dialect.escape);
    }
    out.put(next == '\n' ? 'n' : next == '\r' ? 'r' : next);
  }

  private byte[] markAt(byte[] bytes, int at, int end) {
    for (byte[] mark : marks) {
      if (Marks.isAt(mark, bytes, at, end)) {
        return mark;
      }
    }
    return null;
  }
}
