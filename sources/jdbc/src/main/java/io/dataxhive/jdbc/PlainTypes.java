package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** Maps JDBC's types to Hive's, with those that Oracle's and SQL Server's drivers add. */
final class PlainTypes {
  private static final int ORACLE_BINARY_FLOAT = 100;
  private static final int ORACLE_BINARY_DOUBLE = 101;
  private static final int ORACLE_TIMESTAMP_TZ = -101;
  private static final int ORACLE_TIMESTAMP_LOCAL_TZ = -102;

  /** The scale of NUMBER without a precision, and of FLOAT. */
  private static final int ORACLE_NO_SCALE = -127;

  private static final int SQL_SERVER_DATETIMEOFFSET = -155;
  private static final int SQL_SERVER_GEOMETRY = -157;
  private static final int SQL_SERVER_GEOGRAPHY = -158;

  private PlainTypes() {}

  static SourceColumn column(ResultSetMetaData metadata, int position) throws SQLException {
    String name = metadata.getColumnLabel(position);
    switch (metadata.getColumnType(position)) {
      case Types.TIMESTAMP_WITH_TIMEZONE:
      case ORACLE_TIMESTAMP_TZ:
      case ORACLE_TIMESTAMP_LOCAL_TZ:
      case SQL_SERVER_DATETIMEOFFSET:
        return SourceColumn.ofInstant(name);
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.NCHAR:
      case Types.NVARCHAR:
        return SourceColumn.ofText(name, Math.max(0, metadata.getPrecision(position)));
      default:
        String typeName = String.valueOf(metadata.getColumnTypeName(position));
        return typeName.equals("timestamptz")
            ? SourceColumn.ofInstant(name)
            : SourceColumn.of(name, hiveType(metadata, position, typeName));
    }
  }

  private static String hiveType(ResultSetMetaData metadata, int position, String typeName)
      throws SQLException {
    switch (metadata.getColumnType(position)) {
      case Types.BOOLEAN:
        return "boolean";
      case Types.BIT:
        return metadata.getPrecision(position) <= 1 ? "boolean" : "binary";
      case Types.TINYINT:
        return HiveTypes.integer(8, metadata.isSigned(position));
      case Types.SMALLINT:
        return HiveTypes.integer(16, metadata.isSigned(position));
      case Types.INTEGER:
        return HiveTypes.integer(32, metadata.isSigned(position));
      case Types.BIGINT:
        return HiveTypes.integer(64, metadata.isSigned(position));
      case Types.NUMERIC:
      case Types.DECIMAL:
        int scale = metadata.getScale(position);
        return scale == ORACLE_NO_SCALE || typeName.equalsIgnoreCase("DECFLOAT")
            ? "string"
            : HiveTypes.decimal(metadata.getPrecision(position), scale);
      case Types.REAL:
      case ORACLE_BINARY_FLOAT:
        return "float";
      case Types.FLOAT:
      case Types.DOUBLE:
      case ORACLE_BINARY_DOUBLE:
        // PostgreSQL's driver reports money as DOUBLE, and cannot parse "$1,000.00" as one.
        return typeName.equals("money") ? "string" : "double";
      case Types.DATE:
        // Oracle's DATE has a time of day, which shows in the class of its values.
        return metadata.getColumnClassName(position).endsWith("Timestamp")
            ? "timestamp"
            : typeName.equalsIgnoreCase("YEAR") ? "smallint" : "date";
      case Types.TIMESTAMP:
        return "timestamp";
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
      case Types.BLOB:
      case SQL_SERVER_GEOMETRY:
      case SQL_SERVER_GEOGRAPHY:
        return typeName.equalsIgnoreCase("UUID") ? "string" : "binary";
      default:
        return "string";
    }
  }
}
