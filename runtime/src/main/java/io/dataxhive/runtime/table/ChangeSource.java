package io.dataxhive.runtime.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** What a source knows about the rows that change a table by key. Names are the target's. */
public final class ChangeSource {
  /** For the records of another project's reader. */
  public static final ChangeSource UNKNOWN =
      new ChangeSource(
          Collections.emptyList(),
          Collections.emptyList(),
          Collections.emptyList(),
          false,
          column -> false);

  private final List<String> names;
  private final List<String> primaryKey;
  private final List<List<String>> uniqueKeys;
  private final boolean isSharded;
  private final Predicate<String> lacks;
  private boolean enforcesKeys;

  /**
   * @param names those of a row's values if they are matched by name, and otherwise none
   * @param primaryKey empty if there is none, or if the rows lack part of it
   * @param uniqueKeys other NOT NULL keys that the rows contain, the preferred one first
   * @param lacks whether the source has no such column, as opposed to not selecting it
   */
  public ChangeSource(
      List<String> names,
      List<String> primaryKey,
      List<List<String>> uniqueKeys,
      boolean isSharded,
      Predicate<String> lacks) {
    this.names = Collections.unmodifiableList(new ArrayList<>(names));
    this.primaryKey = Collections.unmodifiableList(new ArrayList<>(primaryKey));
    this.uniqueKeys = Collections.unmodifiableList(new ArrayList<>(uniqueKeys));
    this.isSharded = isSharded;
    this.lacks = lacks;
  }

  /** For a source that enforces its keys, and whose values reach the target unchanged. */
  public ChangeSource withEnforcedKeys() {
    ChangeSource copy = new ChangeSource(names, primaryKey, uniqueKeys, isSharded, lacks);
    copy.enforcesKeys = true;
    return copy;
  }

  /** Whether no two rows of the source have equal values in these columns. */
  public boolean isUnique(List<String> columns) {
    return enforcesKeys
        && !isSharded
        && (hasPrimaryKey() && columns.containsAll(primaryKey)
            || uniqueKeys.stream().anyMatch(columns::containsAll));
  }

  public List<String> getNames() {
    return names;
  }

  public List<String> getPrimaryKey() {
    return primaryKey;
  }

  public List<List<String>> getUniqueKeys() {
    return uniqueKeys;
  }

  public boolean isSharded() {
    return isSharded;
  }

  public boolean hasPrimaryKey() {
    return !primaryKey.isEmpty();
  }

  public boolean lacks(String column) {
    return lacks.test(column);
  }
}
