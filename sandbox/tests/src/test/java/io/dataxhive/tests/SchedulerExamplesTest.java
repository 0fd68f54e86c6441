package io.dataxhive.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.Prerequisite;
import io.dataxhive.sandbox.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.orc.OrcProto.Stream.Kind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The examples for schedulers, on a job that succeeds, fails transiently, or is invalid. */
class SchedulerExamplesTest extends WithSources {
  /** Runs the DAG once for each job file, and prints its result and its number of tries. */
  private static final String AIRFLOW_SCRIPT =
      """
      import datetime, os, runpy, sys
      from airflow.utils import db

      db.initdb()
      for job_file in sys.argv[2:]:
          os.environ["DATAX_HIVE_JOB"] = job_file
          dag = runpy.run_path(sys.argv[1])["mirror_dag"]
          dag.tasks[0].retry_delay = datetime.timedelta(0)
          dag.tasks[0].retries = 1
          task = dag.test().get_task_instances()[0]
          print("RESULT", task.state, task.try_number, task.xcom_pull("run_job"))
      """;

  private String table;
  private Path validJob;
  private Path unreachableJob;
  private Path invalidJob;

  @BeforeEach
  void writeJobs() throws Exception {
    SourceDb shop =
        source(SourceServer.POSTGRES, "CREATE TABLE t (id int)", "INSERT INTO t VALUES (1), (2)");
    table = Kind.ORC.create("(id int)");
    Job job = hivewriter(table, "overwrite").reader("jdbcreader", shop.reader("table", "t"));
    validJob = job.writeFile();
    invalidJob = job.with("tabel", "x").writeFile();
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      job.with("tabel", null).with("metaStoreUri", "thrift://127.0.0.1:" + socket.getLocalPort());
    }
    unreachableJob = job.writeFile();
  }

  private Run startScheduler(Map<String, String> environment, String... arguments)
      throws IOException {
    ProcessBuilder command = Project.createCommand(List.of());
    command.environment().put("DATAX_HIVE", command.command().getFirst());
    command.environment().putAll(environment);
    command.command(arguments).directory(folder.toFile());
    return started(new Run(command, Files.createTempFile(folder, "scheduler", ".log")));
  }

  @Test
  void airflowRetriesOnlyTransientFailure() throws Exception {
    String python = System.getenv("AIRFLOW_PYTHON");
    assumeTrue(
        Prerequisite.isMet(
            python == null
                ? Optional.of("Set AIRFLOW_PYTHON to a Python that has Airflow 3")
                : Optional.empty()));
    Path dags = Files.createDirectory(folder.resolve("dags"));
    Path dag =
        Files.copy(Project.ROOT.resolve("examples/airflow_mirror.py"), dags.resolve("mirror.py"));
    String log =
        startScheduler(
                Map.of(
                    "AIRFLOW_HOME", folder.toString(),
                    "AIRFLOW__CORE__LOAD_EXAMPLES", "False",
                    "PYTHONUTF8", "1"),
                python,
                "-c",
                AIRFLOW_SCRIPT,
                dag.toString(),
                validJob.toString(),
                unreachableJob.toString(),
                invalidJob.toString())
            .succeeds();
    assertThat(log.lines().filter(line -> line.startsWith("RESULT")))
        .as(log)
        .containsExactly(
            "RESULT success 1 {'default." + table + "': 2}",
            "RESULT failed 2 None",
            "RESULT failed 1 None");
    assertThat(rows(table)).containsExactly("1", "2");
  }

  /** DolphinScheduler runs a shell task's script with bash. The delays are shortened. */
  private Run startShellTask(Path job) throws IOException {
    String script = Files.readString(Project.ROOT.resolve("examples/dolphinscheduler-task.sh"));
    return startScheduler(
        Map.of("DATAX_HIVE_JOB", job.toString()), "bash", "-c", script.replace("0 60 300", "0 0"));
  }

  @Test
  void shellTaskRetriesOnlyTransientFailure() throws Exception {
    assertThat(startShellTask(validJob).succeeds()).contains("#{setValue(rows=2)}");
    assertThat(rows(table)).containsExactly("1", "2");

    Run invalid = startShellTask(invalidJob);
    assertThat(invalid.exitCode()).isEqualTo(2);
    assertThat(invalid.log()).containsOnlyOnce("\"tabel\"");

    Run unreachable = startShellTask(unreachableJob);
    assertThat(unreachable.exitCode()).isEqualTo(75);
    assertThat(unreachable.log().lines().filter(line -> line.contains("No metastore"))).hasSize(2);
  }
}
