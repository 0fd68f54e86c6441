package io.dataxhive.flink;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Prerequisite;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.PackagedProgramUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One Hive, one Kafka and one Flink cluster for all tests, and the ways to ask what landed. */
abstract class EndToEnd {
  static final String ACID =
      "STORED AS ORC TBLPROPERTIES ('transactional'='true', 'no_auto_compaction'='true')";
  static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

  /** 2027-01-02 00:00 in UTC. */
  static final long JANUARY_2 = 1_798_848_000_000L;

  static Hive hive;
  static Kafka kafka;
  static MiniCluster flink;
  private static Connection connection;

  @TempDir Path folder;

  @BeforeAll
  static void startServers() throws Exception {
    assumeTrue(Prerequisite.hasHive());

    if (hive != null) {
      return;
    }
    FutureTask<Hive> starting = new FutureTask<>(() -> Hive.startTied(Map.of()));
    new Thread(starting).start();
    kafka = new Kafka(Path.of("target", "kafka").toAbsolutePath());
    Map<String, String> settings =
        Map.of(
            "rest.bind-address",
            "127.0.0.1",
            "rest.address",
            "127.0.0.1",
            "rest.bind-port",
            "0",
            "metrics.reporter.offsets.factory.class",
            ReadOffsets.class.getName(),
            "jobmanager.bind-host",
            "127.0.0.1",
            "taskmanager.bind-host",
            "127.0.0.1",
            "taskmanager.host",
            "127.0.0.1");
    flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(Configuration.fromMap(settings))
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(4)
                .build());
    flink.start();
    hive = starting.get();
    Runtime.getRuntime().addShutdownHook(new Thread(hive::close));
    connection = hive.connect();
  }

  @AfterEach
  void cancelJobs() throws Exception {
    for (JobStatusMessage job : flink.listJobs().get()) {
      if (!job.getJobState().isGloballyTerminalState()) {
        cancel(job.getJobId());
      }
    }
  }

  static void cancel(JobID job) throws Exception {
    flink.cancelJob(job).get();
    result(job);
  }

  /** Each row as its values joined by "|", sorted. */
  static List<String> sql(String statement) throws SQLException {
    return Sql.lines(connection, statement).stream().sorted().toList();
  }

  static List<String> rows(String table) throws SQLException {
    return sql("SELECT * FROM " + table);
  }

  static Path location(String table) throws SQLException {
    return Path.of(Sql.location(connection, table).replaceFirst("^file:", ""));
  }

  /** The table's files, hidden ones too, by their paths inside it. */
  static List<String> files(String table) throws SQLException, IOException {
    Path root = location(table);
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).map(path -> root.relativize(path) + "").toList();
    }
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(LONGEST_WAIT);
    while (!condition.call()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("Waited in vain for " + what);
      }
      Thread.sleep(200);
    }
  }

  static JobResult result(JobID job) throws Exception {
    return flink.requestJobResult(job).get(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS);
  }

  static JobID submit(JobGraph graph) throws Exception {
    return flink.submitJob(graph).get().getJobID();
  }

  static void awaitSuccess(JobID job) throws Exception {
    result(job).toJobExecutionResult(EndToEnd.class.getClassLoader());
  }

  static String failure(JobID job) throws Exception {
    return ExceptionUtils.stringifyException(result(job).getSerializedThrowable().orElseThrow());
  }

  /** The ready job, from a file of these lines, with a checkpoint five times a second. */
  JobGraph kafkaJob(String table, String... lines) throws Exception {
    return kafkaJob(Map.of(), table, lines);
  }

  JobGraph kafkaJob(Map<String, String> flinkSettings, String table, String... lines)
      throws Exception {
    List<String> file = new ArrayList<>(List.of(lines));
    file.add("metaStoreUri = " + hive.metastoreUri());
    file.add("table = " + table);
    if (file.stream().noneMatch(line -> line.startsWith("kafka.bootstrap.servers"))) {
      file.add("kafka.bootstrap.servers = " + kafka.address);
    }
    Configuration settings =
        Configuration.fromMap(
            Map.of(
                "execution.checkpointing.interval",
                "200ms",
                "execution.checkpointing.dir",
                folder.resolve("checkpoints").toUri().toString()));
    settings.addAll(Configuration.fromMap(flinkSettings));
    try (PackagedProgram program =
        PackagedProgram.newBuilder()
            .setEntryPointClassName("io.dataxhive.flink.kafka.KafkaToHive")
            .setArguments(Files.write(folder.resolve("job.properties"), file).toString())
            .build()) {
      return PackagedProgramUtils.createJobGraph(program, settings, 2, false);
    }
  }

  /** The last checkpoint of a job that has ended. */
  String retainedCheckpoint(JobID job) throws IOException {
    try (Stream<Path> entries = Files.list(folder.resolve("checkpoints").resolve(job.toString()))) {
      return entries
          .filter(entry -> Files.exists(entry.resolve("_metadata")))
          .max(Comparator.comparingLong(EndToEnd::checkpointId))
          .orElseThrow()
          .toUri()
          .toString();
    }
  }

  private static long checkpointId(Path directory) {
    return Long.parseLong(directory.getFileName().toString().replace("chk-", ""));
  }

  static JobID resume(JobGraph graph, String snapshot) throws Exception {
    graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(snapshot));
    return submit(graph);
  }
}
