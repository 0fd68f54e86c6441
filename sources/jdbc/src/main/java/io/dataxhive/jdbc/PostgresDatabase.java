package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.util.Credentials;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * PostgreSQL, through COPY in binary form, which streams rows with no round trips. The session is
 * in the server's own zone, as this module's pom.xml keeps the driver from setting it.
 */
final class PostgresDatabase extends SourceDatabase {
  static final String SCHEME = "jdbc:postgresql:";

  private PostgresSettings settings;

  PostgresDatabase(SourceOptions options, String url, Credentials credentials) {
    super(options, url, credentials, PostgresDatabase::open);
  }

  private static Connection open(String url, Properties login) throws SQLException {
    login.setProperty("ApplicationName", "datax-hive");
    login.setProperty("tcpKeepAlive", "true");
    PostgresSettings.disableNamedStatements(login);
    Connection connection = new org.postgresql.Driver().connect(url, login);
    if (connection == null) {
      throw new SQLException("the driver cannot parse the URL");
    }
    return connection;
  }

  @Override
  boolean detectPooler() throws SQLException {
    settings = new PostgresSettings(this);
    return settings.isPooled;
  }

  @Override
  void applyDefaults() throws SQLException {
    settings.applyDefaults(this);
  }

  @Override
  void enforceSettings() throws SQLException {
    query("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
  }

  @Override
  String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /**
   * A child that only inherits its columns is a partition, whose rows its parent returns. It is
   * listed only if "tables" has its full name.
   */
  @Override
  List<String> listBaseTables() throws SQLException {
    return query(
            "SELECT relname, (EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attnum >"
                + " 0 AND attinhcount = 0 AND NOT attisdropped))::int FROM pg_class c JOIN"
                + " pg_namespace n ON n.oid = relnamespace WHERE nspname = current_schema() AND"
                + " relkind IN ('r', 'p') ORDER BY relkind, pg_relation_size(c.oid) DESC, relname")
        .stream()
        .filter(row -> row[1].equals("1") || options.isNamedInTables(row[0]))
        .map(row -> row[0])
        .collect(Collectors.toList());
  }

  @Override
  void completeEntry(CatalogEntry entry) throws SQLException {
    PostgresCatalog.readArrayDimensions(this, entry);
    if (options.writesByKey) {
      PostgresCatalog.removeKeyIfNotUnique(this, entry);
    }
  }

  @Override
  CatalogEntry lookUp(String table) throws SQLException {
    Optional<QualifiedName> folded =
        QualifiedName.parse(table, options.stockForm, name -> name.toLowerCase(Locale.ROOT));
    Optional<QualifiedName> exact =
        QualifiedName.parse(table, options.stockForm, UnaryOperator.identity());
    if (!folded.isPresent() || !exact.isPresent()) {
      return CatalogEntry.ofSql(table);
    }
    List<String[]> found =
        query(
            "SELECT c.oid, nspname, relname, current_database(), obj_description(c.oid, 'pg_class')"
                + " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                + " WHERE c.oid = coalesce(to_regclass(?), to_regclass(?))",
            folded.get().toSql(this::quote),
            exact.get().toSql(this::quote));
    if (found.isEmpty()) {
      throw LoadException.badJob(
          "The source has no table %s. %s", table, Spelling.suggest(table, listBaseTables()));
    }
    String[] relation = found.get(0);
    CatalogEntry entry =
        new CatalogEntry(
            quote(relation[1]) + "." + quote(relation[2]),
            String.join(".", relation[3], relation[1], relation[2]));
    entry.comment = relation[4];
    for (String[] column :
        query(
            "SELECT attname, col_description(attrelid, attnum), array_position(conkey,"
                + " attnum), (SELECT min(1) FROM pg_index WHERE indrelid = attrelid AND indkey[0] ="
                + " attnum) FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND"
                + " contype = 'p' WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped ORDER"
                + " BY 3",
            relation[0])) {
      entry.columnComments.put(column[0], column[1]);
      entry.literals.put(column[0], "quote_literal(%s)");
      if (column[3] != null) {
        entry.indexed.add(column[0]);
      }
      if (column[2] != null) {
        entry.primaryKey.add(column[0]);
      }
    }
    if (entry.primaryKey.isEmpty()) {
      // An index does not cover the rows of inheritance children.
      query(
              "SELECT indexrelid::regclass, attname, (attnotnull AND indpred IS NULL AND indisvalid"
                  + " AND (relkind = 'p' OR NOT relhassubclass))::int FROM pg_index JOIN pg_class c"
                  + " ON c.oid = indrelid CROSS JOIN generate_series(0, array_upper(indclass, 1))"
                  + " part LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[part]"
                  + " WHERE indrelid = ?::oid AND indisunique ORDER BY part",
              relation[0])
          .forEach(part -> entry.addUniqueKeyColumn(part[0], part[1], "1".equals(part[2])));
    }
    return entry;
  }

  @Override
  List<SourceColumn> describe(String select) throws SQLException {
    return columnsOf(select).stream().map(column -> column.column).collect(Collectors.toList());
  }

  /** In a transaction this also takes the lock that keeps the types as they are. */
  private List<PostgresColumn> columnsOf(String select) throws SQLException {
    List<PostgresColumn> columns = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery("SELECT * FROM (" + select + "\n) source LIMIT 0")) {
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        columns.add(PostgresColumn.of(result, i, this));
      }
    }
    return columns;
  }

  @Override
  int offsetAt(long epochSecond) throws SQLException {
    return Integer.parseInt(
        query("SELECT extract(timezone FROM to_timestamp(" + epochSecond + "))::int").get(0)[0]);
  }

  @Override
  WatermarkDialect getWatermarkDialect() {
    return new PostgresWatermarkDialect(this);
  }

  @Override
  String exportSnapshot() throws SQLException {
    return query("SELECT pg_export_snapshot()").get(0)[0];
  }

  @Override
  String compare(List<String> key, String operator, List<String> literals) {
    return "("
        + String.join(", ", key)
        + ") "
        + operator
        + " ("
        + String.join(", ", literals)
        + ")";
  }

  @Override
  void read(Select select, RowsTaker taker) throws SQLException {
    List<PostgresColumn> columns = columnsOf(select.sql);
    Consumer<SourceRow> rows =
        taker.of(columns.stream().map(each -> each.column.name()).collect(Collectors.toList()));
    StringJoiner aliases = new StringJoiner(", ");
    StringJoiner list = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      aliases.add("c" + i);
      list.add(String.format(columns.get(i).expression, "c" + i));
    }
    CopyOut copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut(
                String.format(
                    "COPY (SELECT %s FROM (%s\n) source (%s)) TO STDOUT (FORMAT binary)",
                    list, select.sql, aliases));
    PostgresRow row = new PostgresRow(columns, options);
    // The server sends one message for each row. An error after the last one is thrown here too.
    boolean first = true;
    for (byte[] message; (message = copy.readFromCopy()) != null; first = false) {
      if (row.moveTo(message, first)) {
        rows.accept(row);
      }
    }
  }
}
