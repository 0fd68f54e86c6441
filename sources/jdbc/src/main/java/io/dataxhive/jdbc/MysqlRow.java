package io.dataxhive.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxhive.api.source.ValueSink;
import io.dataxhive.jdbc.MysqlProjection.Conversion;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import org.mariadb.jdbc.client.Column;

/** Decodes a row of MySQL's binary protocol: a zero, a bitmap of NULLs, and the other values. */
final class MysqlRow extends PacketRow {
  /** The bitmap leaves its first two bits unused. */
  private static final int BITMAP_OFFSET = 2;

  private static final int LONG_DIGITS = 18;
  private static final int MICRO_DIGITS = 6;

  private enum Kind {
    SIGNED,
    UNSIGNED,
    FLOAT,
    DOUBLE,
    DECIMAL,
    BIT,
    BIT_NUMBER,
    DATE,
    DATETIME,
    EPOCH_MICROS,
    TIME,
    TEXT,
    JSON,
    BYTES
  }

  private final Column[] columns;
  private final Kind[] kinds;

  /** 0 for a value that starts with its length. */
  private final int[] fixedLengths;

  /** The bit counts of the columns that the query has converted to numbers. */
  private final long[] bitCounts;

  /** {@code columns} are the result of applying {@code conversions} to {@code originalColumns}. */
  MysqlRow(
      Column[] columns,
      Column[] originalColumns,
      List<Conversion> conversions,
      SourceOptions options) {
    super(columns.length, options);
    this.columns = columns;
    kinds = new Kind[columns.length];
    fixedLengths = new int[columns.length];
    bitCounts = new long[columns.length];
    for (int i = 0; i < columns.length; i++) {
      fixedLengths[i] = fixedLength(columns[i]);
      Conversion conversion = i < conversions.size() ? conversions.get(i) : Conversion.NONE;
      if (conversion == Conversion.BIT_NUMBER) {
        kinds[i] = Kind.BIT_NUMBER;
        bitCounts[i] = originalColumns[i].getColumnLength();
      } else {
        kinds[i] =
            conversion == Conversion.NONE ? kind(columns[i], fixedLengths[i]) : Kind.EPOCH_MICROS;
      }
    }
  }

  private static int fixedLength(Column column) {
    switch (column.getType()) {
      case TINYINT:
        return 1;
      case SMALLINT:
      case YEAR:
        return 2;
      case MEDIUMINT:
      case INTEGER:
      case FLOAT:
        return 4;
      case BIGINT:
      case DOUBLE:
        return 8;
      default:
        return 0;
    }
  }

  private static Kind kind(Column column, int fixedLength) {
    switch (column.getType()) {
      case FLOAT:
        return Kind.FLOAT;
      case DOUBLE:
        return Kind.DOUBLE;
      case DECIMAL:
      case OLDDECIMAL:
        return Kind.DECIMAL;
      case BIT:
        return Kind.BIT;
      case DATE:
      case NEWDATE:
        return Kind.DATE;
      case DATETIME:
      case TIMESTAMP:
        return Kind.DATETIME;
      case TIME:
        return Kind.TIME;
      case JSON:
        return Kind.JSON;
      default:
        if (fixedLength > 0) {
          return column.isSigned() ? Kind.SIGNED : Kind.UNSIGNED;
        }
        return column.isBinary() ? Kind.BYTES : Kind.TEXT;
    }
  }

  MysqlRow of(byte[] next) {
    packet = next;
    int at = 1 + (starts.length + BITMAP_OFFSET + 7) / Byte.SIZE;
    for (int i = 0; i < starts.length; i++) {
      int bit = i + BITMAP_OFFSET;
      if ((next[1 + (bit >> 3)] >> (bit & 7) & 1) != 0) {
        lengths[i] = NULL;
        continue;
      }
      int length = fixedLengths[i];
      if (length == 0 && (length = next[at++] & 0xFF) > 0xFB) {
        int size = length == 0xFC ? 2 : length == 0xFD ? 3 : 8;
        length = (int) littleEndian(at, size);
        at += size;
      }
      starts[i] = at;
      lengths[i] = length;
      at += length;
    }
    return this;
  }

  private long littleEndian(int start, int length) {
    long value = 0;
    for (int i = length - 1; i >= 0; i--) {
      value = value << Byte.SIZE | packet[start + i] & 0xFF;
    }
    return value;
  }

