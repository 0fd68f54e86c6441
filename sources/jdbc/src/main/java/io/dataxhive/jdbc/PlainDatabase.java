package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.DriverFolder;
import io.dataxhive.api.util.JdbcSession;
import java.net.MalformedURLException;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Any database, through a user's driver and plain JDBC. Each table is read by one query. */
class PlainDatabase extends SourceDatabase {
  /** One for each folder, as some drivers may be loaded only once. */
  private static final Map<String, List<Driver>> DRIVERS = new ConcurrentHashMap<>();

  private final String quote;

  /** Null unless the server is a PostgreSQL. */
  private PostgresSettings postgresSettings;

  PlainDatabase(SourceOptions options, String url, Credentials credentials) {
    super(options, url, credentials, opener(options.driverDir));
    quote = fetch("connect", unused -> connection.getMetaData().getIdentifierQuoteString().trim());
  }

  /** DriverManager would refuse a driver of another class loader. */
  private static JdbcSession.Opener opener(String folder) {
    List<Driver> drivers = DRIVERS.computeIfAbsent(folder, PlainDatabase::load);
    return (url, login) -> {
      for (Driver driver : drivers) {
        if (driver.acceptsURL(url)) {
          Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
          if (MysqlUrl.accepts(url)) {
            // These drivers would make a boolean of tinyint(1), and a date of year.
            login.setProperty("tinyInt1isBit", "false");
            login.setProperty("yearIsDateType", "false");
          } else if (url.startsWith(PostgresDatabase.SCHEME)) {
            PostgresSettings.disableNamedStatements(login);
          }
          return driver.connect(url, login);
        }
      }
      throw new SQLException("no driver in \"jdbcDriverDir\" (" + folder + ") takes this URL");
    };
  }

  private static List<Driver> load(String folder) {
    List<Driver> drivers = new ArrayList<>();
    try {
      ServiceLoader.load(Driver.class, DriverFolder.load(folder)).forEach(drivers::add);
    } catch (MalformedURLException | ServiceConfigurationError | LinkageError e) {
      throw LoadException.badJob(
          "The jars in \"jdbcDriverDir\" (%s) give no working driver: %s. Put one there that fits"
              + " this Java.",
          folder, e);
    }
    return drivers;
  }

  @Override
  boolean detectPooler() throws SQLException {
    if (!connection.getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
      return false;
    }
    postgresSettings = new PostgresSettings(this);
    return postgresSettings.isPooled;
  }

  @Override
  void applyDefaults() throws SQLException {
    if (postgresSettings != null) {
      postgresSettings.applyDefaults(this);
    }
  }

  @Override
  void enforceSettings() throws SQLException {
    connection.setReadOnly(true);
  }

