package io.dataxhive.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For any other database, through JDBC's metadata and escape syntax. */
final class GenericWatermarkDialect extends WatermarkDialect {

  private static final List<Integer> UPDATING_RULES =
      Arrays.asList(DatabaseMetaData.importedKeySetNull, DatabaseMetaData.importedKeySetDefault);

  private final Connection connection;

  GenericWatermarkDialect(SourceDatabase database) {
    super(database);
    connection = database.connection;
  }

  @Override
  String readServerId() throws SQLException {
    return String.valueOf(connection.getMetaData().getURL());
  }

  @Override
  String getCurrentTimestampSql() {
    return "CURRENT_TIMESTAMP";
  }

  /** The drivers format times so themselves. */
  @Override
  String formatLocalTime(String expression) {
    return expression;
  }

  @Override
  String quoteLocalTime(String formatted) {
    return "{ts '" + formatted + "'}";
  }

  @Override
  boolean supportsEpochSeconds() {
    return false;
  }

  @Override
  String formatEpochSecond(String expression) {
    throw new UnsupportedOperationException();
  }

  @Override
  String getLowerBound(long watermark, long lookbackSeconds) {
    throw new UnsupportedOperationException();
  }

  @Override
  String getRepeatedTimeCondition(String column, int shiftSeconds, boolean isStored) {
    throw new UnsupportedOperationException();
  }

  @Override
  List<Relation> listRelations() throws SQLException {
    List<Relation> relations = new ArrayList<>();
    String currentSchema = connection.getSchema();
    try (ResultSet tables =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), null, "%", new String[] {"TABLE", "VIEW"})) {
      while (tables.next()) {
        String schema = tables.getString("TABLE_SCHEM");
        relations.add(
            new Relation(
                schema,
                tables.getString("TABLE_NAME"),
                schema == null || schema.equals(currentSchema)));
      }
    }
    return relations;
  }

  /** JDBC cannot read the query of a view. */
  @Override
  SourceDefinition readDefinition(String schema, String name) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String catalog = connection.getCatalog();
    String schemaName = schema != null ? schema : connection.getSchema();
    SourceDefinition definition = new SourceDefinition();
    // The metadata takes names for patterns, so it may answer for other tables too.
    try (ResultSet views = metadata.getTables(catalog, schemaName, name, new String[] {"VIEW"})) {
      while (views.next()) {
        definition.isReadable &= !views.getString("TABLE_NAME").equals(name);
      }
    }
    try (ResultSet columns = metadata.getColumns(catalog, schemaName, name, "%")) {
      while (columns.next()) {
        if (columns.getString("TABLE_NAME").equals(name)) {
          for (String label : Arrays.asList("COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE")) {
            definition.fingerprint.append(columns.getString(label)).append(' ');
          }
          definition.fingerprint.append(columns.getString("DECIMAL_DIGITS")).append('\n');
        }
      }
    }
    try (ResultSet keys = metadata.getImportedKeys(catalog, schemaName, name)) {
      while (keys.next()) {
        String column = keys.getString("FKCOLUMN_NAME");
        int updateRule = keys.getInt("UPDATE_RULE");
        // Oracle reports NULL, which reads as the value of importedKeyCascade.
        boolean cascades = !keys.wasNull() && updateRule == DatabaseMetaData.importedKeyCascade;
        if (cascades
            || UPDATING_RULES.contains(updateRule)
            || UPDATING_RULES.contains(keys.getInt("DELETE_RULE"))) {
          definition.cascadingColumns.add(column);
        }
      }
    }
    return definition;
  }
}
