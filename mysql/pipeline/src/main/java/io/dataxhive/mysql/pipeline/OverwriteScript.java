package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.SqlQuoting;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pipeline's script for one day, read back from its file, which its owner may have edited. */
final class OverwriteScript {
  private static final Pattern CLAUSE =
      Pattern.compile("(?m)^INSERT OVERWRITE TABLE (\\w+)\\.(\\w+) PARTITION \\(dt=_+\\)");

  final List<String> sessionStatements;
  final String insert;
  final TableName table;

  /** The statement without its INSERT clause, which Hive compiles but does not run. */
  final String withLimitZero;

  OverwriteScript(String script, LocalDate day) {
    List<String> statements = HiveScript.statements(Query.forDay(script, day));
    insert = statements.isEmpty() ? "" : statements.remove(statements.size() - 1);
    sessionStatements = statements;
    Matcher clause = CLAUSE.matcher(HiveScript.maskQuoted(insert));
    if (!clause.find()) {
      throw badJob(
          "The last statement in the .hql file does not name the table to overwrite. It needs a"
              + " line of this form: %s",
          clause(new TableName("db", "name")));
    }
    table =
        new TableName(
            TableName.normalize(insert.substring(clause.start(1), clause.end(1))),
            TableName.normalize(insert.substring(clause.start(2), clause.end(2))));
    withLimitZero =
        insert.substring(0, clause.start()) + insert.substring(clause.end()) + " LIMIT 0";
  }

  static String clause(TableName table) {
    return "INSERT OVERWRITE TABLE " + SqlQuoting.table(table) + " PARTITION (dt='${dt}')";
  }
}
