package io.dataxhive.mysql.pipeline;

import io.dataxhive.api.LoadException;
import java.util.List;
import java.util.Optional;

/** Compares the columns that a table has with those that it needs. */
final class SchemaMismatch {
  private SchemaMismatch() {}

  /** The first difference in words. Each column is its name, a space and its type. */
  static Optional<String> firstDifference(List<String> found, List<String> needed) {
    for (int i = 0; i < Math.max(found.size(), needed.size()); i++) {
      String column = "column " + (i + 1);
      if (i >= found.size()) {
        return Optional.of("its " + column + " is missing, but the query needs " + needed.get(i));
      }
      if (i >= needed.size()) {
        return Optional.of("its " + column + " is " + found.get(i) + ", which the query lacks");
      }
      if (!found.get(i).equalsIgnoreCase(needed.get(i))) {
        return Optional.of(
            "its " + column + " is " + found.get(i) + ", but the query needs " + needed.get(i));
      }
    }
    return Optional.empty();
  }

  static LoadException error(String server, Object table, String difference) {
    return LoadException.conflict(
        "The %s table %s does not fit this pipeline: %s. Nothing was changed. Alter or drop the"
            + " table, or set \"table\" to another name.",
        server, table, difference);
  }
}
