package io.dataxhive.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The releases of Java that some of the programs under test need, as they run on no later one. */
public enum OlderJava {
  /** For Hive 2 and 3. */
  JAVA8,
  /** For Spark 3.5, Trino 434 and Addax. */
  JAVA17;

  private Optional<String> find() {
    return Optional.ofNullable(System.getenv(name() + "_HOME"))
        .filter(home -> !home.isBlank())
        .map(home -> Path.of(home).toAbsolutePath().toString())
        .filter(home -> Files.isExecutable(Path.of(Project.java(home))));
  }

  /** What keeps {@code program} from running here, if this Java is missing. */
  public Optional<String> whyUnavailable(String program) {
    return find().isPresent()
        ? Optional.empty()
        : Optional.of(
            "%s needs Java %s. Set %s_HOME to the folder that holds its bin/java"
                .formatted(program, name().substring("JAVA".length()), name()));
  }

  /** The value for JAVA_HOME. */
  public String home() {
    return find()
        .orElseThrow(() -> new IllegalStateException(whyUnavailable("This").orElseThrow()));
  }
}
