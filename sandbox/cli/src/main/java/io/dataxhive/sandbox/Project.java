package io.dataxhive.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds what the build has made. */
public final class Project {
  public static final Path ROOT =
      Path.of(System.getProperty("sandbox.project", ".")).toAbsolutePath().normalize();
  public static final Path PACKAGE = ROOT.resolve("package/target/datax-hive");

  private Project() {}

  /** The classes of a sandbox module, and those that it needs. */
  public static String classPath(String module) throws IOException {
    return classPath(module, "classes");
  }

  /** The same, with a file in the module's target folder for its own classes. */
  static String classPath(String module, String own) throws IOException {
    return classPathOfBuild(module + "/target", own);
  }

  /** The same for a build folder below sandbox. */
  static String classPathOfBuild(String folder, String own) throws IOException {
    Path target = ROOT.resolve("sandbox").resolve(folder);
    return target.resolve(own)
        + File.pathSeparator
        + Files.readString(target.resolve("classpath.txt")).trim();
  }

  static String java(String javaHome) {
    return Path.of(javaHome, "bin", "java").toString();
  }

  /** Returns the packaged bin/datax-hive with these arguments, on this JVM's Java. */
  public static ProcessBuilder createCommand(List<String> arguments) {
    ProcessBuilder command = new ProcessBuilder(PACKAGE.resolve("bin/datax-hive").toString());
    command.command().addAll(arguments);
    Hive.forgetCluster(command);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return command;
  }

  /** Runs a short command, and fails with its output if it fails. */
  public static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(output);
    }
    return output;
  }

  public static void deleteTree(Path root) throws IOException {
    if (Files.exists(root)) {
      try (Stream<Path> paths = Files.walk(root)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
