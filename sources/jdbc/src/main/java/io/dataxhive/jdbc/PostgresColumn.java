package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.core.TypeInfo;
import org.postgresql.jdbc.PgResultSet;

/** A column of a PostgreSQL result, and how it is fetched in a form that can be decoded. */
final class PostgresColumn {
  /** concat() prints a value as psql shows it, which a cast to text does not always do. */
  private static final String PRINTED =
      "CASE WHEN pg_catalog.num_nulls(%1$s) = 0 THEN pg_catalog.concat(%1$s) END";

  private static final String MONEY_FORMS = "%1$s::numeric::text || ' ' || %1$s::text";

  /** The OID and modifier of each type that an array's element type is a domain over. */
  private static final String ELEMENT_BASE_TYPE =
      "WITH RECURSIVE base (type_oid, modifier) AS (SELECT typelem, -1 FROM pg_type WHERE oid ="
          + " ?::oid UNION ALL SELECT typbasetype, typtypmod FROM base JOIN pg_type ON oid ="
          + " type_oid WHERE typtype = 'd') SELECT type_oid, modifier FROM base";

  final SourceColumn column;
  final PostgresType type;
  final boolean isArray;

  /** The expression that fetches it, with %1$s for the column. */
  final String expression;

  PostgresColumn(SourceColumn element, PostgresType type, boolean isArray, String expression) {
    this.column = isArray ? element.asArray() : element;
    this.type = type;
    this.isArray = isArray;
    this.expression = expression;
  }

  static PostgresColumn of(ResultSet result, int position, SourceDatabase database)
      throws SQLException {
    ResultSetMetaData metadata = result.getMetaData();
    String name = metadata.getColumnLabel(position);
    int oid = result.unwrap(PgResultSet.class).getColumnOID(position);
    boolean namesZone = database.options.namesZone();
    Optional<PostgresColumn> decoded =
        findDecoded(
            name, oid, metadata.getPrecision(position), metadata.getScale(position), namesZone);
    if (!decoded.isPresent() && metadata.getColumnType(position) == Types.ARRAY) {
      decoded = findDomainArray(name, oid, database);
    }
    if (decoded.isPresent()) {
      return decoded.get();
    }
    String typeName = metadata.getColumnTypeName(position);
    if (typeName.matches("(.*\\.)?\"?(geometry|geography)\"?")) {
      return new PostgresColumn(
          SourceColumn.of(name, "binary"), PostgresType.BYTEA, false, "%1$s::bytea");
    }
    // An array of boxes has another separator, so it stays one text.
    boolean isArray = metadata.getColumnType(position) == Types.ARRAY && !typeName.equals("_box");
    return new PostgresColumn(
        SourceColumn.ofText(name, 0),
        PostgresType.TEXT,
        isArray,
        isArray ? "(" + PRINTED + ")::text[]" : PRINTED);
  }

  /** Returns empty unless {@code oid} is a {@link PostgresType} or an array of one. */
  private static Optional<PostgresColumn> findDecoded(
      String name, int oid, int precision, int scale, boolean namesZone) {
    for (PostgresType type : PostgresType.values()) {
      boolean fits = type != PostgresType.BIT || precision > 0 && precision <= Long.SIZE;
      if (fits && (oid == type.oid || oid == type.arrayOid)) {
        SourceColumn element = type.column(name, precision, scale);
        boolean isArray = oid == type.arrayOid;
        return Optional.of(
            type == PostgresType.TIMESTAMPTZ && !namesZone
                ? new PostgresColumn(
                    element,
                    PostgresType.TIMESTAMP,
                    isArray,
                    "%1$s::timestamp" + (isArray ? "[]" : ""))
                : new PostgresColumn(
                    element, type, isArray, type == PostgresType.MONEY ? MONEY_FORMS : "%1$s"));
      }
    }
    return Optional.empty();
  }

  /**
   * The server reports a domain as its base type, but not an array of a domain. Such an array has
   * the binary format of an array of the base type.
   */
  private static Optional<PostgresColumn> findDomainArray(
      String name, int arrayOid, SourceDatabase database) throws SQLException {
    TypeInfo types = database.connection.unwrap(BaseConnection.class).getTypeInfo();
    for (String[] base : database.query(ELEMENT_BASE_TYPE, Integer.toUnsignedString(arrayOid))) {
      int oid = Integer.parseUnsignedInt(base[0]);
      int modifier = Integer.parseInt(base[1]);
      for (PostgresType type : PostgresType.values()) {
        if (type.oid == oid && type.arrayOid != Oid.UNSPECIFIED) {
          return findDecoded(
              name,
              type.arrayOid,
              types.getPrecision(oid, modifier),
              types.getScale(oid, modifier),
              database.options.namesZone());
        }
      }
    }
    return Optional.empty();
  }
}
