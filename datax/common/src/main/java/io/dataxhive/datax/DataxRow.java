package io.dataxhive.datax;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.Record;
import io.dataxhive.datax.host.TaskHost;
import io.dataxhive.formats.convert.Cell;
import io.dataxhive.runtime.InputRow;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows a DataX record to core. It reads raw values, as Column's own conversions change them. */
final class DataxRow implements InputRow {
  private static final int SHOWN_BYTES = 32;

  private final DateField[] dates;
  private final boolean[] startsLine;
  private Record record;

  private final boolean fromFile;
  private final Predicate<Record> emptyRowFilter;
  private final DataxRecordInput input;
  private final TaskHost host;

  DataxRow(
      DataxRecordInput input,
      TaskHost host,
      DateField[] dates,
      boolean[] startsLine,
      Predicate<Record> emptyRowFilter) {
    this.input = input;
    this.host = host;
    this.emptyRowFilter = emptyRowFilter;
    this.fromFile = input.readsFiles;
    this.dates = dates;
    this.startsLine = startsLine;
  }

  DataxRow of(Record next) {
    record = next;
    return this;
  }

  @Override
  public int width() {
    int width = record.getColumnNumber();
    return width > dates.length && fromFile ? FileLines.width(record, dates.length) : width;
  }

  @Override
  public void reportAsBad(String reason) {
    host.collect(record, reason);
  }

  @Override
  public List<String> formatValues() {
    List<String> values = new ArrayList<>();
    for (int field = 0; field < record.getColumnNumber(); field++) {
      Object raw = raw(record.getColumn(field));
      values.add(
          raw instanceof byte[] ? Base64.getEncoder().encodeToString((byte[]) raw) : show(field));
    }
    return values;
  }

  @Override
  public boolean isColumnCountFixed(List<String> fields) {
    return input.rulesOutEveryRecord(record.getColumnNumber(), fields);
  }

  /** Whether the record is a blank line or an empty row of a file, which the writer skips. */
  boolean isBlankLine() {
    return emptyRowFilter.test(record) || fromFile && FileLines.isBlank(record, dates.length);
  }

  @Override
  public String diagnose(List<String> names) {
    return fromFile ? FileLines.diagnose(record, names) : "";
  }

  @Override
  public int byteSize() {
    return record.getByteSize();
  }

  @Override
  public boolean isNull(int field) {
    return raw(record.getColumn(field)) == null;
  }

  static Object raw(Column column) {
    return column == null ? null : column.getRawData();
  }

  @Override
  public void put(int field, Cell cell) {
    Column column = record.getColumn(field);
    Object raw = raw(column);
    if (raw == null) {
      cell.putNull();
    } else if (raw instanceof String) {
      // File readers pass on the byte order mark that Excel and Notepad put before the first value.
      String text = (String) raw;
      cell.putText(startsLine[field] && text.startsWith("\uFEFF") ? text.substring(1) : text);
    } else if (raw instanceof BigInteger && ((BigInteger) raw).bitLength() < Long.SIZE) {
      cell.putLong(((BigInteger) raw).longValue());
    } else if (column instanceof DateColumn) {
      cell.putMoment(dates[field].of((DateColumn) column));
    } else if (raw instanceof Boolean) {
      cell.putBoolean((Boolean) raw);
    } else if (raw instanceof byte[]) {
      cell.putBytes((byte[]) raw);
    } else {
      cell.putText(raw.toString());
    }
  }

  @Override
  public String show(int field) {
    Column column = record.getColumn(field);
    Object raw = raw(column);
    if (raw instanceof byte[]) {
      byte[] bytes = (byte[]) raw;
      return IntStream.range(0, Math.min(bytes.length, SHOWN_BYTES))
          .mapToObj(i -> String.format("%02X", bytes[i]))
          .collect(Collectors.joining("", "0x", bytes.length > SHOWN_BYTES ? "..." : ""));
    }
    return raw != null && column instanceof DateColumn
        // A record may have more values than the target has fields.
        ? dates[Math.min(field, dates.length - 1)].of((DateColumn) column).show()
        : Objects.toString(raw, null);
  }
}
