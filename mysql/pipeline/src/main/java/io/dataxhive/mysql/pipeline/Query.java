package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;
import static java.util.stream.Collectors.joining;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.TextFile;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's query, and the statements that prepare its session. */
final class Query {
  private static final Pattern SESSION_STATEMENT =
      Pattern.compile("(?i)(set|use|add|create\\s+temporary\\s+(function|macro))\\s");
  private static final Pattern SELECTION = Pattern.compile("(?i)(select|from)\\b|\\(");
  private static final Pattern WITH = Pattern.compile("(?i)with\\b");
  private static final Pattern MORE_DEFINITIONS = Pattern.compile("(?i)\\s*(,|as\\b)");
  private static final Pattern LIMIT =
      Pattern.compile("(?i)\\blimit\\s+[\\w${}:]+(\\s*(,|offset)\\s*[\\w${}:]+)?$");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?i)set\\s+(?:hivevar:|hiveconf:)?([^\\s=]+)\\s*=");
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(?:hivevar:|hiveconf:)?([^}$\\s]+)}");

  final List<String> sessionStatements;

  /** The WITH clause, if any. Hive takes it only at the very start of a statement. */
  private final String withClause;

  private final String body;

  Query(String script) {
    List<String> statements = HiveScript.statements(script);
    if (statements.isEmpty()) {
      throw badJob("The query is empty. Give one SELECT statement.");
    }
    sessionStatements = statements.subList(0, statements.size() - 1);
    Set<String> variables = new HashSet<>(Arrays.asList("dt", "dt_nodash"));
    for (String statement : sessionStatements) {
      require(SESSION_STATEMENT, statement);
      Matcher assignment = ASSIGNMENT.matcher(statement);
      if (assignment.lookingAt() && !variables.add(assignment.group(1))) {
        refuseSettingTheDay(assignment.group(1));
      }
    }
    statements.forEach(statement -> checkText(statement, variables));
    String query = statements.get(statements.size() - 1);
    int start = startOfBody(HiveScript.maskQuoted(query));
    withClause = start == 0 ? "" : query.substring(0, start) + "\n";
    body = query.substring(start).trim();
    require(SELECTION, body);
  }

  private static void refuseSettingTheDay(String variable) {
    if (variable.matches("dt(_nodash)?")) {
      throw badJob(
          "The query sets %s, which each run fills in. Remove that SET statement.", variable);
    }
  }

  private static void require(Pattern start, String statement) {
    if (!start.matcher(statement).lookingAt()) {
      throw badJob(
          "The query has a statement that starts with \"%s\". Give one SELECT, with only SET, USE,"
              + " ADD or CREATE TEMPORARY FUNCTION before it.",
          statement.split("\\s", 2)[0]);
    }
  }

  private static void checkText(String statement, Set<String> variables) {
    if (TextFile.hasUndecodedBytes(statement)) {
      throw badJob("The query holds text that is not UTF-8. Save it as UTF-8.");
    }
    for (Matcher variable = VARIABLE.matcher(statement); variable.find(); ) {
      if (!variables.contains(variable.group(1))) {
        throw badJob(
            "The query uses the variable %s, which it does not SET. For the day, use ${dt} or"
                + " ${dt_nodash}. For a literal ${ inside quotes, write $\\{.",
            variable.group());
      }
    }
  }

  private static int startOfBody(String masked) {
    for (Matcher variable = VARIABLE.matcher(masked); variable.find(); ) {
      if (variable.group(1).equals("dt")) {
        throw badJob(
            "The query uses ${dt} without quotes, so Hive would read 2027-01-31 as a subtraction."
                + " Write '${dt}' in quotes.");
      }
    }
    boolean inDefinitions = WITH.matcher(masked).lookingAt();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < masked.length() && depth >= 0; i++) {
      if (masked.charAt(i) == '(') {
        depth++;
      } else if (masked.charAt(i) == ')' && --depth == 0 && inDefinitions) {
        start = i + 1;
        inDefinitions = MORE_DEFINITIONS.matcher(masked).region(start, masked.length()).lookingAt();
      }
    }
    if (depth != 0) {
      throw badJob(
          "The query has an unmatched \"%s\". Check its parentheses.", depth > 0 ? "(" : ")");
    }
    return start;
  }

  static String forDay(String statement, LocalDate day) {
    return statement
        .replaceAll("\\$\\{(hivevar:|hiveconf:)?dt}", day.toString())
        .replaceAll("\\$\\{(hivevar:|hiveconf:)?dt_nodash}", day.toString().replace("-", ""));
  }

  boolean usesDay() {
    String all = sessionStatements + withClause + body;
    return !forDay(all, LocalDate.now()).equals(all);
  }

  /** The query with LIMIT 0. It is not made a subquery, which would hide a duplicate column. */
  String withLimitZero() {
    Matcher limit = LIMIT.matcher(HiveScript.maskQuoted(body));
    return withClause + (limit.find() ? body.substring(0, limit.start()) : body) + "\nLIMIT 0";
  }

  /** The script that overwrites a day's partition. */
  String overwrite(TableName table, List<ResultColumn> columns) {
    return sessionStatements.stream().map(statement -> statement + ";\n").collect(joining())
        + withClause
        + OverwriteScript.clause(table)
        + "\nSELECT "
        + ResultColumn.names(columns)
        + " FROM (\n"
        + body
        + "\n) q;\n";
  }
}
