package io.dataxhive.jdbc;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a table into ranges by walking along its key, so that skew does not matter. The server finds
 * and compares every bound, so the ranges meet exactly in any type and collation.
 */
final class KeyRanges {
  private static final long LEAST_ROWS = 20_000;

  private final CatalogEntry table;
  private final List<String> key;
  private final String filter;
  private final int parts;

  /** The literals at which the next range starts; null before the first. */
  private List<String> lower;

  private long walked;
  private boolean ended;

  /** With no key there is one range. No range holds much more than one in {@code parts} rows. */
  KeyRanges(CatalogEntry table, List<String> key, String filter, int parts) {
    this.table = table;
    this.key = key;
    this.filter = filter;
    this.parts = parts;
  }

  boolean hasNext() {
    return !ended;
  }

  /** The condition for the next range's rows, with the job's own filter. It may be empty. */
  String next(SourceDatabase database) throws SQLException {
    List<String> columns = key.stream().map(database::quote).collect(Collectors.toList());
    List<String> upper = key.isEmpty() ? null : findUpper(database, columns);
    String from = lower == null ? "" : database.compare(columns, ">=", lower);
    String to = upper == null ? "" : database.compare(columns, "<", upper);
    if (lower == null && upper != null && !table.primaryKey.containsAll(key)) {
      to += " OR " + columns.get(0) + " IS NULL";
    }
    lower = upper;
    ended = upper == null;
    return all(filter, from, to);
  }

  private List<String> findUpper(SourceDatabase database, List<String> columns)
      throws SQLException {
    long rows = Math.max(LEAST_ROWS, walked / parts);
    walked += rows;
    String after =
        lower == null ? columns.get(0) + " IS NOT NULL" : database.compare(columns, ">", lower);
    List<String[]> found =
        database.query(
            String.format(
                Locale.ROOT,
                "SELECT %s FROM (SELECT %2$s FROM %3$s%4$s ORDER BY %2$s LIMIT 1 OFFSET %5$d)"
                    + " bound",
                IntStream.range(0, key.size())
                    .mapToObj(i -> String.format(table.literals.get(key.get(i)), columns.get(i)))
                    .collect(Collectors.joining(", ")),
                String.join(", ", columns),
                table.sql,
                where(all(filter, after)),
                rows));
    // A value that has no literal, such as an invalid date, ends the splitting.
    return found.isEmpty() || Arrays.asList(found.get(0)).contains(null)
        ? null
        : Arrays.asList(found.get(0));
  }

  /** The line break ends a comment that the job's filter may close with. */
  static String all(String... conditions) {
    return Stream.of(conditions)
        .filter(condition -> !condition.isEmpty())
        .map(condition -> "(" + condition + "\n)")
        .collect(Collectors.joining(" AND "));
  }

  static String where(String condition) {
    return condition.isEmpty() ? "" : "\nWHERE " + condition;
  }
}
