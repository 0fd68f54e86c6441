package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;

import com.fasterxml.jackson.databind.JsonNode;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.JdbcSession;
import io.dataxhive.api.util.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The two steps of a pipeline's day, which its DAG calls. */
@Command(
    name = "run",
    description = {
      "Runs one step of a pipeline for one day, as its DAG does.",
      "Reads the logins from standard input:",
      "{\"hive\": {\"user\": \"...\", \"password\": \"...\"}, \"mysql\": {...}}"
    })
final class DailyRun implements Callable<Integer> {
  private static final String ADVICE = "Check the Airflow connection, and the DataX job's jdbcUrl.";

  /** In the order in which they run. */
  enum Step {
    OVERWRITE,
    SYNC
  }

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "STEP", description = "overwrite (Hive) or sync (MySQL).")
  private Step step;

  @Parameters(index = "1", paramLabel = "FOLDER", description = "The pipeline's folder.")
  private Path folder;

  @Parameters(index = "2", paramLabel = "DAY", description = "Such as 2027-01-31.")
  private LocalDate day;

  @Override
  public Integer call() throws IOException, InterruptedException {
    JsonNode logins = Json.parse(TextFile.read(System.in), "Standard input");
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    OverwriteScript script =
        new OverwriteScript(TextFile.read(folder.resolve(name + ".hql"), "script"), day);
    DataxJob job = new DataxJob(folder.resolve(name + ".json"));
    Credentials hiveLogin = login(logins, "hive");
    try (JdbcSession hive = Sessions.hive(job.hiveUrl(), hiveLogin, ADVICE)) {
      HiveTarget table = new HiveTarget(hive, script.table);
      if (step == Step.OVERWRITE) {
        // If a source's type has grown since, Hive would cut its values to fit.
        table.requireSchema(table.columnsOf(script.sessionStatements, script.withLimitZero));
        hive.run("overwrite the partition", script.insert);
      } else if (!table.hasPartition(day)) {
        throw badJob(
            "%s has no partition for %s, so MySQL was not changed. Run the overwrite step first.",
            script.table, day);
      }
    }
    if (step == Step.SYNC) {
      String dataxHome =
          AirflowDag.dataxHome(folder.resolve(AirflowDag.fileName(name)))
              .orElse(System.getenv("DATAX_HOME"));
      sync(new DataxProcess(dataxHome), job, script.table, hiveLogin, login(logins, "mysql"));
    }
    spec.commandLine()
        .getOut()
        .printf(
            "%s now has the rows of %s for %s.%n",
            step == Step.SYNC ? "MySQL" : "Hive", script.table, day);
    return 0;
  }

  private static Credentials login(JsonNode logins, String server) {
    String user = logins.path(server).path("user").asText("");
    String password = logins.path(server).path("password").asText("");
    if (user.isEmpty() || password.isEmpty() && server.equals("mysql")) {
      throw badJob(
          "The login for %s has no %s. Set it in the Airflow connection, or, in a run by hand, in"
              + " the JSON on standard input.",
          server, user.isEmpty() ? "user" : "password");
    }
    return new Credentials(user, password);
  }

  private void sync(
      DataxProcess datax, DataxJob job, TableName table, Credentials hive, Credentials mysql)
      throws IOException, InterruptedException {
    // This fails at once on a wrong password, which DataX would retry for minutes.
    Sessions.mysql(job.mysqlUrl(), mysql, ADVICE).close();
    String run = UUID.randomUUID().toString();
    int status = datax.run(job.filled(day, run, hive, mysql));
    if (status != 0) {
      Cleanup.attempt(
          "discard the staged rows",
          () -> {
            try (JdbcSession session = Sessions.mysql(job.mysqlUrl(), mysql, ADVICE)) {
              session.run("discard the staged rows", MysqlTarget.discard(table, run));
            }
          });
      throw badJob(
          "DataX failed with status %d; its log above has the cause. MySQL never holds part of a"
              + " day, so it is safe to run this step again.",
          status);
    }
  }
}
