package io.dataxhive.spark.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.sandbox.OlderJava;
import io.dataxhive.sandbox.Project;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A real Spark application on loopback, submitted with the shipped jar in --jars, that runs the
 * commands of the app module's class Commands. It ends with this JVM.
 */
public final class Spark implements AutoCloseable {
  private static final Path MODULES = Project.ROOT.resolve("engines/spark");

  private final Path home;
  private final Process driver;
  private final PrintStream commands;
  private final BufferedReader answers;

  /** The message is that of the root cause in the driver. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String message) {
      super(message);
    }
  }

  /** Returns at once; the first command waits for the start. {@code home} is a new folder. */
  public Spark(Path home, String master, List<String> javaOptions, Map<String, String> settings)
      throws IOException {
    this.home = home;
    install();
    List<String> options = new ArrayList<>(javaOptions);
    options.add("-Djava.io.tmpdir=" + Files.createDirectory(home.resolve("tmp")));
    Map<String, String> conf = new HashMap<>(settings);
    conf.put("spark.ui.enabled", "false");
    conf.put("spark.executor.extraJavaOptions", String.join(" ", options));

    String javaHome = OlderJava.JAVA17.home();
    List<String> words = new ArrayList<>();
    words.addAll(List.of(javaHome + "/bin/java", "-Xmx2g", "@" + MODULES + "/app/java-options"));
    words.addAll(options);
    words.addAll(List.of("-cp", home + "/jars/*", "org.apache.spark.deploy.SparkSubmit"));
    conf.forEach((key, value) -> words.addAll(List.of("--conf", key + "=" + value)));
    words.addAll(List.of("--jars", shippedJar().toString()));
    words.addAll(List.of("--class", "io.dataxhive.spark.app.Commands"));
    words.addAll(List.of(MODULES + "/app/target/app.jar", master));

    ProcessBuilder builder =
        new ProcessBuilder(words).directory(home.toFile()).redirectError(log().toFile());
    Map<String, String> environment = builder.environment();
    // The machine may be a gateway of a real cluster.
    environment.keySet().removeIf(name -> name.matches("(HADOOP|HIVE|SPARK|YARN)_.*"));
    environment.put("JAVA_HOME", javaHome);
    environment.put("SPARK_HOME", home.toString());
    environment.put(
        "SPARK_SCALA_VERSION", classPath().contains("spark-core_2.12") ? "2.12" : "2.13");
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    environment.put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    driver = builder.start();
    commands = new PrintStream(driver.getOutputStream(), true, UTF_8);
    answers = driver.inputReader(UTF_8);
  }

  /** A worker starts executors from the jars of an install. */
  private void install() throws IOException {
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (String jar : classPath().split(File.pathSeparator)) {
      Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
  }

  private static String classPath() throws IOException {
    return Files.readString(MODULES.resolve("app/target/classpath.txt")).trim();
  }

  public static Path shippedJar() throws IOException {
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(MODULES.resolve("connector/target"), "datax-hive-spark-*.jar")) {
      return jars.iterator().next();
    }
  }

  /** The driver's log. */
  public Path log() {
    return home.resolve("driver.log");
  }

  /** The driver, and then its executors. */
  public List<ProcessHandle> processes() {
    return Stream.concat(Stream.of(driver.toHandle()), driver.descendants()).toList();
  }

  /** Returns the lines of the answer, or throws {@link Failure}. */
  public List<String> run(List<String> words) {
    commands.println(String.join("\t", words).replace('\n', ' '));
    try {
      String answer = answers.readLine();
      if (answer == null) {
        throw new IOException("Spark has ended:\n" + new String(Files.readAllBytes(log()), UTF_8));
      }
      String[] parts = answer.replace('\t', '\n').split(" ", 2);
      if (!parts[0].equals("done")) {
        throw new Failure(parts[1]);
      }
      return parts[1].lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> run(String... words) {
    return run(List.of(words));
  }

  public List<String> sql(String statement) {
    return run("sql", statement);
  }

  /** Saves a query's rows in the format datax-hive. Each option is key=value. */
  public void save(String query, String mode, String... options) {
    run(Stream.concat(Stream.of("save", query, "datax-hive", mode), Stream.of(options)).toList());
  }

  /** Kills the driver and its executors without warning. */
  @Override
  public void close() {
    processes().forEach(ProcessHandle::destroyForcibly);
    driver.onExit().join();
  }
}
