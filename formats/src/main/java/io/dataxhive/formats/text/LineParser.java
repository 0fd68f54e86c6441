package io.dataxhive.formats.text;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads lines as one of Hive's SerDes does. A parser belongs to one thread. */
interface LineParser {
  /** Fills one row of the wanted columns from a line in UTF-8. The bytes are copied. */
  void parse(byte[] line, int length, ColumnVector[] columns, int row) throws IOException;
}
