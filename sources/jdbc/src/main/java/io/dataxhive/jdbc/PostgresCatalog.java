package io.dataxhive.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what a PostgreSQL table's own catalog rows omit, or state too strongly. */
final class PostgresCatalog {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresCatalog.class);
  private static final int SAMPLE_ROW_COUNT = 1000;

  /**
   * For each readable array column: its name, its declared dimension count or 0, and whether the
   * relation stores rows. attndims is 0 unless the column's own DDL has the brackets, so this also
   * follows domains, and columns of the same name and type in parents and beneath views.
   */
  private static final String ARRAY_COLUMN_QUERY =
      "WITH RECURSIVE own AS (SELECT attrelid, attname, atttypid FROM pg_attribute JOIN pg_type t"
          + " ON t.oid = atttypid WHERE attrelid = ?::regclass AND attnum > 0 AND typcategory = 'A'"
          + " AND has_column_privilege(attrelid, attnum, 'SELECT')), lineage (relid) AS (SELECT"
          + " attrelid FROM own UNION SELECT parent FROM lineage, LATERAL (SELECT inhparent FROM"
          + " pg_inherits WHERE inhrelid = relid UNION ALL SELECT refobjid FROM pg_rewrite r JOIN"
          + " pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid ="
          + " 'pg_class'::regclass WHERE ev_class = relid) parents (parent)), declared (name,"
          + " type_oid, dimensions) AS (SELECT a.attname, a.atttypid, attndims::int FROM lineage"
          + " JOIN pg_attribute a ON a.attrelid = relid JOIN own USING (attname, atttypid) UNION"
          + " ALL SELECT name, typbasetype, typndims FROM declared JOIN pg_type t ON t.oid ="
          + " type_oid WHERE typtype = 'd') SELECT name, max(dimensions), (SELECT (relkind IN ('r',"
          + " 'p', 'm'))::int FROM pg_class WHERE oid = ?::regclass) FROM declared GROUP BY name";

  private PostgresCatalog() {}

  static void readArrayDimensions(SourceDatabase database, CatalogEntry entry) throws SQLException {
    for (String[] column : database.query(ARRAY_COLUMN_QUERY, entry.sql, entry.sql)) {
      int dimensionCount = Integer.parseInt(column[1]);
      if (dimensionCount == 0 && column[2].equals("1")) {
        dimensionCount = sampleDimensionCount(database, entry, column[0]);
      }
      entry.dimensions.put(column[0], dimensionCount);
    }
  }

  /** CREATE TABLE with AS or LIKE records no dimension count. */
  private static int sampleDimensionCount(
      SourceDatabase database, CatalogEntry entry, String column) throws SQLException {
    String sql =
        String.format(
            "SELECT coalesce(min(array_ndims(%1$s)), 1) FROM (SELECT %1$s FROM %2$s LIMIT %3$s)"
                + " sample",
            database.quote(column), entry.sql, SAMPLE_ROW_COUNT);
    return Integer.parseInt(database.query(sql).get(0)[0]);
  }

  /** A query on a table returns its inheritance children's rows, which its key does not cover. */
  static void removeKeyIfNotUnique(SourceDatabase database, CatalogEntry entry)
      throws SQLException {
    if (entry.primaryKey.isEmpty() || !hasInheritanceChildren(database, entry)) {
      return;
    }
    String key = entry.primaryKey.stream().map(database::quote).collect(Collectors.joining(", "));
    List<String[]> duplicates =
        database.query(
            String.format(
                "SELECT 1 FROM %s%s GROUP BY %s HAVING count(*) > 1 LIMIT 1",
                entry.sql, KeyRanges.where(KeyRanges.all(database.options.where)), key));
    if (!duplicates.isEmpty()) {
      LOG.warn(
          "{} is read as a table without a key, as its inheritance children repeat values of {}",
          entry.origin,
          entry.primaryKey);
      entry.primaryKey.clear();
    }
  }

  private static boolean hasInheritanceChildren(SourceDatabase database, CatalogEntry entry)
      throws SQLException {
    return !database
        .query(
            "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND relkind = 'r' AND relhassubclass",
            entry.sql)
        .isEmpty();
  }
}
