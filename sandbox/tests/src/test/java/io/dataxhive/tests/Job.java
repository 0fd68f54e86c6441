package io.dataxhive.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.dataxhive.sandbox.DataX;
import io.dataxhive.sandbox.Project;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds a job file, and runs it in a process of its own. */
final class Job {
  static final String FAIL = "!fail";

  private static final String FAULTY_DISK = "io.dataxhive.faults.FaultyFileSystem";

  private final EndToEnd test;
  private final String writer;
  private final Map<String, Object> parameter = new LinkedHashMap<>();
  private final Map<String, Object> setting = new HashMap<>();
  private final Map<String, Object> commonColumn = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> scripts = new ArrayList<>();
  private final Map<String, Object> container =
      new HashMap<>(
          Map.of("job", Map.of("sleepInterval", 50), "taskGroup", Map.of("sleepInterval", 5)));
  private final Map<String, Object> channel = new HashMap<>();
  private final List<Job> laterPairs = new ArrayList<>();
  private Map<String, Object> reader;
  private List<?> transformers = List.of();
  private int channels;
  private int rowsPerSecond;

  Job(EndToEnd test, String writer) {
    this.test = test;
    this.writer = writer;
  }

  /** A value of one of the scripted reader's kinds, such as "day" or "timestamp". */
  record Typed(String kind, String text) {}

  /** A record, as a line of a script. */
  static String row(Object... values) {
    return Stream.of(values).map(Job::cell).collect(Collectors.joining("\t"));
  }

  /** Records that hold the numbers from {@code from} up to {@code to}, and then {@code rest}. */
  static String numbered(int from, int to, Object... rest) {
    String tail = rest.length == 0 ? "" : "\t" + row(rest);
    return IntStream.range(from, to)
        .mapToObj(id -> row(id) + tail)
        .collect(Collectors.joining("\n"));
  }

