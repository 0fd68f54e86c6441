package io.dataxhive.jdbc;

import java.util.Set;
import java.util.TreeSet;

/** The catalog facts that reveal changes which leave a row's incremental column as it is. */
final class SourceDefinition {

  /** Changes when a column is redefined, or when the table is rewritten or recreated. */
  final StringBuilder fingerprint = new StringBuilder();

  /** The columns that a foreign key's CASCADE, SET NULL or SET DEFAULT action can update. */
  final Set<String> cascadingColumns = new TreeSet<>();

  /** The query of a view; null for a table. */
  String viewQuery;

  /** False if the login or the driver cannot read the definition. */
  boolean isReadable = true;

  /** Equal for equal definitions. */
  @Override
  public String toString() {
    return fingerprint + "\n" + cascadingColumns;
  }

  static SourceDefinition unreadable() {
    SourceDefinition definition = new SourceDefinition();
    definition.isReadable = false;
    return definition;
  }
}
