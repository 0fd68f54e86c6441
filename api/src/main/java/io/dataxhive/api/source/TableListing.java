package io.dataxhive.api.source;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The tables of a source at one moment. It occupies a connection until it is closed. */
public interface TableListing extends AutoCloseable {
  /** Returns the names of all base tables, largest first. */
  List<String> getNames();

  /**
   * Returns the name of the table with this {@link SourceSchema#origin}, or empty if the origin is
   * in another database. The table need not exist any more.
   */
  Optional<String> findTableName(String origin);

  /**
   * Returns the names that the job's patterns select.
   *
   * @param missingTables tables that earlier runs loaded, and that the source no longer lists
   * @param mayBeMissing whether a pattern may match only such tables
   * @throws LoadException if a pattern matches no table
   */
  List<String> select(Collection<String> missingTables, boolean mayBeMissing);

  /** Returns one of {@link #getNames}. The result stays valid after {@link #close}. */
  SourceTable getTable(String name);

  @Override
  void close();
}
