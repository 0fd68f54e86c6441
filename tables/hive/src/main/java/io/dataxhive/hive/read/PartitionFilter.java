package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.PartitionName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the key "partitionFilter". The metastore's own filters would take the default partition for
 * a value, and differ by release and by database.
 */
final class PartitionFilter {
  private static final int MOST_LEVELS = 100;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*('(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*`"
              + "|[<>!=]=|<>|[<>=(),]|[\\p{L}\\w.:/+-]+)");

  /** In this order, AND is the lesser of two and OR the greater. */
  private enum Truth {
    FALSE,
    NULL,
    TRUE;

    static Truth of(boolean holds) {
      return holds ? TRUE : FALSE;
    }

    Truth not() {
      return this == NULL ? NULL : of(this == FALSE);
    }
  }

  private interface Condition extends Function<PartitionName, Truth> {}

  private final Function<String, PartitionValues> columns;
  private final String text;
  private final Deque<String> tokens = new ArrayDeque<>();
  private int depth;

  private PartitionFilter(Function<String, PartitionValues> columns, String text) {
    this.columns = columns;
    this.text = text;
    Matcher token = TOKEN.matcher(text);
    for (int end = 0; end < text.length(); end = token.end()) {
      if (!token.find()) {
        throw malformed(text.substring(end).trim());
      }
      tokens.add(token.group(1));
    }
  }

  static Predicate<PartitionName> parse(Function<String, PartitionValues> columns, String text) {
    PartitionFilter parser = new PartitionFilter(columns, text);
    parser.accept("where");
    Condition condition = parser.disjunction();
    if (!parser.tokens.isEmpty()) {
      throw parser.malformed(parser.tokens.peek());
    }
    return partition -> condition.apply(partition) == Truth.TRUE;
  }

  private Condition disjunction() {
    return any(list("or", () -> all(list("and", this::negation))));
  }

  private List<Condition> list(String separator, Supplier<Condition> item) {
    List<Condition> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(separator));
    return items;
  }

  private static Condition any(List<Condition> conditions) {
    return partition ->
        conditions.stream().map(each -> each.apply(partition)).max(Truth::compareTo).get();
  }

  private static Condition all(List<Condition> conditions) {
    return partition ->
        conditions.stream().map(each -> each.apply(partition)).min(Truth::compareTo).get();
  }

  private static Condition not(boolean negates, Condition condition) {
    return negates ? partition -> condition.apply(partition).not() : condition;
  }

  private Condition negation() {
    if (++depth > MOST_LEVELS) {
      throw LoadException.badJob(
          "The key \"partitionFilter\" is nested more than %d levels deep. Simplify it.",
          MOST_LEVELS);
    }
    Condition condition;
    if (accept("not")) {
      condition = not(true, negation());
    } else if (accept("(")) {
      condition = disjunction();
      expect(")");
    } else {
      String column = take();
      if (isQuoted(column) || "(".equals(tokens.peek())) {
        throw malformed(column);
      }
      condition = test(columns.apply(TableName.normalize(column)));
    }
    depth--;
    return condition;
  }

  private Condition test(PartitionValues column) {
    if (accept("is")) {
      boolean negates = accept("not");
      expect("null");
      return not(negates, partition -> Truth.of(column.textOf(partition) == null));
    }
    boolean negates = accept("not");
    if (accept("in")) {
      expect("(");
      List<Condition> choices = list(",", () -> comparison(column, "="));
      expect(")");
      return not(negates, any(choices));
    }
    if (accept("between")) {
      Condition from = comparison(column, ">=");
      expect("and");
      return not(negates, all(Arrays.asList(from, comparison(column, "<="))));
    }
    if (accept("like")) {
      return not(negates, like(column, unquote(literal())));
    }
    String operator = take();
    if (negates || !operator.matches("[<>=]=?|!=|<>")) {
      throw malformed(operator);
    }
    return comparison(column, operator.replace("!=", "<>"));
  }

  private Condition comparison(PartitionValues column, String operator) {
    String literal = literal();
    Function<PartitionName, Integer> sign =
        column.comparing(unquote(literal), PartitionValues.number(literal) != null);
    return partition -> {
      Integer found = sign.apply(partition);
      return found == null
          ? Truth.NULL
          : Truth.of(operator.contains(found < 0 ? "<" : found > 0 ? ">" : "="));
    };
  }

  private static Condition like(PartitionValues column, String pattern) {
    StringBuilder regex = new StringBuilder();
    for (Matcher part = Pattern.compile("(?s)%+|\\\\?.").matcher(pattern); part.find(); ) {
      String next = part.group();
      regex.append(
          next.startsWith("%")
              ? ".*"
              : next.equals("_") ? "." : Pattern.quote(next.replaceFirst("^\\\\(?=[%_])", "")));
    }
    Pattern compiled = Pattern.compile(regex.toString(), Pattern.DOTALL);
    return partition -> {
      String value = column.textOf(partition);
      return value == null ? Truth.NULL : Truth.of(compiled.matcher(value).matches());
    };
  }

  /** A bare word would be a column in Hive, but a bare date can only be meant as one. */
  private String literal() {
    if (accept("date") || accept("timestamp")) {
      return literal();
    }
    String token = take();
    if (!isQuoted(token) && !token.matches("(?i)true|false|[+-]?\\.?\\d.*")) {
      throw malformed(token);
    }
    return token;
  }

  private static boolean isQuoted(String token) {
    return token.startsWith("'") || token.startsWith("\"");
  }

  /** As in Hive, \% and \_ keep their backslash, for LIKE. */
  private static String unquote(String token) {
    return isQuoted(token)
        ? token
            .substring(1, token.length() - 1)
            .replaceAll(token.startsWith("'") ? "\\\\([^%_])|'(')" : "\\\\([^%_])()", "$1$2")
        : token;
  }

  private boolean accept(String word) {
    return word.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw malformed(tokens.peek());
    }
  }

  private String take() {
    if (tokens.isEmpty()) {
      throw malformed(null);
    }
    return tokens.poll();
  }

  private LoadException malformed(String at) {
    return LoadException.badJob(
        "The key \"partitionFilter\" (%s) cannot be read at %s. Compare partition columns with"
            + " plain values, as in dt >= '2027-01-01' and hr in (1, 2).",
        text, at == null ? "its end" : at);
  }
}
