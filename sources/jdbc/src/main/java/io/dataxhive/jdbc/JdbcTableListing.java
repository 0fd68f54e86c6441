package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceTable;
import io.dataxhive.api.source.TableListing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The tables of a source, for a job with "tables". */
final class JdbcTableListing implements TableListing {

  private final TablePatterns patterns;
  private final SourceDatabase database;
  private final Function<String, SourceTable> tableFactory;
  private final Runnable releaseConnection;
  private final List<String> names;

  /** What precedes a table's name in its origin; null until it is needed. */
  private String originPrefix;

  JdbcTableListing(
      TablePatterns patterns,
      SourceDatabase database,
      Function<String, SourceTable> tableFactory,
      Runnable releaseConnection) {
    this.patterns = patterns;
    this.database = database;
    this.tableFactory = tableFactory;
    this.releaseConnection = releaseConnection;
    names = database.baseTables();
  }

  /** The last table is the smallest, and so the least likely to be locked by a long ALTER. */
  private String readPrefix() throws SQLException {
    SQLException failure = null;
    for (int i = names.size() - 1; i >= 0; i--) {
      try {
        String origin = database.lookUp(database.quote(names.get(i))).origin;
        return origin.substring(0, origin.length() - names.get(i).length());
      } catch (SQLException e) {
        // Only that table's load is to fail.
        failure = e;
      }
    }
    throw failure;
  }

  @Override
  public List<String> getNames() {
    return Collections.unmodifiableList(names);
  }

  @Override
  public Optional<String> findTableName(String origin) {
    if (names.isEmpty()) {
      return Optional.empty();
    }
    if (originPrefix == null) {
      originPrefix = database.fetch("read the source's name", unused -> readPrefix());
    }
    // A metastore in latin1 stores other characters as question marks.
    boolean isOfSource =
        origin.startsWith(originPrefix)
            || origin.startsWith(originPrefix.replaceAll("[^\\x00-\\xFF]", "?"));
    return isOfSource ? Optional.of(origin.substring(originPrefix.length())) : Optional.empty();
  }

  @Override
  public List<String> select(Collection<String> missingTables, boolean mayBeMissing) {
    return patterns.select(
        names,
        new ArrayList<>(missingTables),
        mayBeMissing,
        () ->
            database
                .fetch(
                    "list the source's views",
                    unused -> database.getWatermarkDialect().listRelations())
                .stream()
                .filter(relation -> relation.isInSearchPath)
                .map(relation -> relation.name)
                .collect(Collectors.toList()));
  }

  @Override
  public SourceTable getTable(String name) {
    return tableFactory.apply(database.quote(name));
  }

  @Override
  public void close() {
    releaseConnection.run();
  }
}
