package io.dataxhive.sandbox;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The releases of Hive that the sandbox can run. */
public enum HiveRelease {
  V2_1("2.1", "hive-schema-1.2.0", "upgrade-1.2.0-to-2.0.0", "upgrade-2.0.0-to-2.1.0"),
  V2_3("2.3", V2_1, "upgrade-2.1.0-to-2.2.0", "upgrade-2.2.0-to-2.3.0"),
  V3_1("3", "hive-schema-3.1.0"),
  V4_0("4", "hive-schema-4.0.0"),
  V4_1("4.1", V4_0, "changes-of-4.1"),
  V4_2("4.2", V4_1, "changes-of-4.2");

  /** The value of sandbox.hive. With a dot, it also picks the Maven profile that builds it. */
  private final String key;

  /** The scripts that make the metastore's schema. */
  final List<String> schema = new ArrayList<>();

  HiveRelease(String key, String... scripts) {
    this.key = key;
    schema.addAll(List.of(scripts));
  }

  HiveRelease(String key, HiveRelease earlier, String... upgrades) {
    this(key, upgrades);
    schema.addAll(0, earlier.schema);
  }

  /** The release in the system property sandbox.hive, else 4.0. */
  public static HiveRelease chosen() {
    return named(System.getProperty("sandbox.hive", V4_0.key));
  }

  static HiveRelease named(String key) {
    return Stream.of(values())
        .filter(release -> release.key.equals(key))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("The sandbox has Hive " + keys() + ", not " + key));
  }

  private static String keys() {
    return Stream.of(values()).map(release -> release.key).collect(Collectors.joining(", "));
  }

  public int major() {
    return key.charAt(0) - '0';
  }

  /** What keeps it from running here, if anything does. */
  Optional<String> whyUnavailable() {
    return major() < 4 ? OlderJava.JAVA8.whyUnavailable("Hive " + key) : Optional.empty();
  }

  /** The start of the command that runs its servers. */
  List<String> java() {
    return major() < 4 ? List.of(Project.java(OlderJava.JAVA8.home())) : Server.currentJava();
  }

  String mainClass() {
    return "io.dataxhive.sandbox.hive" + major() + ".HiveServers";
  }

  /** The jars of its servers. */
  public String classPath() throws IOException {
    return Project.classPathOfBuild(
        "hive" + major() + "/target/" + (key.contains(".") ? key : ""), "classes");
  }

  @Override
  public String toString() {
    return key;
  }
}
