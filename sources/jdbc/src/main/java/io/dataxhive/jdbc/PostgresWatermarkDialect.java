package io.dataxhive.jdbc;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** For PostgreSQL. */
final class PostgresWatermarkDialect extends WatermarkDialect {

  /** The table with all of its partitions and inheritance children. */
  private static final String WITH_TREE =
      "WITH RECURSIVE tree (relid, is_root) AS (SELECT ?::oid, true UNION SELECT"
          + " inhrelid, false FROM pg_inherits JOIN tree ON inhparent = relid) ";

  /** Unlike a cast to regclass, it needs no privilege on the schema. */
  private static final String RELATION_QUERY =
      "SELECT c.oid, relkind, CASE WHEN relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid) END FROM"
          + " pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = ? AND relname"
          + " = ?";

  /**
   * TRUNCATE and every rewrite assign a new relfilenode. That of a new partition equals its oid, so
   * adding or dropping one keeps the fingerprint.
   */
  private static final String STORAGE_QUERY =
      WITH_TREE
          + "SELECT concat_ws(' ', c.oid, relfilenode) FROM tree JOIN pg_class c ON c.oid = relid"
          + " WHERE is_root OR relfilenode NOT IN (0, c.oid) ORDER BY c.oid";

  /**
   * Follows arrays, domains and composite types, as renaming an enum label or dropping an attribute
   * changes values without a rewrite. So does a new expression of a virtual column.
   */
  private static final String COLUMN_QUERY =
      "WITH RECURSIVE used (type_oid) AS (SELECT reltype FROM pg_class WHERE oid = ?::oid UNION"
          + " SELECT part FROM used JOIN pg_type t ON t.oid = type_oid, LATERAL (SELECT typelem"
          + " UNION ALL SELECT typbasetype UNION ALL SELECT atttypid FROM pg_attribute WHERE"
          + " attrelid = typrelid AND attnum > 0) parts (part)) SELECT concat_ws(' ', t.oid,"
          + " (SELECT array_agg(enumlabel ORDER BY e.oid) FROM pg_enum e WHERE enumtypid = t.oid),"
          + " (SELECT array_agg(concat_ws(' ', attnum, attname, atttypid, atttypmod,"
          + " pg_get_expr(adbin, adrelid)) ORDER BY attnum) FROM pg_attribute a LEFT JOIN"
          + " pg_attrdef ON adrelid = attrelid AND adnum = attnum AND to_jsonb(a) ->>"
          + " 'attgenerated' <> '' WHERE attrelid = typrelid AND attnum > 0)) FROM used JOIN"
          + " pg_type t ON t.oid = type_oid ORDER BY t.oid";

  private static final String CASCADE_QUERY =
      WITH_TREE
          + "SELECT attname FROM tree JOIN pg_constraint ON conrelid = relid JOIN pg_attribute ON"
          + " attrelid = relid AND attnum = ANY (conkey) WHERE contype = 'f' AND (confupdtype IN"
          + " ('c', 'n', 'd') OR confdeltype IN ('n', 'd'))";

  PostgresWatermarkDialect(SourceDatabase database) {
    super(database);
  }

  @Override
  String readServerId() throws SQLException {
    return queryValue("SELECT concat_ws(' ', inet_server_addr(), pg_postmaster_start_time())");
  }

  @Override
  String getCurrentTimestampSql() {
    return "now()";
  }

  @Override
  String formatLocalTime(String expression) {
    return "to_char(" + expression + ", 'YYYY-MM-DD HH24:MI:SS')";
  }

  @Override
  boolean supportsEpochSeconds() {
    return true;
  }

  @Override
  String formatEpochSecond(String expression) {
    return "floor(extract(epoch FROM " + expression + "))";
  }

  @Override
  String getLowerBound(long watermark, long lookbackSeconds) {
    return "to_timestamp(" + (watermark - lookbackSeconds) + ")";
  }

  @Override
  String getRepeatedTimeCondition(String column, int shiftSeconds, boolean isStored) {
    return String.format(
        Locale.ROOT,
        "isfinite(%1$s) AND %1$s::timestamp = (%1$s - interval '%2$d seconds')::timestamp",
        column,
        shiftSeconds);
  }

  @Override
  List<Relation> listRelations() throws SQLException {
    return database
        .query(
            "SELECT nspname, relname, pg_table_is_visible(c.oid)::int FROM pg_class c JOIN"
                + " pg_namespace n ON n.oid = relnamespace WHERE relkind IN ('r', 'p', 'v', 'm',"
                + " 'f') AND nspname !~ '^(pg_|information_schema$)' ORDER BY 1, 2")
        .stream()
        .map(row -> new Relation(row[0], row[1], "1".equals(row[2])))
        .collect(Collectors.toList());
  }

  @Override
  SourceDefinition readDefinition(String schema, String name) throws SQLException {
    List<String[]> found =
        database.query(
            RELATION_QUERY, schema != null ? schema : queryValue("SELECT current_schema()"), name);
    // The definition of a foreign table is on another server.
    if (found.isEmpty() || found.get(0)[1].equals("f")) {
      return SourceDefinition.unreadable();
    }
    String oid = found.get(0)[0];
    SourceDefinition definition = new SourceDefinition();
    definition.viewQuery = found.get(0)[2];
    definition.fingerprint.append(definition.viewQuery);
    for (String query : Arrays.asList(STORAGE_QUERY, COLUMN_QUERY)) {
      database.query(query, oid).forEach(row -> definition.fingerprint.append('\n').append(row[0]));
    }
    database.query(CASCADE_QUERY, oid).forEach(row -> definition.cascadingColumns.add(row[0]));
    return definition;
  }
}
