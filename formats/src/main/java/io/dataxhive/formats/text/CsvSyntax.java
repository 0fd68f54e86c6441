package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueLimits;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/**
 * The lines of OpenCSVSerde, whose columns are all strings. It has no spelling for NULL, and reads
 * only the fields that a line lacks at its end as NULL.
 */
final class CsvSyntax implements LineSyntax {
  private static final long serialVersionUID = 1L;

  private final CsvDialect dialect;
  private final LineSettings lines;
  private final String substitute;

  /** Whether the table says that NULL and empty text are meant to be the same. */
  private final boolean nullIsEmpty;

  private final byte[] separator;
  private final byte[] quote;
  private final byte[] escape;
  private final boolean[] startsDoubled = new boolean[256];

  /** {@code substitute} replaces a line break, or is null. */
  CsvSyntax(Map<String, String> properties, LineSettings lines, String substitute) {
    this.dialect = new CsvDialect(properties);
    this.lines = lines;
    this.substitute = substitute;
    nullIsEmpty = "".equals(properties.get("serialization.null.format"));
    String marks = dialect.marks();
    if (marks.chars().distinct().count() < marks.length()
        || dialect.separator == 0
        || hasLineBreak(marks)) {
      throw LoadException.badJob(
          "The table's separatorChar, quoteChar and escapeChar must differ, none may be a line"
              + " break, and the first may not be \\000. Change them.");
    }
    if (substitute != null && hasLineBreak(substitute)) {
      throw LoadException.badJob("The key \"replaceDelimiters\" holds a line break. Change it.");
    }
    lines.requireEncodable("separatorChar, quoteChar and escapeChar", marks);
    separator = String.valueOf(dialect.separator).getBytes(UTF_8);
    quote = String.valueOf(dialect.quote).getBytes(UTF_8);
    escape = String.valueOf(dialect.escape).getBytes(UTF_8);
    startsDoubled[quote[0] & 0xFF] = true;
    startsDoubled[escape[0] & 0xFF] = true;
  }

  private static boolean hasLineBreak(String text) {
    return text.contains("\n") || text.contains("\r");
  }

  @Override
  public boolean hasDelimiter(String delimiter) {
    return delimiter.equals(String.valueOf(dialect.separator));
  }

  @Override
  public String header(List<String> columns) {
    return String.join(String.valueOf(dialect.separator), columns);
  }

  @Override
  public String whyNullsComeLast() {
    return nullIsEmpty
        ? null
        : "OpenCSVSerde reads a NULL that a value follows as an empty string; if that is meant,"
            + " set the table's property serialization.null.format to ''";
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    return Check.both(this::removeLineBreaks, lines.refuseUnencodable());
  }

  @Override
  public ValueLimits changes() {
    return (type, isColumn) -> this::removeLineBreaks;
  }

  private void removeLineBreaks(ColumnVector vector, int index) {
    BytesColumnVector text = (BytesColumnVector) vector;
    byte[] bytes = text.vector[index];
    int end = text.start[index] + text.length[index];
    int at = text.start[index];
    while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    if (at == end) {
      return;
    }
    if (substitute == null) {
      throw new BadValueException(
          "the value holds a line break, at which Hive ends a CSV row even inside quotes; set"
              + " \"replaceDelimiters\", or use JSON, ORC or Parquet");
    }
    text.setVal(
        index,
        text.toString(index).replace("\n", substitute).replace("\r", substitute).getBytes(UTF_8));
  }

  @Override
  public Printer printer(TypeDescription schema) {
    return (batch, out) -> {
      for (int row = 0; row < batch.size; row++) {
        printLine(batch.cols, row, out);
      }
    };
  }

  private void printLine(ColumnVector[] columns, int row, ByteSink out) {
    int count = columns.length;
    while (!nullIsEmpty && count > 0 && columns[count - 1].isNull[row]) {
      count--;
    }
    for (int column = 0; column < count; column++) {
      if (column > 0) {
        out.put(separator);
      }
      BytesColumnVector text = (BytesColumnVector) columns[column];
      if (!text.isNull[row]) {
        printField(text.vector[row], text.start[row], text.start[row] + text.length[row], out);
      } else if (count == 1) {
        printField(separator, 0, 0, out);
      }
    }
    out.put('\n');
  }

  /** Inside quotes, the quote and the escape character each stand for themselves when doubled. */
  private void printField(byte[] bytes, int start, int end, ByteSink out) {
    boolean quoted = dialect.quote != 0 || needsQuotes(bytes, start, end);
    if (quoted) {
      out.put(quote);
    }
    int copied = start;
    for (int at = start; at < end; at++) {
      if (startsDoubled[bytes[at] & 0xFF]) {
        byte[] mark = Marks.isAt(quote, bytes, at, end) ? quote : escape;
        if (Marks.isAt(mark, bytes, at, end)) {
          out.put(bytes, copied, at - copied);
          out.put(mark);
          copied = at;
        }
      }
    }
    out.put(bytes, copied, end - copied);
    if (quoted) {
      out.put(quote);
    }
  }

  /** A table whose quote is \000 is meant to have none. */
  private boolean needsQuotes(byte[] bytes, int start, int end) {
    return start == end
        || Marks.find(separator, bytes, start, end) < end
        || Marks.find(quote, bytes, start, end) < end
        || Marks.find(escape, bytes, start, end) < end;
  }
}