  @Override
  String quote(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  @Override
  List<String> listBaseTables() throws SQLException {
    List<String> names = new ArrayList<>();
    String schema = connection.getSchema();
    try (ResultSet tables =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), schema, "%", new String[] {"TABLE"})) {
      while (tables.next()) {
        if (schema == null || schema.equals(tables.getString("TABLE_SCHEM"))) {
          names.add(tables.getString("TABLE_NAME"));
        }
      }
    }
    return names;
  }

  @Override
  CatalogEntry lookUp(String table) throws SQLException {
    DatabaseMetaData catalog = connection.getMetaData();
    boolean upper = catalog.storesUpperCaseIdentifiers();
    boolean lower = catalog.storesLowerCaseIdentifiers();
    QualifiedName name =
        QualifiedName.parse(
                table,
                options.stockForm || table.startsWith("["),
                part ->
                    upper
                        ? part.toUpperCase(Locale.ROOT)
                        : lower ? part.toLowerCase(Locale.ROOT) : part)
            .orElse(null);
    if (name == null) {
      return CatalogEntry.ofSql(table);
    }
    // MySQL's drivers treat a database as a catalog, and ignore the schema.
    boolean namesCatalog = name.schema != null && !catalog.supportsSchemasInDataManipulation();
    String database = namesCatalog ? name.schema : connection.getCatalog();
    String schema = name.schema != null && !namesCatalog ? name.schema : connection.getSchema();
    CatalogEntry entry =
        new CatalogEntry(
            name.toSql(this::quote),
            Stream.of(database, schema, name.table)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(".")));
    // The catalog takes names for patterns, so it may answer for other tables too.
    try (ResultSet tables = catalog.getTables(database, schema, name.table, null)) {
      while (tables.next()) {
        if (tables.getString("TABLE_NAME").equals(name.table)) {
          entry.isBaseTable = String.valueOf(tables.getString("TABLE_TYPE")).endsWith("TABLE");
          entry.comment = tables.getString("REMARKS");
        }
      }
    }
    Set<String> notNullColumns = new HashSet<>();
    try (ResultSet columns = catalog.getColumns(database, schema, name.table, "%")) {
      while (columns.next()) {
        if (columns.getString("TABLE_NAME").equals(name.table)) {
          String column = columns.getString("COLUMN_NAME");
          if (columns.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls) {
            notNullColumns.add(column);
          }
          entry.columnComments.put(column, columns.getString("REMARKS"));
        }
      }
    }
    try (ResultSet key = catalog.getPrimaryKeys(database, schema, name.table)) {
      Map<Integer, String> parts = new TreeMap<>();
      while (key.next()) {
        parts.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
      }
      entry.primaryKey.addAll(parts.values());
    }
    if (entry.primaryKey.isEmpty() && !notNullColumns.isEmpty()) {
      try (ResultSet parts = catalog.getIndexInfo(database, schema, name.table, true, true)) {
        while (parts.next()) {
          String index = parts.getString("INDEX_NAME");
          String column = parts.getString("COLUMN_NAME");
          // A row without an index name contains the table's statistics.
          if (index != null) {
            entry.addUniqueKeyColumn(
                index,
                column,
                notNullColumns.contains(column) && parts.getString("FILTER_CONDITION") == null);
          }
        }
      }
    }
    return entry;
  }

  @Override
  List<SourceColumn> describe(String select) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(select)) {
      ResultSetMetaData metadata = statement.getMetaData();
      return metadata == null
          ? new ArrayList<>()
          : new PlainRow(metadata, options, false).columns();
    }
  }

  @Override
  int offsetAt(long epochSecond) throws SQLException {
    throw new IllegalStateException("PlainRow refuses instants in a job that names no zone");
  }

  @Override
  WatermarkDialect getWatermarkDialect() throws SQLException {
    switch (connection.getMetaData().getDatabaseProductName()) {
      case "MySQL":
      case "MariaDB":
        return new MysqlWatermarkDialect(this);
      case "PostgreSQL":
        return new PostgresWatermarkDialect(this);
      default:
        return new GenericWatermarkDialect(this);
    }
  }

  @Override
  String zoneOffsets() {
    return supportsZoneOffsets() ? super.zoneOffsets() : "unknown";
  }

  /** Whether {@link #offsetAt} is implemented. */
  boolean supportsZoneOffsets() {
    return false;
  }

  @Override
  void read(Select select, RowsTaker taker) throws SQLException {
    readRows(select.sql, result -> new PlainRow(result.getMetaData(), options, false), taker);
  }

  /** Creates the row that decodes a result. */
  interface RowFactory {
    PlainRow createRow(ResultSet result) throws SQLException;
  }

  final void readRows(String sql, RowFactory factory, RowsTaker taker) throws SQLException {
    // Not closed after a failure, as that may read the remaining rows; the connection is dropped.
    Statement statement = connection.createStatement();
    // MySQL's own driver streams only with this size, and else holds the whole table in memory.
    boolean isConnectorJ = connection.getMetaData().getDriverName().startsWith("MySQL Connector");
    statement.setFetchSize(isConnectorJ ? Integer.MIN_VALUE : options.fetchSize);
    ResultSet result = statement.executeQuery(sql);
    PlainRow row = factory.createRow(result);
    Consumer<SourceRow> rows = taker.of(SourceColumn.names(row.columns()));
    while (result.next()) {
      rows.accept(row.of(result));
    }
    statement.close();
  }
}