  private static String cell(Object value) {
    Typed typed;
    if (value == null) {
      return "string";
    } else if (value instanceof Typed given) {
      typed = given;
    } else if (value instanceof byte[] bytes) {
      typed = new Typed("base64", Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof BigDecimal || value instanceof Double || value instanceof Float) {
      typed = new Typed("double", value.toString());
    } else {
      typed =
          new Typed(
              value instanceof Number ? "long" : value instanceof Boolean ? "bool" : "string",
              value.toString());
    }
    return typed.text == null
        ? typed.kind
        : typed.kind + ":" + URLEncoder.encode(typed.text, UTF_8);
  }

  /** Sets a key of the writer; null removes it. */
  Job with(String key, Object value) {
    parameter.compute(key, (name, old) -> value);
    return this;
  }

  Job setting(String key, Object value) {
    setting.put(key, value);
    return this;
  }

  /** Limits what DataX queues between each reader and its writer. */
  Job queueBytes(int bytes) {
    channel.put("byteCapacity", bytes);
    return this;
  }

  /** Limits each channel. */
  Job rowsPerSecond(int rows) {
    channel.put("speed", Map.of("record", rows));
    rowsPerSecond = rows;
    return this;
  }

  /** Adds a transformer that drops no row. The sandbox's runner does not even run it. */
  Job withIdleTransformer() {
    transformers =
        List.of(
            Map.of(
                "name",
                "dx_filter",
                "parameter",
                Map.of("columnIndex", 0, "paras", List.of("=", "-1"))));
    return this;
  }

  Job allowBadRows(int count) {
    return setting("errorLimit", Map.of("record", count));
  }

  Job commonColumn(String key, String value) {
    commonColumn.put(key, value);
    return this;
  }

  /** Sets the JVM's zone, which DataX takes from its own setting. */
  Job zone(String zone) {
    return commonColumn("timeZone", zone).property("user.timezone", zone);
  }

  Job property(String name, String value) {
    properties.put(name, value);
    return this;
  }

  Job environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Runs the job on a disk that fails at its nth rename or file. */
  Job faultyDisk(String fault, int count) {
    return with("hadoopConfig", Map.of("fs.file.impl", FAULTY_DISK, fault, count));
  }

  /** Holds the job at the cue just before its nth rename. Adds to {@link #faultyDisk}. */
  Job pauseAtRename(int count, Cue cue) {
    Map<Object, Object> settings =
        new HashMap<>((Map<?, ?>) parameter.getOrDefault("hadoopConfig", Map.of()));
    settings.put("fs.file.impl", FAULTY_DISK);
    settings.put("faulty.pause.at.rename", count);
    settings.put("faulty.reached", cue.reached().toString());
    settings.put("faulty.passed", cue.passed().toString());
    return with("hadoopConfig", settings);
  }

  /** Runs the job until it is killed just before its nth rename. */
  void diesAtRename(int count) throws IOException {
    assertThat(faultyDisk("faulty.halt.at.rename", count).start().exitCode()).isNotZero();
    with("hadoopConfig", null);
  }

  /** Turns DataX's task failover on. */
  Job retryTasks() {
    container.put(
        "task", Map.of("failOver", Map.of("maxRetryTimes", 3, "retryIntervalInMsec", 10)));
    return this;
  }

  Job heap(String size) {
    return javaOptions("-Xms" + size + " -Xmx" + size);
  }

  Job cores(int count) {
    return javaOptions("-XX:ActiveProcessorCount=" + count);
  }

  /** This variable overrides even the command line. */
  private Job javaOptions(String options) {
    environment.merge("_JAVA_OPTIONS", options, (old, added) -> old + " " + added);
    return this;
  }

  Job channels(int count) {
    channels = count;
    return this;
  }

  /** Adds a task of the scripted reader. */
  Job slice(String... lines) {
    scripts.add(String.join("\n", lines));
    return this;
  }

  Job reader(String name, Map<String, Object> settings) {
    reader = Map.of("name", name, "parameter", settings);
    return this;
  }

  /** Appends the other job's reader, transformers and writer to job.content. */
  Job addPair(Job other) {
    laterPairs.add(other);
    return this;
  }

  private Map<String, Object> createPair(Path jobDirectory) throws IOException {
    Path scriptDirectory = Files.createTempDirectory(jobDirectory, "scripts");
    for (int i = 0; i < Math.max(1, scripts.size()); i++) {
      Files.writeString(
          scriptDirectory.resolve("%05d".formatted(i)), scripts.isEmpty() ? "" : scripts.get(i));
    }
    return Map.of(
        "reader",
        reader != null
            ? reader
            : Map.of(
                "name", "scriptedreader", "parameter", Map.of("path", scriptDirectory.toString())),
        "transformer",
        transformers,
        "writer",
        Map.of("name", writer, "parameter", parameter));
  }

  Run start() throws IOException {
    return start(EndToEnd.datax);
  }

  Run start(DataX host) throws IOException {
    Path file = writeFile();
    return start(host.command(file, properties), file);
  }

  /** Starts {@code datax-hive SUBCOMMAND JOB ARGUMENTS}. */
  Run startCommand(String subcommand, String... arguments) throws IOException {
    Path file = writeFile();
    ProcessBuilder command = Project.createCommand(List.of(subcommand, file.toString()));
    command.command().addAll(List.of(arguments));
    return start(command, file);
  }

  private Run start(ProcessBuilder command, Path file) throws IOException {
    command.environment().putAll(S3Warehouse.getJobEnvironment());
    command.environment().putAll(environment);
    return test.started(new Run(command, file.resolveSibling("log")));
  }

  Path writeFile() throws IOException {
    Path folder = Files.createTempDirectory(test.folder, "job");
    int count = channels > 0 ? channels : Math.max(1, scripts.size());
    // Later releases of DataX heed only the job's limit. Zero is none.
    setting.put("speed", Map.of("channel", count, "record", count * rowsPerSecond));
    List<Map<String, Object>> content = new ArrayList<>(List.of(createPair(folder)));
    for (Job pair : laterPairs) {
      content.add(pair.createPair(folder));
    }
    Path file = folder.resolve("job.json");
    new ObjectMapper()
        .writeValue(
            file.toFile(),
            Map.of(
                "core", Map.of("container", container, "transport", Map.of("channel", channel)),
                "common", Map.of("column", commonColumn),
                "job", Map.of("setting", setting, "content", content)));
    return file;
  }

  /** Returns the log. */
  String succeeds() throws IOException {
    return start().succeeds();
  }

  String failsWith(String... phrases) throws IOException {
    return start().failsWith(phrases);
  }
}
