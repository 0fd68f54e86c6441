package io.dataxhive.api.options;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds variables that DataX or a scheduler left unresolved in SQL. */
final class SqlVariables {
  /** DataX's {@code ${biz.date}}, and schedulers' expressions such as {@code ${yyyy-MM-dd}}. */
  private static final String BRACED = "\\$\\{[^{}'\"]+}";

  /** DolphinScheduler's {@code $[yyyyMMdd-1]}, but not the JSON path {@code $[0]}. */
  private static final String DATE_EXPRESSION = "\\$\\[[^]'\"]*(?:yyyy|MM|dd|HH)[^]'\"]*]";

  /** Airflow's {@code {{ ds }}}, but not PostgreSQL's literal of a nested array. */
  private static final String TEMPLATE =
      "\\{\\{\\s*(?:(?:\\w+_)?(?:ds|ts|date)(?:_nodash\\w*)?|data_interval_\\w+|macros|params|var"
          + "|dag_run)\\b(?!\\s*,)[^{}]*}}";

  private static final Pattern DELIMITED =
      Pattern.compile(String.join("|", BRACED, DATE_EXPRESSION, TEMPLATE));

  /**
   * DataX's {@code $bizdate}, but not the identifier {@code v$session} or PostgreSQL's quotes
   * {@code $$} and {@code $tag$}.
   */
  private static final Pattern UNDELIMITED =
      Pattern.compile("(?<=')\\$[A-Za-z_]\\w*|(?<![\\p{L}\\p{N}$])\\$[A-Za-z_]\\w*+(?!\\$)");

  /** In these, {@code $name} is a JSON path's variable or member, or part of an identifier. */
  private static final Pattern JSON_PATH_OR_IDENTIFIER =
      Pattern.compile("'(?:strict |lax )?\\$[.\\[ ][^']*'|`[^`]*`");

  private static final Pattern STRING_OR_ANSI_IDENTIFIER = Pattern.compile("('[^']*')|\"[^\"]*\"");

  private SqlVariables() {}

  /** {@code isAnsi} is whether double quotes enclose an identifier, and never text. */
  static Optional<String> findUnresolved(String sql, boolean isAnsi) {
    Matcher variable = DELIMITED.matcher(sql);
    if (variable.find()) {
      return Optional.of(variable.group());
    }
    String remainder = JSON_PATH_OR_IDENTIFIER.matcher(sql).replaceAll(" ");
    if (isAnsi) {
      remainder = STRING_OR_ANSI_IDENTIFIER.matcher(remainder).replaceAll("$1");
    }
    variable = UNDELIMITED.matcher(remainder);
    return variable.find() ? Optional.of(variable.group()) : Optional.empty();
  }
}
