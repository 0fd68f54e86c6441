package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.Credentials;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** MySQL, MariaDB or a server that implements their protocol, through a user's driver. */
final class PlainMysqlDatabase extends PlainDatabase {
  private boolean supportsSettings;

  PlainMysqlDatabase(SourceOptions options, String url, Credentials credentials) {
    super(options, url, credentials);
  }

  /** A proxy or a fork may reject these statements. */
  @Override
  void applyDefaults() throws SQLException {
    super.applyDefaults();
    supportsSettings =
        Cleanup.attempt("set the source's timeouts", () -> MysqlSettings.applyDefaults(this));
  }

  @Override
  void completeEntry(CatalogEntry entry) throws SQLException {
    MysqlCatalog.addInvisibleColumns(this, entry);
  }

  @Override
  int offsetAt(long epochSecond) throws SQLException {
    return MysqlCatalog.readZoneOffset(this, epochSecond);
  }

  @Override
  boolean supportsZoneOffsets() {
    return true;
  }

  @Override
  List<SourceColumn> describe(String select) throws SQLException {
    PlainRow row = prepareRow(select);
    return row == null ? new ArrayList<>() : row.columns();
  }

  @Override
  void read(Select select, RowsTaker taker) throws SQLException {
    PlainRow row = prepareRow(select.sql);
    if (row == null) {
      super.read(select, taker);
      return;
    }
    List<String> labels = SourceColumn.names(row.columns());
    String sql = MysqlProjection.rewrite(this, select, labels, row.conversions, row.hasExpressions);
    readRows(sql, result -> row, taker);
  }

  /** Returns null if the driver cannot describe {@code select} before it runs. */
  private PlainRow prepareRow(String select) throws SQLException {
    PlainRow row;
    try (PreparedStatement statement = connection.prepareStatement(select)) {
      ResultSetMetaData metadata = statement.getMetaData();
      row = metadata == null ? null : new PlainRow(metadata, options, true);
    }
    if (supportsSettings) {
      // Connector/J describes a query under a row limit, and then restores the server's default.
      query(MysqlSettings.REMOVE_ROW_LIMIT);
    }
    return row;
  }
}
