package io.dataxhive.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What runs job files: a copy of the DataX in DATAX_HOME if that is set, else the sandbox's runner.
 */
public final class DataX {

  private static final Pattern STOCK_JDBC_PLUGIN =
      Pattern.compile("\"(mysql|postgresql)(reader|writer)\"");

  private final Path home;
  private final boolean usesRunner;
  private final List<String> jvmOptions;

  private DataX(Path home, boolean usesRunner, List<String> jvmOptions) {
    this.home = home;
    this.usesRunner = usesRunner;
    this.jvmOptions = jvmOptions;
  }

  /** The folder that holds the installed writers. */
  public Path writers() {
    return home.resolve("plugin/writer");
  }

  /** Adds a plugin to a DataX or Addax {@code home}; {@code kind} is reader or writer. */
  public static void addPlugin(
      Path home, String kind, String name, String className, List<Path> jars) throws IOException {
    Path folder = Files.createDirectories(home.resolve("plugin").resolve(kind).resolve(name));
    Files.writeString(
        folder.resolve("plugin.json"),
        "{\"name\": \"%s\", \"class\": \"%s\", \"description\": \"\", \"developer\": \"\"}"
            .formatted(name, className));
    for (Path jar : jars) {
      Files.createSymbolicLink(folder.resolve(jar.getFileName()), jar.toAbsolutePath());
    }
  }

  /** Copies an install without its writers. */
  public static void copyInstall(Path real, Path copy) throws IOException, InterruptedException {
    Path readers = Files.createDirectories(copy.resolve("plugin/reader"));
    Project.run("cp", "-R", real + "/bin", real + "/conf", real + "/lib", copy.toString());
    try (Stream<Path> plugins = Files.list(real.resolve("plugin/reader"))) {
      for (Path plugin : plugins.toList()) {
        Files.createSymbolicLink(readers.resolve(plugin.getFileName()), plugin.toAbsolutePath());
      }
    }
  }

  /** Adds one of the real DataX's own writers to a copy. */
  public static void linkStockWriter(Path copy, String name) throws IOException {
    Path link = copy.resolve("plugin/writer").resolve(name);
    if (!Files.exists(link)) {
      Files.createSymbolicLink(
          link, realHome().orElseThrow().toAbsolutePath().resolve("plugin/writer").resolve(name));
    }
  }

  public Path home() {
    return home;
  }

  public static Optional<Path> realHome() {
    return Optional.ofNullable(System.getenv("DATAX_HOME"))
        .filter(home -> !home.isBlank())
        .map(Path::of);
  }

  /** Installs the built package into a copy under {@code folder}, leaving DATAX_HOME as it is. */
  public static DataX prepare(Path folder) throws IOException, InterruptedException {
    Path copy = folder.resolve("datax");
    Project.deleteTree(copy);
    if (realHome().isEmpty()) {
      // The installer knows DataX's folder by this file.
      Files.createFile(Files.createDirectories(copy.resolve("bin")).resolve("datax.py"));
    } else {
      copyRealHome(copy);
    }
    Project.run("sh", Project.PACKAGE.resolve("install.sh").toString(), copy.toString());
    return new DataX(copy, realHome().isEmpty(), List.of());
  }

  private static void copyRealHome(Path copy) throws IOException, InterruptedException {
    Path real = realHome().get().toAbsolutePath();
    if (!Files.exists(real.resolve("bin/datax.py"))) {
      throw new IOException("DATAX_HOME is " + real + ", which has no bin/datax.py");
    }
    copyInstall(real, copy);
    addPlugin(
        copy,
        "reader",
        "scriptedreader",
        "io.dataxhive.sandbox.runner.ScriptedReader",
        List.of(Project.ROOT.resolve("sandbox/runner/target/runner.jar")));
  }

  public String describe() {
    return usesRunner ? "the sandbox's runner" : "datax.py from " + realHome().orElseThrow();
  }

  private static String quoteIfNeeded(String word) {
    return word.matches("[\\w=:/.,+@-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Passes a class-data archive option, which must contain no space, to the JVM of each job. */
  public DataX withArchiveOption(String option) {
    return new DataX(home, usesRunner, List.of(option));
  }

  /** The same host with the plugins of another install. */
  public DataX withHome(Path otherHome) {
    return new DataX(otherHome, usesRunner, List.of());
  }

  /** The same plugins under the sandbox's runner, even if DATAX_HOME is set. */
  public DataX withRunner() {
    return new DataX(home, true, List.of());
  }

  /** Whether this is the runner, or a DataX that has datax.sh, as 0dd8de1 does and 60ea07b not. */
  public boolean isCurrentRelease() {
    return usesRunner || Files.exists(home.resolve("bin/datax.sh"));
  }

  /** The command for a job. System properties also fill in its {@code ${variables}}. */
  public ProcessBuilder command(Path job, Map<String, String> properties) throws IOException {
    String javaHome =
        System.getenv().getOrDefault("DATAX_JAVA_HOME", System.getProperty("java.home"));
    List<String> defines =
        properties.entrySet().stream()
            .map(property -> "-D" + property.getKey() + "=" + property.getValue())
            .toList();
    List<String> command = new ArrayList<>();
    if (usesRunner) {
      command.addAll(
          List.of(
              Project.java(javaHome),
              "-Xmx1g",
              "-Dfile.encoding=UTF-8",
              "-Dlogback.configurationFile=runner-logback.xml"));
      command.addAll(jvmOptions);
      command.addAll(defines);
      command.addAll(
          List.of(
              "-cp",
              // The JVM archives loaded classes only if the path holds no folder.
              Project.classPath("runner", "runner.jar"),
              "io.dataxhive.sandbox.runner.JobRunner",
              home.toString()));
    } else {
      // Older releases of datax.py paste these into a shell command. Later ones take no quotes.
      String params =
          defines.stream()
              .map(define -> isCurrentRelease() ? define : quoteIfNeeded(define))
              .collect(Collectors.joining(" "));
      command.addAll(
          List.of("python3", home.resolve("bin/datax.py").toString(), "--params=" + params));
      if (!jvmOptions.isEmpty()) {
        command.add("--jvm=" + String.join(" ", jvmOptions));
      }
    }
    command.add(job.toAbsolutePath().toString());
    ProcessBuilder builder = new ProcessBuilder(command);
    Hive.forgetCluster(builder);
    // Later releases of datax.py prefer JAVA_HOME to PATH.
    builder.environment().put("JAVA_HOME", javaHome);
    if (!usesRunner && !jvmOptions.isEmpty()) {
      // datax.py puts "." on the class path. The JVM rejects an archive unless that is empty.
      builder.directory(Files.createDirectories(home.resolve("empty")).toFile());
    }
    if (!usesRunner && STOCK_JDBC_PLUGIN.matcher(Files.readString(job)).find()) {
      // DataX's DriverLoader calls URLClassLoader.addURL by reflection. Java 8 ignores this
      // variable.
      builder.environment().put("JDK_JAVA_OPTIONS", "--add-opens=java.base/java.net=ALL-UNNAMED");
    }
    builder
        .environment()
        .merge(
            "PATH",
            Path.of(javaHome, "bin").toString(),
            (path, java) -> java + File.pathSeparator + path);
    return builder;
  }
}
