package io.dataxhive.tests;

import static io.dataxhive.tests.SourceServer.MYSQL;
import static io.dataxhive.tests.SourceServer.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dataxhive.sandbox.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.orc.OrcProto.Stream.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** bin/datax-hive, and the report that it shares with DataX. */
class CommandTest extends WithSources {
  private static final String STACK_FRAME = "\tat ";

  private Run startCommand(ProcessBuilder command) throws IOException {
    return started(new Run(command, Files.createTempFile(folder, "command", ".log")));
  }

  private Run startCommand(String... arguments) throws IOException {
    return startCommand(Project.createCommand(List.of(arguments)));
  }

  private static String assertExitCode(int expected, Run run) throws IOException {
    assertThat(run.exitCode()).as(run.log()).isEqualTo(expected);
    return run.log();
  }

  private static JsonNode readJson(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  private static String formatFields(JsonNode object, String names) {
    return Stream.of(names.split(" "))
        .map(name -> object.required(name).asText())
        .collect(Collectors.joining(" "));
  }

  private SourceDb createNumbers(int rowCount) throws Exception {
    SourceDb shop = source(POSTGRES, "CREATE TABLE t (id int PRIMARY KEY)");
    return shop.run("INSERT INTO t SELECT n FROM " + shop.numbers(rowCount));
  }

  private Job newJob(SourceDb shop, String table, String mode) {
    return hivewriter(table, mode).reader("jdbcreader", shop.reader("table", "t"));
  }

  @Test
  void printsHelpAndRejectsInvalidInput() throws Exception {
    assertThat(startCommand("--version").succeeds()).containsPattern("datax-hive \\d+\\.\\d+");
    assertThat(startCommand("run", "--help").succeeds())
        .contains("--interval", "${NAME}", "datax-hive run shop.json --dry-run", "75 ");
    assertThat(assertExitCode(2, startCommand())).contains("subcommand");
    assertThat(assertExitCode(2, startCommand("run", "a.json", "--interval", "5")))
        .contains("30s, 5m or 1h");

    Path report = Files.writeString(folder.resolve("report.json"), "{\"status\": \"succeeded\"}");
    assertThat(assertExitCode(2, startCommand("run", "missing.json", "--report", report + "")))
        .contains("Could not read the job file missing.json")
        .doesNotContain(STACK_FRAME);
    assertThat(formatFields(readJson(report), "status retryable")).isEqualTo("failed false");
    assertThat(assertExitCode(2, startCommand("run", "missing.json", "--verbose")))
        .contains(STACK_FRAME);
  }

  @Test
  void initPrintsMirrorThatRunsUnderBothHosts() throws Exception {
    SourceDb shop =
        source(
            POSTGRES,
            "CREATE TABLE orders (id int PRIMARY KEY, qty int, updated_at timestamp)",
            "INSERT INTO orders VALUES (1, 1, '2026-01-01'), (2, 1, '2026-01-02'),"
                + " (3, 1, '2026-01-02'), (4, 1, '2025-01-01')",
            "CREATE TABLE \"订单\" (id int)",
            "CREATE TABLE salaries (id int)");
    String login = "init_" + shop.name();
    shop.run(
        "CREATE USER %s PASSWORD 'pass'".formatted(login),
        "GRANT SELECT ON orders, \"订单\" TO " + login);
    Path job = folder.resolve("shop.json");
    Path notes = folder.resolve("notes.txt");
    ProcessBuilder init =
        Project.createCommand(
            List.of(
                "init",
                "--source=" + shop.url(),
                "--username=" + login,
                "--password-file=" + Files.writeString(folder.resolve("password"), "pass\n"),
                "--metastore=" + hive.metastoreUri(),
                "--database=" + ods));
    int exitCode =
        init.redirectOutput(job.toFile()).redirectError(notes.toFile()).start().waitFor();
    assertThat(exitCode).as(Files.readString(notes)).isZero();
    assertThat(Files.readString(notes)).contains("Excluded 订单", "\"updated_at\"");
    assertThat(sql("SHOW DATABASES")).doesNotContain(ods);

    Path report = folder.resolve("report.json");
    String orders = shop.name() + "_orders";
    assertThat(startCommand("run", job + "", "--report", report + "").succeeds())
        .doesNotContain("\r", "WARNING");
    JsonNode table = readJson(report).required("tables").required(0);
    assertThat(formatFields(table, "source target status readMode rows inserted offset"))
        .isEqualTo("orders %s.%s succeeded full 4 4 2026-01-02T00:00:00".formatted(ods, orders));
    assertThat(table.required("schemaChanges").toString()).contains("CREATE");

    shop.run(
        "UPDATE orders SET qty = 2, updated_at = '2026-01-03' WHERE id = 2",
        "DELETE FROM orders WHERE id = 3");
    Path metrics = folder.resolve("shop.prom");
    JsonNode file = readJson(job);
    file.withObject("/job/content/0/writer/parameter")
        .put("reportFile", report.toString())
        .put("metricsFile", metrics.toString());
    file.withObject("/core/container/job").put("sleepInterval", 50);
    startCommand(datax.command(Files.writeString(job, file.toString()), Map.of())).succeeds();
    assertThat(
            formatFields(
                readJson(report).required("tables").required(0),
                "readMode inserted updated deleted unchanged offset"))
        .isEqualTo("incremental 0 1 1 2 2026-01-03T00:00:00");
    assertThat(metrics).content().contains("datax_hive_job_success{name=\"shop\"} 1");
    assertThat(sql("SELECT id, qty FROM %s.%s", ods, orders)).containsExactly("1|1", "2|2", "4|1");
    assertThat(startCommand("status", job.toString()).succeeds())
        .containsPattern(orders + " +20\\S+ \\S+ +2026-01-03T00:00:00 +\\w+ +3 +-\n");
  }

  @Test
  void unpackedArchiveRunsReadmeJobUnderBothHosts() throws Exception {
    SourceDb shop = source(MYSQL, "CREATE TABLE a (id int)", "INSERT INTO a VALUES (1)");
    Path directory = Files.createDirectory(folder.resolve("else where"));
    try (Stream<Path> files = Files.list(Project.PACKAGE.getParent())) {
      Path archive = files.filter(file -> file.toString().endsWith(".tar.gz")).findAny().get();
      Project.run("tar", "-xzf", archive.toString(), "-C", directory.toString());
    }
    Path home = directory.resolve("datax-hive");
    Path job =
        Files.writeString(
            folder.resolve("job.json"),
            Files.readString(home.resolve("examples/database-to-hive.json"))
                .replace("jdbc:mysql://mysql-host:3306/shop", shop.url())
                .replace("\"etl\"", '"' + shop.server().user() + '"')
                .replace(
                    "/etc/datax/shop",
                    Files.writeString(folder.resolve("password"), shop.server().password()) + "")
                .replace("thrift://hive-host:9083", hive.metastoreUri())
                .replace("\"ods\"", '"' + ods + '"'));
    ProcessBuilder command = Project.createCommand(List.of("run", job + "", "-Dday=2027-01-01"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), home.resolve("bin/datax-hive"));
    command.command().set(0, link.toString());
    startCommand(command).succeeds();

    Path dataxHome = folder.resolve("datax");
    Project.run("cp", "-R", datax.home().toString(), dataxHome.toString());
    Project.run(home.resolve("install.sh").toString(), dataxHome.toString());
    startCommand(datax.withHome(dataxHome).command(job, Map.of("day", "2027-01-02"))).succeeds();
    assertThat(rowsOf("shop_a")).containsExactly("1|2027-01-01", "1|2027-01-02");
    assertThat(Project.run(home.resolve("hive-to-mysql").toString(), "--help")).contains("Usage");
  }

  @Test
  void exitCodeSaysWhetherRetryMayHelp() throws Exception {
    SourceDb shop = createNumbers(1);
    String table = Kind.FULL_ACID.create("(id int)");
    int closedPort;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    String url = "jdbc:postgresql://127.0.0.1:" + closedPort + "/shop";
    Job job = hivewriter(table, "append");
    assertExitCode(
        75,
        job.reader("jdbcreader", shop.reader("table", "t", "jdbcUrl", url)).startCommand("run"));
    assertExitCode(
        2,
        job.reader("jdbcreader", shop.reader("table", "t", "username", "unknown"))
            .startCommand("run"));
    job = newJob(shop, table, "append").with("metaStoreUri", "thrift://127.0.0.1:" + closedPort);
    assertThat(assertExitCode(75, job.startCommand("run"))).doesNotContain(STACK_FRAME);
    assertThat(
            assertExitCode(1, newJob(shop, table, "append").with("minRows", 2).startCommand("run")))
        .contains("Nothing was changed in default." + table);
    newJob(shop, table, "append").setting("dryRun", true).startCommand("run").succeeds();
    assertThat(rows(table)).isEmpty();
  }

  @Test
  void appliesErrorLimit() throws Exception {
    SourceDb shop = createNumbers(130);
    String table = Kind.FULL_ACID.create("(id tinyint)");
    Job job = newJob(shop, table, "append").channels(2);
    assertThat(assertExitCode(1, job.startCommand("run"))).contains("Bad row", "errorLimit");
    assertExitCode(1, job.allowBadRows(1).startCommand("run"));
    assertExitCode(1, job.setting("errorLimit", Map.of("percentage", 0.01)).startCommand("run"));
    assertThat(rows(table)).isEmpty();
    assertThat(job.allowBadRows(2).startCommand("run").succeeds()).contains("rows=128 badRows=2");
  }

  @Test
  void reportsInvalidReaderOptionUnderDatax() throws Exception {
    Path report = folder.resolve("report.json");
    hivewriter("orders", "append")
        .with("reportFile", report.toString())
        .reader("jdbcreader", Map.of("tabel", "t"))
        .failsWith("tabel");
    assertThat(formatFields(readJson(report), "status retryable error"))
        .startsWith("failed false Unknown key \"tabel\"");
  }

  @Test
  void runsSeveralPairsWithEveryPlugin() throws Exception {
    String streamed = Kind.FULL_ACID.create("(id int)");
    String loaded = Kind.ORC.create("(id int)");
    Path report = folder.resolve("report.json");
    newJob(createNumbers(3), streamed, "append")
        .with("commit", "streaming")
        .addPair(
            hdfswriter(folder.resolve("landing"), "append")
                .with("jdbcUrl", hive.jdbcUrl())
                .with("table", loaded)
                .reader("hivereader", ReadJob.keys(streamed)))
        .startCommand("run", "--report", report.toString())
        .succeeds();
    assertThat(rows(loaded)).containsExactly("0", "1", "2");
    assertThat(readJson(report).findValuesAsText("rows")).containsExactly("3", "3");
  }

  @Test
  void showsProgressBarOnTerminal() throws Exception {
    Path job =
        newJob(createNumbers(200), Kind.ORC.create("(id int)"), "append")
            .rowsPerSecond(200)
            .writeFile();
    ProcessBuilder command = Project.createCommand(List.of("run", job.toString()));
    command.command("script", "-qec", String.join(" ", command.command()), "/dev/null");
    command.environment().put("TERM", "xterm");
    assertThat(startCommand(command).succeeds())
        .containsPattern("\\[ *### *] 0/1 tables  [1-9]\\d+ rows")
        .contains("rows=200");
  }

  /** The job takes minutes, so it is in the middle of its read when it is stopped. */
  private Run startSlowJob(Job job, String table) throws IOException {
    Run run = job.rowsPerSecond(20).startCommand("run");
    eventually(
        "the job has staging",
        () -> tree(location(table)).stream().anyMatch(name -> name.startsWith(".datax-hive-")));
    return run;
  }

  @ParameterizedTest
  @EnumSource(
      value = Kind.class,
      names = {"FULL_ACID", "ORC"})
  void sigtermRollsBack(Kind kind) throws Exception {
    String table = kind.create("(id int)");
    Path report = folder.resolve("report.json");
    Job job = newJob(createNumbers(10_000), table, "append").with("reportFile", report.toString());
    Run run = startSlowJob(job, table);
    assertThat(readJson(report).required("status").asText()).isEqualTo("running");
    run.jvm().destroy();
    assertThat(assertExitCode(75, run)).contains("stopped by a signal. Nothing was changed in");
    assertThat(formatFields(readJson(report), "status retryable")).isEqualTo("failed true");
    assertThat(transactionsOn(table)).isEmpty();
    assertThat(tree(location(table))).isEmpty();
  }

  @Test
  void sigtermEndsLockWaitAndRecoverSparesLiveJob() throws Exception {
    String table = Kind.FULL_ACID.create("(id int)");
    SourceDb shop = createNumbers(10_000);
    Job job = newJob(shop, table, "overwrite");
    startSlowJob(job, table);
    List<Long> transactions = transactionsOn(table);
    Run waiting = job.startCommand("run");
    waiting.awaitLog("Waiting for a lock");
    waiting.jvm().destroy();
    assertExitCode(75, waiting);
    assertThat(job.startCommand("recover").succeeds()).endsWith("-\n");
    assertThat(transactionsOn(table)).isNotEmpty().isEqualTo(transactions);
  }

  @ParameterizedTest
  @EnumSource(
      value = Kind.class,
      names = {"FULL_ACID", "ORC"})
  void recoverRemovesWhatStatusShows(Kind kind) throws Exception {
    String table = kind.create("(id int) PARTITIONED BY (dt string)");
    hivewriter(table, "append").slice(Job.row(1, "1"), Job.row(2, "2")).succeeds();
    List<String> files = tree(location(table));
    hivewriter(table, "overwrite")
        .slice(Job.row(3, "1"), Job.row(4, "2"))
        .diesAtRename(kind.isTransactional() ? 2 : 4);
    assertThat(tree(location(table))).isNotEqualTo(files);

    Job job = hivewriter(table, "overwrite").reader("hivereader", ReadJob.keys("unused"));
    assertThat(job.startCommand("status").succeeds())
        .containsPattern(kind.isTransactional() ? "transaction \\d+|staging" : "unfinished commit");
    assertThat(job.startCommand("recover").succeeds()).endsWith("-\n");
    assertThat(rows(table)).containsExactly("1|1", "2|2");
    assertThat(tree(location(table))).isEqualTo(files);
    assertThat(transactionsOn(table)).isEmpty();
  }

  @Test
  void repeatsRunsUntilSigterm() throws Exception {
    SourceDb shop = createNumbers(1);
    String table = Kind.FULL_ACID.create("(id int)");
    assertExitCode(2, newJob(shop, table, "append").startCommand("run", "--interval", "1s"));
    Run run = newJob(shop, table, "mirror").startCommand("run", "--interval", "1s");
    run.awaitLog("rows=1 ");
    shop.run("ALTER TABLE t RENAME TO away");
    run.awaitLog("datax-hive: ");
    shop.run("INSERT INTO away VALUES (7)", "ALTER TABLE away RENAME TO t");
    run.awaitLog("rows=2 ");
    run.jvm().destroy();
    assertThat(run.exitCode()).as(run.log()).isIn(0, 75);
    assertThat(rows(table)).containsExactly("0", "7");
    assertThat(transactionsOn(table)).isEmpty();

    run = newJob(shop, table, "mirror").startCommand("run", "--interval", "1h");
    run.awaitLog("rows=2 ");
    run.jvm().destroy();
    run.succeeds();
  }
}
