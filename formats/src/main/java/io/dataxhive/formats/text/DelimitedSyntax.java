package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueLimits;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/**
 * The lines of LazySimpleSerDe and MultiDelimitSerDe. Its batches hold text columns already
 * escaped, so they must come from a converter that was made for this syntax.
 */
final class DelimitedSyntax implements LineSyntax {
  private static final long serialVersionUID = 1L;

  private final TextDialect dialect;
  private final LineSettings lines;

  DelimitedSyntax(TextDialect dialect, LineSettings lines) {
    this.dialect = dialect;
    this.lines = lines;
    dialect.requireWritable(lines);
  }

  @Override
  public boolean hasDelimiter(String delimiter) {
    return Arrays.equals(dialect.separator(0), delimiter.getBytes(UTF_8));
  }

  @Override
  public String header(List<String> columns) {
    return String.join(new String(dialect.separator(0), UTF_8), columns);
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    if (!isColumn) {
      return null;
    }
    ValuePrinter column = new ValuePrinter(type, dialect, lines);
    return column.isText() ? column.escapeInBatch() : column.refuseUnprintable();
  }

  @Override
  public ValueLimits changes() {
    return (type, isColumn) -> new ValuePrinter(type, dialect, lines).asRead();
  }

  @Override
  public Printer printer(TypeDescription schema) {
    return new RowPrinter(schema);
  }

  private final class RowPrinter implements Printer {
    private final ValuePrinter[] columns;
    private final byte[] delimiter = dialect.separator(0);
    private final int nullFieldBytes = dialect.nullText.length + delimiter.length;

    /** A line of nulls, from which a run of them is copied in one go. */
    private final byte[] nullFields;

    private final boolean[][] nulls;

    RowPrinter(TypeDescription schema) {
      columns =
          schema.getChildren().stream()
              .map(type -> new ValuePrinter(type, dialect, lines))
              .toArray(ValuePrinter[]::new);
      nulls = new boolean[columns.length][];
      ByteSink line = new ByteSink(columns.length * nullFieldBytes);
      for (int column = 0; column < columns.length; column++) {
        line.put(dialect.nullText);
        line.put(delimiter);
      }
      nullFields = line.array();
    }

    @Override
    public void print(VectorizedRowBatch batch, ByteSink out) {
      Arrays.setAll(nulls, column -> batch.cols[column].isNull);
      for (int row = 0; row < batch.size; row++) {
        printLine(batch, row, out);
      }
    }

    private void printLine(VectorizedRowBatch batch, int row, ByteSink out) {
      int column = 0;
      while (column < columns.length) {
        int first = column;
        while (column < columns.length && nulls[column][row]) {
          column++;
        }
        if (column > first) {
          out.put(nullFields, 0, (column - first) * nullFieldBytes);
        } else {
          columns[column].printColumn(batch.cols[column], row, out);
          out.put(delimiter);
          column++;
        }
      }
      out.truncate(out.size() - delimiter.length);
      out.put('\n');
    }
  }
}
