package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.jdbc.MysqlProjection.Conversion;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mariadb.jdbc.client.Column;
import org.mariadb.jdbc.client.DataType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** MySQL or MariaDB, through the binary protocol of MariaDB's driver. */
final class MysqlDatabase extends SourceDatabase {
  private static final Logger LOG = LoggerFactory.getLogger(MysqlDatabase.class);
  private static final AtomicBoolean SAID_NO_TLS = new AtomicBoolean();
  private static final AtomicBoolean LOGGED_NO_READ_ONLY = new AtomicBoolean();
  private static final int ROWS_PER_FETCH = 64;

  /** What TEXT can hold, in the connection's character set. */
  private static final long LARGE_VALUE_BYTES = 4 * 65_535;

  /** ER_NOT_SUPPORTED_YET, with which TiDB rejects READ ONLY. */
  private static final int NOT_SUPPORTED_ERROR = 1235;

  static {
    MysqlPackets.registerVectorType();
  }

  MysqlDatabase(SourceOptions options, MysqlUrl url, Credentials credentials) {
    super(options, url.address, credentials, (address, login) -> open(url, login));
  }

  private static Connection open(MysqlUrl url, Properties login) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(url.properties);
    properties.putAll(login);
    properties.setProperty("useServerPrepStmts", "true");
    properties.setProperty("cachePrepStmts", "false");
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("sslMode", url.sslMode);
    Driver driver = new org.mariadb.jdbc.Driver();
    try {
      return driver.connect(url.address, properties);
    } catch (SQLException e) {
      if (!url.allowsPlaintext || !String.valueOf(e.getMessage()).contains("ssl not enabled")) {
        throw e;
      }
    }
    if (!SAID_NO_TLS.getAndSet(true)) {
      LOG.warn("The source offers no TLS, so the connection is not encrypted");
    }
    properties.setProperty("sslMode", "disable");
    return driver.connect(url.address, properties);
  }

  @Override
  void applyDefaults() throws SQLException {
    MysqlSettings.applyDefaults(this);
  }

  /**
   * Under SERIALIZABLE a read would lock its rows, and sql_select_limit would cut a table short.
   */
  @Override
  void enforceSettings() throws SQLException {
    query("SET NAMES utf8mb4");
    query(MysqlSettings.REMOVE_ROW_LIMIT);
    query("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    try {
      query("SET SESSION TRANSACTION READ ONLY");
    } catch (SQLException e) {
      if (e.getErrorCode() != NOT_SUPPORTED_ERROR) {
        throw e;
      }
      if (!LOGGED_NO_READ_ONLY.getAndSet(true)) {
        LOG.warn("The source does not support read-only sessions. Use a login that can only read");
      }
    }
  }

  @Override
  void completeEntry(CatalogEntry entry) throws SQLException {
    MysqlCatalog.addInvisibleColumns(this, entry);
  }

  @Override
  String quote(String name) {
    return SqlQuoting.name(name);
  }

  @Override
  List<String> listBaseTables() throws SQLException {
    if (query("SELECT DATABASE()").get(0)[0] == null) {
      throw LoadException.badJob(
          "The key \"tables\" needs a database in \"jdbcUrl\", as in jdbc:mysql://host:3306/shop.");
    }
    return query(
            "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND"
                + " TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED') ORDER BY DATA_LENGTH DESC, 1")
        .stream()
        .map(row -> row[0])
        .collect(Collectors.toList());
  }

  @Override
  CatalogEntry lookUp(String table) throws SQLException {
    QualifiedName name =
        QualifiedName.parse(table, options.stockForm, UnaryOperator.identity()).orElse(null);
    if (name == null) {
      return CatalogEntry.ofSql(table);
    }
    String schema = name.schema != null ? name.schema : query("SELECT DATABASE()").get(0)[0];
    CatalogEntry entry = new CatalogEntry(name.toSql(this::quote), schema + "." + name.table);
    // Field, Type, Collation, Null, Key, Default, Extra, Privileges, Comment
    for (String[] column : query("SHOW FULL COLUMNS FROM " + entry.sql)) {
      entry.columnComments.put(column[0], column[8]);
      literal(column[1]).ifPresent(sql -> entry.literals.put(column[0], sql));
    }
    // From the third: Key_name, Seq_in_index, Column_name; the eighth is Sub_part, a prefix.
    for (String[] part : query("SHOW KEYS FROM " + entry.sql)) {
      if (part[3].equals("1") && part[7] == null) {
        entry.indexed.add(part[4]);
      }
      // The second is Non_unique, and the tenth is Null.
      if (part[1].equals("0")) {
        entry.addUniqueKeyColumn(part[2], part[4], !"YES".equals(part[9]));
      }
      if (part[2].equals("PRIMARY")) {
        entry.primaryKey.add(part[4]);
        entry.literals.keySet().removeIf(column -> part[7] != null && column.equals(part[4]));
      }
    }
    query(
            "SELECT TABLE_COMMENT FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND"
                + " TABLE_NAME = ? AND TABLE_TYPE <> 'VIEW'",
            schema,
            name.table)
        .forEach(
            row -> {
              entry.isBaseTable = true;
              entry.comment = row[0];
            });
    return entry;
  }

  /**
   * Other types do not compare with a literal as they sort: an enum sorts by its position, and a
   * timestamp's literal is ambiguous when summer time ends.
   */
  private static Optional<String> literal(String type) {
    if (type.matches("(?s)((tiny|small|medium|big)?int|decimal)\\b.*")) {
      return Optional.of("CAST(%s AS CHAR)");
    }
    if (type.matches("(?s)(var)?(char|binary)\\b.*")) {
      return Optional.of("CONCAT('_', CHARSET(%1$s), ' x''', HEX(%1$s), '''')");
    }
    if (type.matches("(?s)date(time)?\\b.*")) {
      return Optional.of(
          "IF(DAY(%1$s) BETWEEN 1 AND DAY(LAST_DAY(%1$s)), CONCAT('''', %1$s, ''''), NULL)");
    }
    return type.equals("uuid") ? Optional.of("CONCAT('''', %s, '''')") : Optional.empty();
  }

  @Override
  List<SourceColumn> describe(String select) throws SQLException {
    return Stream.of(columnsOf(select)).map(MysqlTypes::column).collect(Collectors.toList());
  }

  private Column[] columnsOf(String select) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(select)) {
      return MysqlPackets.columns(statement.getMetaData());
    }
  }

  @Override
  int offsetAt(long epochSecond) throws SQLException {
    return MysqlCatalog.readZoneOffset(this, epochSecond);
  }

  @Override
  WatermarkDialect getWatermarkDialect() {
    return new MysqlWatermarkDialect(this);
  }

  @Override
  void read(Select select, RowsTaker taker) throws SQLException {
    // A base table's own columns need a conversion only for the job's zone.
    Column[] originalColumns =
        options.zone == null && select.plainFrom != null ? new Column[0] : columnsOf(select.sql);
    List<Conversion> conversions = new ArrayList<>();
    for (Column column : originalColumns) {
      conversions.add(isStoredBit(select, column) ? Conversion.NONE : getConversion(column));
    }
    String sql =
        MysqlProjection.rewrite(
            this,
            select,
            getLabels(originalColumns),
            conversions,
            Stream.of(originalColumns).anyMatch(column -> column.getColumnName().isEmpty()));
    boolean rawText = options.mandatoryEncoding != null;
    if (rawText) {
      query("SET character_set_results = NULL");
    }
    LargePacketStream.install(connection);
    // Not closed after a failure, as that would read the remaining rows; the connection is dropped.
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setFetchSize(1);
    ResultSet result = statement.executeQuery();
    Column[] columns = MysqlPackets.columns(result.getMetaData());
    if (Stream.of(columns).allMatch(MysqlDatabase::isSmall)) {
      result.setFetchSize(ROWS_PER_FETCH);
    }
    Consumer<SourceRow> rows = taker.of(getLabels(columns));
    MysqlPackets packets = new MysqlPackets(result);
    MysqlRow row = new MysqlRow(columns, originalColumns, conversions, options);
    while (result.next()) {
      rows.accept(row.of(packets.current()));
    }
    statement.close();
    if (rawText) {
      query("SET character_set_results = utf8mb4");
    }
  }

  private static boolean isSmall(Column column) {
    return column.getColumnLength() >= 0 && column.getColumnLength() <= LARGE_VALUE_BYTES;
  }

  private static List<String> getLabels(Column[] columns) {
    return Stream.of(columns).map(Column::getColumnAlias).collect(Collectors.toList());
  }

  /**
   * A base table's BIT needs no derived table around the query, which not every query allows. The
   * alias of a subquery can have a table's name, so a query with one is never trusted.
   */
  private boolean isStoredBit(Select select, Column column) throws SQLException {
    return column.getType() == DataType.BIT
        && !column.getColumnName().isEmpty()
        && select.sql.split("(?i)\\bselect\\b", -1).length == 2
        && !query(
                "SELECT 1 FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?"
                    + " AND TABLE_TYPE = 'BASE TABLE'",
                column.getSchema(),
                column.getTable())
            .isEmpty();
  }

  private Conversion getConversion(Column column) {
    if (column.getType() == DataType.BIT) {
      return MysqlProjection.getBitConversion(
          column.getColumnAlias(), column.getColumnName().isEmpty());
    }
    return options.zone != null && column.getType() == DataType.TIMESTAMP
        ? Conversion.EPOCH_MICROS
        : Conversion.NONE;
  }
}
