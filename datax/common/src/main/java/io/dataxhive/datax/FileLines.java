package io.dataxhive.datax;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** What file readers pass on from a file as people save it, and what that says of a bad row. */
final class FileLines {
  private FileLines() {}

  /** The record's width, less the empty values that a separator at the end of a line adds. */
  static int width(Record record, int expected) {
    int width = record.getColumnNumber();
    while (width > expected && text(record, width - 1).trim().isEmpty()) {
      width--;
    }
    return width;
  }

  /** Readers skip an empty line, but not one of spaces. */
  static boolean isBlank(Record record, int expected) {
    return expected > 1 && record.getColumnNumber() == 1 && text(record, 0).trim().isEmpty();
  }

  /** The likely cause of a bad row, to follow its message, or nothing. */
  static String diagnose(Record record, List<String> names) {
    String first = text(record, 0);
    if (record.getColumnNumber() == 1
        && names.size() > 1
        && first.matches("(?s).*[,;|\t\u0001].*")) {
      return "; the line was not split, so check the reader's fieldDelimiter";
    }
    boolean header =
        IntStream.range(0, Math.min(names.size(), record.getColumnNumber()))
            .anyMatch(i -> text(record, i).trim().equalsIgnoreCase(names.get(i)));
    return header
        ? "; the line looks like a header, and the reader's skipHeader skips only a file's first"
            + " line"
        : "";
  }

  private static String text(Record record, int field) {
    Column column = record.getColumn(field);
    return column == null ? "" : Objects.toString(column.getRawData(), "");
  }
}
