package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.convert.Batches;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Splits a line into strings as OpenCSVSerde does up to Hive 4.0, stray quotes included. */
final class CsvParser implements LineParser {
  private static final int IRREGULAR = -1;

  /** A quote among a line's first characters never counts as standing inside a field. */
  private static final int FIRST_INNER_QUOTE = 3;

  private final CsvDialect dialect;
  private final boolean[] wanted;
  private final boolean asciiMarks;
  private final boolean[] endsPlainText = new boolean[256];
  private final StringBuilder field = new StringBuilder();
  private boolean quoted;
  private boolean begun;

  CsvParser(CsvDialect dialect, int[] included) {
    this.dialect = dialect;
    wanted = new boolean[included.length == 0 ? 0 : included[included.length - 1] + 1];
    Arrays.stream(included).forEach(column -> wanted[column] = true);
    asciiMarks = dialect.marks().chars().allMatch(mark -> mark < 0x80);
    (dialect.marks() + "\r\n").chars().forEach(mark -> endsPlainText[mark & 0xFF] = true);
  }

  @Override
  public void parse(byte[] line, int length, ColumnVector[] columns, int row) {
    int count = length == 0 ? 0 : asciiMarks ? splitRegular(line, length, columns, row) : IRREGULAR;
    if (count == IRREGULAR) {
      count = splitAny(new String(line, 0, length, UTF_8), columns, row);
    }
    for (int column = count; column < wanted.length; column++) {
      Batches.setNull(columns[column], row, true);
    }
  }

  /** For fields that hold no quote or escape, but may be quoted. Returns how many there are. */
  private int splitRegular(byte[] line, int length, ColumnVector[] columns, int row) {
    int column = 0;
    for (int at = 0; column < wanted.length && at <= length; at++) {
      boolean inQuotes = at < length && line[at] == dialect.quote;
      int start = inQuotes ? ++at : at;
      while (at < length
          && (!endsPlainText[line[at] & 0xFF] || inQuotes && line[at] == dialect.separator)) {
        at++;
      }
      int end = at;
      if (inQuotes && (at == length || line[at++] != dialect.quote)
          || at < length && line[at] != dialect.separator
          || dialect.quote == dialect.escape) {
        return IRREGULAR;
      }
      store(line, start, end, columns, column++, row);
    }
    return column;
  }

  private void store(byte[] text, int start, int end, ColumnVector[] columns, int column, int row) {
    if (column < wanted.length && wanted[column]) {
      ((BytesColumnVector) columns[column]).setVal(row, text, start, end - start);
    }
  }

  /**
   * A field whose quote never closes is lost. A record holds line breaks only in a table with a
   * record delimiter of its own, and ends at the first that is not quoted.
   */
  private int splitAny(String record, ColumnVector[] columns, int row) {
    int column = 0;
    field.setLength(0);
    quoted = false;
    begun = false;
    for (String line : record.split("\r\n?|\n", -1)) {
      for (int at = 0; at < line.length(); at++) {
        char next = line.charAt(at);
        if (next == dialect.escape || next == dialect.quote) {
          at += takeMark(line, at);
        } else if (next == dialect.separator && !quoted) {
          storeField(columns, column++, row);
        } else {
          field.append(next);
          begun = true;
        }
      }
      if (!quoted) {
        storeField(columns, column++, row);
        break;
      }
      field.append('\n');
    }
    return column;
  }

  private void storeField(ColumnVector[] columns, int column, int row) {
    byte[] text = field.toString().getBytes(UTF_8);
    store(text, 0, text.length, columns, column, row);
    field.setLength(0);
    begun = false;
  }

  /** Takes a quote or an escape. Returns how many more characters have gone with it. */
  private int takeMark(String line, int at) {
    boolean isEscape = line.charAt(at) == dialect.escape;
    int following = at + 1 < line.length() ? line.charAt(at + 1) : -1;
    boolean escapes =
        (quoted || begun)
            && (following == dialect.quote || isEscape && following == dialect.escape);
    begun ^= !isEscape;
    if (escapes) {
      field.append((char) following);
      return 1;
    }
    if (isEscape) {
      return 0;
    }
    quoted = !quoted;
    if (at >= FIRST_INNER_QUOTE
        && line.charAt(at - 1) != dialect.separator
        && following >= 0
        && following != dialect.separator) {
      if (field.length() > 0 && field.chars().allMatch(Character::isWhitespace)) {
        field.setLength(0);
      } else {
        field.append(dialect.quote);
      }
    }
    return 0;
  }
}
