package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import io.dataxhive.jdbc.MysqlProjection.Conversion;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A row of a plain JDBC result. Some drivers give each value only once, and only in order. */
final class PlainRow implements SourceRow {
  private static final int BYTES_PER_NUMBER = 8;

  /** Reads one kind of value. Where it is NULL, the result is not used. */
  private interface Getter {
    Object get(ResultSet result, int position) throws SQLException;
  }

  private final SourceOptions options;
  private final List<SourceColumn> columns = new ArrayList<>();
  private final Getter[] getters;
  private final Object[] values;
  private int byteSize;

  /** How the query must fetch each column. Only MySQL's columns need a conversion. */
  final List<Conversion> conversions = new ArrayList<>();

  /** Whether a column of MySQL belongs to no table. */
  boolean hasExpressions;

  PlainRow(ResultSetMetaData metadata, SourceOptions options, boolean isMysql) throws SQLException {
    this.options = options;
    getters = new Getter[metadata.getColumnCount()];
    values = new Object[getters.length];
    for (int i = 0; i < getters.length; i++) {
      columns.add(PlainTypes.column(metadata, i + 1));
      conversions.add(Conversion.NONE);
      getters[i] = isMysql ? prepareMysqlColumn(metadata, i) : getter(columns.get(i));
    }
    if (options.mandatoryEncoding != null) {
      throw LoadException.badJob(
          "The key \"mandatoryEncoding\" works only with the bundled drivers. Remove it, and set"
              + " the encoding in your driver's URL.");
    }
  }

  /** MySQL's drivers report Types.TIMESTAMP for both DATETIME and TIMESTAMP. */
  private Getter prepareMysqlColumn(ResultSetMetaData metadata, int index) throws SQLException {
    SourceColumn column = columns.get(index);
    String typeName = metadata.getColumnTypeName(index + 1);
    boolean isExpression = Objects.toString(metadata.getTableName(index + 1), "").isEmpty();
    hasExpressions |= isExpression;
    if ("TIMESTAMP".equalsIgnoreCase(typeName)) {
      columns.set(index, SourceColumn.ofInstant(column.name()));
      if (options.namesZone()) {
        conversions.set(index, Conversion.EPOCH_MICROS);
        return ResultSet::getLong;
      }
    } else if ("BIT".equalsIgnoreCase(typeName)) {
      conversions.set(index, MysqlProjection.getBitConversion(column.name(), isExpression));
      int byteCount = (metadata.getPrecision(index + 1) + Byte.SIZE - 1) / Byte.SIZE;
      return column.hiveType().equals("boolean")
          ? ResultSet::getBoolean
          : (result, position) -> encodeBits(result.getBigDecimal(position), byteCount);
    }
    if (column.hiveType().equals("timestamp")) {
      conversions.set(index, Conversion.DATETIME_TEXT);
      return (result, position) -> parseDateTime(result.getString(position));
    }
    return getter(column);
  }

  /** Returns null for a zero date, and {@code text} itself for another invalid date. */
  private static Object parseDateTime(String text) {
    if (text == null || text.startsWith("0000-00-00")) {
      return null;
    }
    try {
      return LocalDateTime.parse(text.replace(' ', 'T'));
    } catch (DateTimeParseException e) {
      return text;
    }
  }

  private static byte[] encodeBits(BigDecimal number, int byteCount) {
    if (number == null) {
      return null;
    }
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(number.longValue()).array();
    return Arrays.copyOfRange(bytes, Math.max(0, Long.BYTES - byteCount), Long.BYTES);
  }

  /** The classes of java.time are asked for, as those of java.sql go through the JVM's zone. */
  private Getter getter(SourceColumn column) {
    if (column.holdsInstants()) {
      if (!options.namesZone()) {
        throw LoadException.badJob(
            "The source column \"%s\" holds instants, and JDBC cannot tell the server's zone. Set"
                + " \"timeZone\" to the zone in which they are to be shown.",
            column.name());
      }
      return (result, position) -> result.getObject(position, OffsetDateTime.class);
    }
    switch (column.hiveType().replaceFirst("\\(.*", "")) {
      case "boolean":
        return ResultSet::getBoolean;
      case "tinyint":
      case "smallint":
      case "int":
      case "bigint":
        return ResultSet::getLong;
      case "float":
        return ResultSet::getFloat;
      case "double":
        return ResultSet::getDouble;
      case "decimal":
        return ResultSet::getBigDecimal;
      case "date":
        return (result, position) -> result.getObject(position, LocalDate.class);
      case "timestamp":
        return (result, position) -> result.getObject(position, LocalDateTime.class);
      case "binary":
        return ResultSet::getBytes;
      default:
        return ResultSet::getString;
    }
  }

  List<SourceColumn> columns() {
    return columns;
  }

  PlainRow of(ResultSet result) throws SQLException {
    byteSize = 0;
    for (int i = 0; i < values.length; i++) {
      Object value = getters[i].get(result, i + 1);
      values[i] = result.wasNull() ? null : value;
      byteSize +=
          value instanceof String
              ? ((String) value).length()
              : value instanceof byte[] ? ((byte[]) value).length : BYTES_PER_NUMBER;
    }
    return this;
  }

  @Override
  public int width() {
    return values.length;
  }

  @Override
  public int byteSize() {
    return byteSize;
  }

  @Override
  public boolean isNull(int field) {
    return values[field] == null;
  }

  @Override
  public void put(int field, ValueSink sink) {
    Object value = values[field];
    if (value == null) {
      sink.putNull();
    } else if (conversions.get(field) == Conversion.EPOCH_MICROS) {
      MysqlProjection.putInstant((Long) value, options.zone, sink);
    } else if (value instanceof String) {
      sink.putText((String) value);
    } else if (value instanceof Long) {
      sink.putLong((Long) value);
    } else if (value instanceof BigDecimal) {
      sink.putNumber(((BigDecimal) value).toPlainString());
    } else if (value instanceof Double) {
      sink.putDouble((Double) value);
    } else if (value instanceof Float) {
      sink.putFloat((Float) value);
    } else if (value instanceof Boolean) {
      sink.putBoolean((Boolean) value);
    } else if (value instanceof LocalDate) {
      sink.putDay(((LocalDate) value).toEpochDay());
    } else if (value instanceof LocalDateTime) {
      LocalDateTime time = (LocalDateTime) value;
      sink.putWallClock(time.toEpochSecond(ZoneOffset.UTC), time.getNano());
    } else if (value instanceof OffsetDateTime) {
      OffsetDateTime time = (OffsetDateTime) value;
      options.zone.put(time.toEpochSecond(), time.getNano(), sink);
    } else {
      sink.putBytes((byte[]) value);
    }
  }
}
