package io.dataxhive.mysql.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.api.util.Cleanup;
import io.dataxhive.sandbox.DataX;
import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.MariaDb;
import io.dataxhive.sandbox.Prerequisite;
import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** One real Hive and one real MariaDB for all tests, and the command as it is packaged. */
@Tag("end-to-end")
abstract class WithServers {
  static final Path COMMAND = Project.PACKAGE.resolve("hive-to-mysql");

  /** Both passwords hold this, which no quoting would change. */
  static final String SECRET = "hunter2";

  static final String PASSWORD = SECRET + "#'\"\\${dt}$x&%;";
  static final String HIVE_PASSWORD = "hive-" + SECRET;

  static Hive hive;
  static MariaDb mariaDb;

  @TempDir Path scratch;

  record Result(int status, String output) {
    String succeeded() {
      assertThat(status).as(output).isZero();
      return output;
    }

    String failed() {
      assertThat(status).as(output).isEqualTo(1);
      return output;
    }
  }

  @BeforeEach
  void startServers() throws Exception {
    assumeTrue(Prerequisite.hasHive() && Prerequisite.hasMariaDb());
    if (hive != null) {
      return;
    }
    // Defaults under which a careless client would change values.
    mariaDb =
        MariaDb.start(
            "--character-set-server=latin1",
            "--sql-mode=NO_BACKSLASH_ESCAPES,ANSI_QUOTES",
            "--default-time-zone=+05:00",
            "--transaction-isolation=READ-COMMITTED");
    try (Connection admin = mariaDb.connect("")) {
      Sql.execute(admin, "CREATE DATABASE reports");
      Sql.execute(
          admin,
          "CREATE USER loader@'127.0.0.1' IDENTIFIED BY '" + PASSWORD.replace("'", "''") + "'");
      Sql.execute(admin, "GRANT CREATE, SELECT, INSERT, DELETE ON reports.* TO loader@'127.0.0.1'");
    }
    hive = Hive.startTied(Map.of());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Cleanup.attempt("stop", hive::close)));
  }

  static List<List<Object>> inHive(String sql) throws SQLException {
    try (Connection connection = hive.connect()) {
      return Sql.execute(connection, sql).stream().skip(1).toList();
    }
  }

  static List<List<Object>> inMysql(String sql) throws SQLException {
    try (Connection connection = mariaDb.connect("reports")) {
      return Sql.execute(connection, sql).stream().skip(1).toList();
    }
  }

  /** Spaces and quotes, for every shell on the way. */
  Path dags() {
    return scratch.resolve("the team's dags");
  }

  Path folder(String table) {
    return dags().resolve(table.replace('.', '/'));
  }

  /** Writes the default properties file, with any keys changed. */
  Path properties(String table, Map<String, String> changes) throws IOException {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("table", table);
    keys.put("owner", "reports");
    keys.put("lifecycle", "30");
    keys.put("airflowpath", dags().toString());
    keys.put("hiveurl", hive.jdbcUrl());
    keys.put("hivepasswd", HIVE_PASSWORD);
    keys.put("jdbcalias", "reports");
    keys.put("jdbc1alias", "reports");
    keys.put("jdbc1host", "127.0.0.1");
    keys.put("jdbc1port", Integer.toString(mariaDb.port()));
    keys.put("jdbc1user", "loader");
    keys.put("jdbc1passwd", PASSWORD);
    keys.put("jdbc1db_name", "reports");
    keys.putAll(changes);
    return Files.write(
        scratch.resolve("HiveToMysql.properties"),
        keys.keySet().stream().map(key -> key + ": " + keys.get(key) + " ## note").toList());
  }

  /** Sets a pipeline up in this JVM, which is quicker. */
  Result setUp(String table, String query, Map<String, String> changes, String... options)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-c", properties(table, changes).toString(), "-e", query));
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    int status =
        HiveToMysql.commandLine()
            .setOut(printer)
            .setErr(printer)
            .execute(arguments.toArray(String[]::new));
    assertThat(output.toString()).doesNotContain(SECRET);
    return new Result(status, output.toString());
  }

  /** A copy of the DataX in DATAX_HOME if that is set, else the stand-in. */
  Path datax() throws IOException, InterruptedException {
    Path home = scratch.resolve("datax");
    if (Files.exists(home)) {
      return home;
    }
    if (DataX.realHome().isEmpty()) {
      StandInDatax.install(home);
    } else {
      Path real = DataX.realHome().get().toAbsolutePath();
      DataX.copyInstall(real, home);
      Files.createSymbolicLink(home.resolve("plugin/writer"), real.resolve("plugin/writer"));
    }
    return home;
  }

  Process start(Map<String, String> environment, String input, String... command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(scratch.toFile())
            .redirectErrorStream(true)
            .redirectOutput(scratch.resolve("output.log").toFile());
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("TZ", "America/New_York");
    builder.environment().put("JAVA_HOME", javaHome());
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    builder.environment().putAll(environment);
    Process process = builder.start();
    try (OutputStream stream = process.getOutputStream()) {
      stream.write(input.getBytes(UTF_8));
    }
    return process;
  }

  /** Waits for a program's end, and checks that it shows no password in its output or in ps. */
  Result finish(Process process) throws IOException, InterruptedException {
    Set<String> commandLines = new HashSet<>();
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
    while (!process.waitFor(100, TimeUnit.MILLISECONDS) && System.nanoTime() < deadline) {
      process
          .descendants()
          .forEach(child -> child.info().commandLine().ifPresent(commandLines::add));
    }
    process.destroy();
    String output = new String(Files.readAllBytes(scratch.resolve("output.log")), UTF_8);
    assertThat(output + commandLines).doesNotContain(SECRET);
    return new Result(process.waitFor(), output);
  }

  /** The stand-in, like all test code, needs this JVM's version. */
  private static String javaHome() {
    return DataX.realHome()
        .map(real -> System.getenv("DATAX_JAVA_HOME"))
        .orElse(System.getProperty("java.home"));
  }

  /** Of all that is under the scratch folder, only the properties file may hold a password. */
  void assertNoPasswordOnDisk() throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.endsWith("HiveToMysql.properties")) {
          assertThat(new String(Files.readAllBytes(file), UTF_8).contains(SECRET))
              .as("a password in %s", file)
              .isFalse();
        }
      }
    }
  }
}
