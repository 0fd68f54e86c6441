package io.dataxhive.jdbc;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name as a user types it: with or without a schema, and with or without quotes. */
final class QualifiedName {
  private static final String QUOTED = "`(?:[^`]|``)+`|\"(?:[^\"]|\"\")+\"";
  private static final Pattern STRICT = pattern("[\\p{L}\\p{N}_$]+");
  private static final Pattern LENIENT = pattern("[^.`\"][^.]*");

  /** Null if none was given. */
  final String schema;

  final String table;

  private QualifiedName(String schema, String table) {
    this.schema = schema;
    this.table = table;
  }

  private static Pattern pattern(String bare) {
    String part = "(" + QUOTED + "|" + bare + ")";
    return Pattern.compile("(?:" + part + "\\.)?" + part);
  }

  /**
   * Empty for text that is no name.
   *
   * @param mayBeSql whether a join or a subquery may stand there, as for DataX's own readers
   * @param fold what the server makes of a name that has no quotes
   */
  static Optional<QualifiedName> parse(String typed, boolean mayBeSql, UnaryOperator<String> fold) {
    Matcher name = (mayBeSql ? STRICT : LENIENT).matcher(typed);
    return name.matches()
        ? Optional.of(
            new QualifiedName(
                name.group(1) == null ? null : unquote(name.group(1), fold),
                unquote(name.group(2), fold)))
        : Optional.empty();
  }

  static String unquote(String part, UnaryOperator<String> fold) {
    if (!part.matches(QUOTED)) {
      return fold.apply(part);
    }
    String quote = part.substring(0, 1);
    return part.substring(1, part.length() - 1).replace(quote + quote, quote);
  }

  String toSql(UnaryOperator<String> quote) {
    return (schema == null ? "" : quote.apply(schema) + ".") + quote.apply(table);
  }
}
