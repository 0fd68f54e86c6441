package io.dataxhive.spark.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.OlderJava;
import io.dataxhive.sandbox.Prerequisite;
import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Sql;
import io.dataxhive.spark.harness.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the Spark jobs in examples/. PySpark is the one installed in PYSPARK_PYTHON. */
class ExamplesTest extends OnSpark {
  private static final Path EXAMPLES = Project.ROOT.resolve("examples");
  private static final Path ORDERS = EXAMPLES.resolve("orders.csv");
  private static final List<String> ROWS =
      List.of(
          "1001|Store 12|32.43|true|2027-01-01 09:15:00.0|[\"tea\",\"cups\"]|2027-01-01",
          "1002|杭州门店|1280.00|true|2027-01-01 23:59:59.25|[\"茶具\"]|2027-01-01",
          "1003|Web, mobile|7.50|false|2027-01-02 00:00:01.0|[]|2027-01-02",
          "1004|Store 12|NULL|false|2027-01-02 18:30:00.0|NULL|2027-01-02");

  @BeforeEach
  void createTheTables() throws IOException {
    dropTheTables();
    statements("orders.sql").forEach(OnSpark::ask);
  }

  @AfterEach
  void dropTheTables() {
    ask("DROP DATABASE IF EXISTS ods CASCADE");
  }

  private static List<String> statements(String name) throws IOException {
    return Sql.statements(Files.readString(EXAMPLES.resolve(name)).replaceAll("--.*", ""));
  }

  @Test
  void sqlInsertsThroughTheCatalog() throws IOException {
    statements("spark-orders.sql").forEach(spark::sql);

    assertThat(rows("ods.orders"))
        .containsExactly(
            "1|Ada|19.90|true|NULL|[\"tea\",\"cup\"]|2027-01-01",
            "2|张三|5.00|true|2027-01-02 18:05:00.0|[\"pen\"]|2027-01-02");
  }

  @Test
  void theScriptRunsTheJavaExample() throws Exception {
    run(List.of(EXAMPLES.resolve("spark-orders.sh").toString(), hive.metastoreUri()));

    assertThat(rows("ods.orders")).isEqualTo(ROWS);
  }

  @Test
  void pysparkSavesTheOrders() throws Exception {
    submit("spark-orders.py", ORDERS);

    assertThat(rows("ods.orders")).isEqualTo(ROWS);
  }

  @Test
  void pysparkStreamsTheOrders() throws Exception {
    Path arrivals = Files.createDirectory(folder.resolve("arrivals"));
    Files.copy(ORDERS, arrivals.resolve("first.csv"));

    submit("spark-stream.py", arrivals, folder.resolve("checkpoint"));

    assertThat(rows("ods.orders")).isEqualTo(ROWS);
  }

  private void submit(String script, Path... arguments) throws Exception {
    String python = System.getenv("PYSPARK_PYTHON");
    assumeTrue(
        Prerequisite.isMet(
            python != null
                ? Optional.empty()
                : Optional.of("Set PYSPARK_PYTHON to a Python with conda-forge's pyspark")));
    List<String> command = new ArrayList<>();
    command.add(Path.of(python).resolveSibling("spark-submit").toString());
    command.addAll(List.of("--master", "local[2]", "--conf", "spark.ui.enabled=false"));
    command.addAll(List.of("--jars", Spark.shippedJar().toString()));
    command.addAll(
        List.of("--conf", "spark.sql.extensions=io.dataxhive.spark.DataxHiveExtensions"));
    command.addAll(List.of(EXAMPLES.resolve(script).toString(), hive.metastoreUri()));
    for (Path argument : arguments) {
      command.add(argument.toString());
    }
    run(command);
  }

  private void run(List<String> command) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> environment = builder.environment();
    // The machine may be a gateway of a real cluster.
    environment.keySet().removeIf(name -> name.matches("(HADOOP|HIVE|SPARK|YARN)_.*"));
    environment.put("JAVA_HOME", OlderJava.JAVA17.home());
    environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.start();
    try {
      assertThat(process.waitFor()).as("exit code after%n%s", Files.readString(log)).isZero();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
