package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import org.postgresql.core.Oid;

/** The types whose binary form is decoded. The server prints all others as text. */
enum PostgresType {
  BOOL(Oid.BOOL, Oid.BOOL_ARRAY),
  INT2(Oid.INT2, Oid.INT2_ARRAY),
  INT4(Oid.INT4, Oid.INT4_ARRAY),
  INT8(Oid.INT8, Oid.INT8_ARRAY),
  OID(Oid.OID, Oid.OID_ARRAY),
  FLOAT4(Oid.FLOAT4, Oid.FLOAT4_ARRAY),
  FLOAT8(Oid.FLOAT8, Oid.FLOAT8_ARRAY),
  NUMERIC(Oid.NUMERIC, Oid.NUMERIC_ARRAY),
  BIT(Oid.BIT, Oid.BIT_ARRAY),
  DATE(Oid.DATE, Oid.DATE_ARRAY),
  TIMESTAMP(Oid.TIMESTAMP, Oid.TIMESTAMP_ARRAY),
  TIMESTAMPTZ(Oid.TIMESTAMPTZ, Oid.TIMESTAMPTZ_ARRAY),
  BYTEA(Oid.BYTEA, Oid.BYTEA_ARRAY),
  /** Fetched as text: the amount, a space, and the formatted value. Its arrays are plain text. */
  MONEY(Oid.MONEY, Oid.UNSPECIFIED),
  VARCHAR(Oid.VARCHAR, Oid.VARCHAR_ARRAY),
  BPCHAR(Oid.BPCHAR, Oid.BPCHAR_ARRAY),
  TEXT(Oid.TEXT, Oid.TEXT_ARRAY);

  final int oid;
  final int arrayOid;

  PostgresType(int oid, int arrayOid) {
    this.oid = oid;
    this.arrayOid = arrayOid;
  }

  SourceColumn column(String name, int precision, int scale) {
    switch (this) {
      case BOOL:
        return SourceColumn.of(name, "boolean");
      case INT2:
        return SourceColumn.of(name, "smallint");
      case INT4:
        return SourceColumn.of(name, "int");
      case INT8:
      case OID:
        return SourceColumn.of(name, "bigint");
      case FLOAT4:
        return SourceColumn.of(name, "float");
      case FLOAT8:
        return SourceColumn.of(name, "double");
      case NUMERIC:
        // The scale has 11 bits, of which the highest is its sign.
        return SourceColumn.of(name, HiveTypes.decimal(precision, scale << 21 >> 21));
      case BIT:
        return SourceColumn.of(name, HiveTypes.bits(precision));
      case DATE:
        return SourceColumn.of(name, "date");
      case TIMESTAMP:
        return SourceColumn.of(name, "timestamp");
      case TIMESTAMPTZ:
        return SourceColumn.ofInstant(name);
      case BYTEA:
        return SourceColumn.of(name, "binary");
      default:
        return SourceColumn.ofText(name, precision);
    }
  }
}
