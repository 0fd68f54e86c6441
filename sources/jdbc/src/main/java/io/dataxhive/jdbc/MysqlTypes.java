package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import org.mariadb.jdbc.client.Column;

/** Maps the types of MySQL's protocol to Hive's. */
final class MysqlTypes {
  private static final int BYTES_PER_CHARACTER = 4;

  private MysqlTypes() {}

  static SourceColumn column(Column column) {
    String name = column.getColumnAlias();
    String type = hiveType(column);
    if (type.equals("text")) {
      return SourceColumn.ofText(name, Math.max(0, column.getColumnLength() / BYTES_PER_CHARACTER));
    }
    return type.equals("instant") ? SourceColumn.ofInstant(name) : SourceColumn.of(name, type);
  }

  private static String hiveType(Column column) {
    int length = (int) column.getColumnLength();
    switch (column.getType()) {
      case TINYINT:
        return HiveTypes.integer(8, column.isSigned());
      case SMALLINT:
        return HiveTypes.integer(16, column.isSigned());
      case MEDIUMINT:
        return HiveTypes.integer(24, column.isSigned());
      case INTEGER:
        return HiveTypes.integer(32, column.isSigned());
      case BIGINT:
        return HiveTypes.integer(64, column.isSigned());
      case YEAR:
        return "smallint";
      case BIT:
        return HiveTypes.bits(length);
      case FLOAT:
        return "float";
      case DOUBLE:
        return "double";
      case DECIMAL:
      case OLDDECIMAL:
        // The length counts the sign and the point.
        return HiveTypes.decimal(
            length - (column.isSigned() ? 1 : 0) - (column.getDecimals() > 0 ? 1 : 0),
            column.getDecimals());
      case DATE:
      case NEWDATE:
        return "date";
      case DATETIME:
        return "timestamp";
      case TIMESTAMP:
        return "instant";
      case TIME:
      case JSON:
      case NULL:
        return "string";
      default:
        return column.isBinary() ? "binary" : "text";
    }
  }
}
