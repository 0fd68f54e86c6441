package io.dataxhive.api.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a source table or query looks like. */
public final class SourceSchema {
  private final String origin;
  private final String comment;
  private final List<SourceColumn> columns;
  private final String zoneOffsets;
  private List<String> primaryKey = Collections.emptyList();
  private List<List<String>> uniqueKeys = Collections.emptyList();
  private Set<String> storedColumns = Collections.emptySet();
  private boolean isSharded;

  public SourceSchema(
      String origin, String comment, List<SourceColumn> columns, String zoneOffsets) {
    this.origin = origin;
    this.comment = comment == null ? "" : comment;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.zoneOffsets = zoneOffsets;
  }

  /** The table's full name at its server, or "a query". */
  public String origin() {
    return origin;
  }

  /** Empty if it has none. */
  public String comment() {
    return comment;
  }

  public List<SourceColumn> columns() {
    return columns;
  }

  public List<String> names() {
    return SourceColumn.names(columns);
  }

  /** The zone in which instants are shown, as "+08:00" or "+01:00/+02:00", if there are any. */
  public Optional<String> zoneOffsets() {
    return Optional.ofNullable(zoneOffsets);
  }

  /** The same, with what the catalog says about the table, whichever columns the job reads. */
  public SourceSchema ofTable(Collection<String> stored, List<String> key, boolean hasShards) {
    return ofTable(stored, key, Collections.emptyList(), hasShards);
  }

  /** The same for a table with {@link #getUniqueKeys unique keys}. */
  public SourceSchema ofTable(
      Collection<String> stored,
      List<String> key,
      List<List<String>> otherKeys,
      boolean hasShards) {
    SourceSchema completed = new SourceSchema(origin, comment, columns, zoneOffsets);
    completed.storedColumns = new HashSet<>(stored);
    completed.primaryKey = new ArrayList<>(key);
    completed.uniqueKeys = new ArrayList<>(otherKeys);
    completed.isSharded = hasShards;
    return completed;
  }

  /** Empty if none is known. */
  public List<String> primaryKey() {
    return Collections.unmodifiableList(primaryKey);
  }

  /** Unique keys whose columns are NOT NULL, the preferred one first. */
  public List<List<String>> getUniqueKeys() {
    return Collections.unmodifiableList(uniqueKeys);
  }

  /** All columns of the table. Empty for a query. */
  public Set<String> storedColumns() {
    return Collections.unmodifiableSet(storedColumns);
  }

  public boolean isSharded() {
    return isSharded;
  }
}
