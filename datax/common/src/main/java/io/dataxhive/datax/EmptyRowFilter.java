package io.dataxhive.datax;

import com.alibaba.datax.common.element.Record;
import io.dataxhive.formats.convert.Blanks;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Matches the records of lines such as ",,,", which a spreadsheet saves for an empty row. */
final class EmptyRowFilter implements Predicate<Record> {
  /** The record indexes that the reader fills from a "value" option, and not from the file. */
  private final BitSet constantIndexes = new BitSet();

  private final boolean isEnabled;

  /**
   * @param readerOptions the options of a reader of delimited text
   * @param columns the reader's "column" option
   * @param expectedColumnCount the number of values that the writer expects in each record
   */
  EmptyRowFilter(Map<?, ?> readerOptions, List<?> columns, int expectedColumnCount) {
    BitSet fileIndexes = new BitSet();
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index) instanceof Map) {
        Object fileIndex = ((Map<?, ?>) columns.get(index)).get("index");
        if (fileIndex == null) {
          constantIndexes.set(index);
        } else {
          fileIndexes.set(Integer.parseInt(fileIndex.toString().trim()));
        }
      }
    }
    isEnabled =
        // A field that the reader omits may have a value.
        fileIndexes.cardinality() == fileIndexes.length()
            // With one field, an empty value cannot be distinguished from an empty row.
            && expectedColumnCount - constantIndexes.cardinality() > 1
            // Hive's default delimiter marks a table's export, in which every line is a row.
            && !"\u0001".equals(readerOptions.get("fieldDelimiter"));
  }

  /** A null value was the reader's "nullFormat" in the file, so its row is not empty. */
  @Override
  public boolean test(Record record) {
    if (!isEnabled) {
      return false;
    }
    for (int index = constantIndexes.nextClearBit(0);
        index < record.getColumnNumber();
        index = constantIndexes.nextClearBit(index + 1)) {
      Object value = DataxRow.raw(record.getColumn(index));
      if (!(value instanceof String) || !Blanks.isBlank((String) value)) {
        return false;
      }
    }
    return true;
  }
}
