package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.JdbcSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Sets a pipeline up. Everything is checked before anything is created, and the folder appears
 * last, in one rename, so that running the command again after any failure completes the setup.
 */
final class PipelineSetup {
  private final PipelineSettings settings;
  private final Query query;
  private final PrintWriter out;

  PipelineSetup(PipelineSettings settings, Query query, PrintWriter out) {
    this.settings = settings;
    this.query = query;
    this.out = out;
  }

  void run(boolean dryRun) {
    requireFolderCanBeCreated();
    try (JdbcSession hive =
            Sessions.hive(
                settings.hiveUrl,
                settings.hiveLogin,
                "Check the keys hiveurl, hiveuser and hivepasswd.");
        JdbcSession mysql =
            Sessions.mysql(
                settings.mysqlUrl,
                settings.mysqlLogin,
                "Check the "
                    + settings.mysqlKeys
                    + " keys. Put a password in quotes if it has a"
                    + " space before a #, or at either end.")) {
      HiveTarget hiveTable = new HiveTarget(hive, settings.table);
      LocalDate day = LocalDate.now().minusDays(1);
      List<ResultColumn> columns =
          hiveTable.columnsOf(
              query.sessionStatements.stream().map(sql -> Query.forDay(sql, day)).collect(toList()),
              Query.forDay(query.withLimitZero(), day));
      hiveTable.requireCompiles(new OverwriteScript(query.overwrite(settings.table, columns), day));
      List<String> inHive = hiveTable.createStatements(columns, settings.owner, settings.lifecycle);
      List<String> inMysql = new MysqlTarget(settings.table, columns).createStatements(mysql);
      Map<String, String> files = files(columns);

      // MySQL goes first, because only it may still refuse the table as too wide.
      create("MySQL", mysql, inMysql, dryRun);
      create("Hive", hive, inHive, dryRun);
      if (dryRun) {
        files.forEach(
            (name, text) -> out.println("-- " + settings.folder.resolve(name) + "\n" + text));
      } else {
        write(files);
      }
    }
    report(dryRun);
  }

  private void requireFolderCanBeCreated() {
    if (Files.exists(settings.folder, LinkOption.NOFOLLOW_LINKS)) {
      throw LoadException.conflict(
          "The folder %s exists already. Nothing was changed. Remove it to set the pipeline up"
              + " again, or set \"table\" to another name.",
          settings.folder);
    }
    Path nearest = settings.folder;
    while (!Files.exists(nearest)) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
      throw badJob(
          "The user %s cannot create the pipeline's folder in %s. Nothing was changed. Check"
              + " \"airflowpath\", and that this is a folder in which the user may write.",
          System.getProperty("user.name"), nearest);
    }
  }

  /** The DAG comes last, because Airflow would find it even in the hidden folder. */
  private Map<String, String> files(List<ResultColumn> columns) {
    String name = settings.table.table();
    Map<String, String> files = new LinkedHashMap<>();
    files.put(name + ".hql", query.overwrite(settings.table, columns));
    files.put(name + ".json", DataxJob.write(settings, columns));
    files.put(
        AirflowDag.fileName(name),
        AirflowDag.write(settings, HiveToMysql.jar().resolveSibling("hive-to-mysql")));
    return files;
  }

  private void create(String server, JdbcSession session, List<String> statements, boolean dryRun) {
    out.println("-- " + server + (statements.isEmpty() ? ": nothing is missing\n" : ""));
    for (String sql : statements) {
      out.println(sql + ";\n");
      if (!dryRun) {
        session.run(
            "run the statement above in "
                + server
                + " (once the cause is fixed, run this command again to finish)",
            sql);
      }
    }
  }

  private void write(Map<String, String> files) {
    Path partial = settings.folder.resolveSibling("." + settings.table.table() + ".partial");
    try {
      Files.createDirectories(partial);
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.write(partial.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
      }
      Files.move(partial, settings.folder);
    } catch (IOException e) {
      throw badJob(
          "Could not write %s: %s. The tables have been created. Fix the cause, and run this"
              + " command again to finish.",
          settings.folder, e);
    }
    files.keySet().forEach(name -> out.println("Wrote " + settings.folder.resolve(name)));
  }

  private void report(boolean dryRun) {
    if (!query.usesDay()) {
      out.println(
          "Note: the query has no ${dt}, so the same query runs every day. Airflow's {{ }}"
              + " templates are not filled in.");
    }
    if (dryRun) {
      out.println("This was a dry run: nothing was created.");
      return;
    }
    out.printf(
        "In Airflow, add the connection \"%s\" with MySQL's login and password%s. Then unpause the"
            + " DAG %s.%n",
        settings.mysqlConnection,
        settings.hiveConnection.map(id -> ", and \"" + id + "\" with Hive's").orElse(""),
        settings.table);
  }
}
