package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One table or query on one server. The shards of a job are read into one table. */
public final class Shard {
  private static final Pattern RANGE = Pattern.compile("(.*\\w)\\[(\\d{1,9})-(\\d{1,9})](.*)");

  /** A comma that is followed by balanced quotes, and so is not part of a quoted name. */
  private static final Pattern LIST_SEPARATOR =
      Pattern.compile(",(?=(?:[^\"`]++|\"[^\"]*+\"|`[^`]*+`)*+$)");

  private static final int MOST_TABLES = 100_000;

  final SourceEndpoint endpoint;

  /** As the job names it; null for a query. */
  final String table;

  final String query;

  private Shard(SourceEndpoint endpoint, String table, String query) {
    this.endpoint = endpoint;
    this.table = table;
    this.query = query;
  }

  static Shard ofTable(SourceEndpoint endpoint, String table) {
    return new Shard(endpoint, table, null);
  }

  static Shard ofQuery(SourceEndpoint endpoint, String query) {
    return new Shard(endpoint, null, query.replaceFirst("[;\\s]+$", ""));
  }

  /** Expands a list such as "a, t_[00-15]" as DataX's own readers do. */
  static List<String> expand(String tables) {
    List<String> names = new ArrayList<>();
    // A subquery may hold commas of its own.
    for (String item :
        tables.contains("(") ? new String[] {tables} : LIST_SEPARATOR.split(tables)) {
      Matcher range = RANGE.matcher(item.trim());
      if (range.matches()) {
        addRange(range, names);
      } else {
        names.add(item.trim());
      }
    }
    return names;
  }

  private static void addRange(Matcher range, List<String> names) {
    int one = Integer.parseInt(range.group(2));
    int other = Integer.parseInt(range.group(3));
    if (Math.abs(one - other) >= MOST_TABLES) {
      throw LoadException.badJob(
          "The range %s names more than %d tables. Split the job.", range.group(), MOST_TABLES);
    }
    String first = range.group(one <= other ? 2 : 3);
    String format = first.startsWith("0") ? "%s%0" + first.length() + "d%s" : "%s%d%s";
    for (int number = Math.min(one, other); number <= Math.max(one, other); number++) {
      names.add(String.format(Locale.ROOT, format, range.group(1), number, range.group(4)));
    }
  }

  /** It leaves a query's text out, as that may hold secrets. */
  @Override
  public String toString() {
    return table == null ? "\"querySql\"" : "the source table " + table;
  }
}