  @Override
  public void put(int field, ValueSink sink) {
    int start = starts[field];
    int length = lengths[field];
    if (length == NULL) {
      sink.putNull();
      return;
    }
    switch (kinds[field]) {
      case SIGNED:
        int unused = Long.SIZE - length * Byte.SIZE;
        sink.putLong(littleEndian(start, length) << unused >> unused);
        break;
      case UNSIGNED:
        putUnsigned(littleEndian(start, length), sink);
        break;
      case FLOAT:
        sink.putFloat(Float.intBitsToFloat((int) littleEndian(start, length)));
        break;
      case DOUBLE:
        sink.putDouble(Double.longBitsToDouble(littleEndian(start, length)));
        break;
      case DECIMAL:
        putDecimal(start, length, sink);
        break;
      case BIT:
        putBits(bigEndian(start, length), columns[field].getColumnLength(), sink);
        break;
      case BIT_NUMBER:
        putBits(littleEndian(start, length), bitCounts[field], sink);
        break;
      case DATE:
      case DATETIME:
        putDate(field, start, length, sink);
        break;
      case EPOCH_MICROS:
        MysqlProjection.putInstant(littleEndian(start, length), options.zone, sink);
        break;
      case TIME:
        sink.putText(time(field, start, length));
        break;
      case TEXT:
        putText(start, length, sink);
        break;
      case JSON:
        sink.putUtf8(packet, start, length);
        break;
      default:
        putBytes(start, length, sink);
    }
  }

  /** A decimal comes as its digits. */
  private void putDecimal(int start, int length, ValueSink sink) {
    if (length > LONG_DIGITS) {
      sink.putNumber(new String(packet, start, length, US_ASCII));
      return;
    }
    int end = start + length;
    boolean negative = packet[start] == '-';
    long unscaled = 0;
    int scale = 0;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      if (packet[i] == '.') {
        scale = end - i - 1;
      } else {
        unscaled = unscaled * 10 + packet[i] - '0';
      }
    }
    sink.putDecimal(negative ? -unscaled : unscaled, scale);
  }

  /** Year, month, day, hour, minute, second and microseconds; zeros at the end are left out. */
  private void putDate(int field, int start, int length, ValueSink sink) {
    int year = length < 4 ? 0 : (int) littleEndian(start, 2);
    int month = length < 4 ? 0 : packet[start + 2];
    int day = length < 4 ? 0 : packet[start + 3];
    int seconds = length < 7 ? 0 : secondsAt(start + 4);
    int micros = length < 11 ? 0 : (int) littleEndian(start + 7, 4);
    boolean isDay = kinds[field] == Kind.DATE;
    if (year == 0
        || month == 0
        || day == 0
        || day > 28 && day > YearMonth.of(year, month).lengthOfMonth()) {
      String text =
          String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day)
              + (isDay ? "" : " " + clock(field, seconds, micros));
      if (year + month + day + seconds + micros == 0) {
        sink.putZeroDate(text);
      } else {
        sink.putText(text);
      }
      return;
    }
    long epochDay = LocalDate.of(year, month, day).toEpochDay();
    if (isDay) {
      sink.putDay(epochDay);
    } else {
      sink.putWallClock(epochDay * SECONDS_PER_DAY + seconds, micros * NANOS_PER_MICRO);
    }
  }

  private int secondsAt(int start) {
    return packet[start] * 3600 + packet[start + 1] * 60 + packet[start + 2];
  }

  /** A sign, days, hour, minute, second and microseconds. */
  private String time(int field, int start, int length) {
    if (length == 0) {
      return clock(field, 0, 0);
    }
    int seconds = (int) littleEndian(start + 1, 4) * SECONDS_PER_DAY + secondsAt(start + 5);
    int micros = length < 12 ? 0 : (int) littleEndian(start + 8, 4);
    return (packet[start] == 0 ? "" : "-") + clock(field, seconds, micros);
  }

  /** As the server prints it, with the column's number of fraction digits. */
  private String clock(int field, int seconds, int micros) {
    StringBuilder text = new StringBuilder();
    for (int part : new int[] {seconds / 3600, seconds / 60 % 60, seconds % 60}) {
      text.append(text.length() == 0 ? "" : ":").append(part < 10 ? "0" : "").append(part);
    }
    int declared = columns[field].getDecimals();
    int digits = declared <= MICRO_DIGITS ? declared : micros == 0 ? 0 : MICRO_DIGITS;
    if (digits > 0) {
      text.append('.').append(Integer.toString(MICROS_PER_SECOND + micros), 1, 1 + digits);
    }
    return text.toString();
  }
}
