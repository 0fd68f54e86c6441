package io.dataxhive.formats.text;

import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueLimits;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** How a row is spelled for one of Hive's SerDes, and which values that SerDe would misread. */
interface LineSyntax extends ValueLimits, Serializable {
  /** Prints the rows of one file. */
  interface Printer {
    /** Adds a line in UTF-8 for each row. The values have passed the syntax's checks. */
    void print(VectorizedRowBatch batch, ByteSink lines);
  }

  Printer printer(TypeDescription schema);

  /** A line for Hive to skip at the start of a file. */
  String header(List<String> columns);

  /** Whether this is what separates the columns. */
  default boolean hasDelimiter(String delimiter) {
    return false;
  }

  /** Turns a column's value into what Hive reads back. */
  default ValueLimits changes() {
    return NONE;
  }
}
