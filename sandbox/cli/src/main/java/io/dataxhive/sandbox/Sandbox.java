package io.dataxhive.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The commands of sandbox.sh. */
public final class Sandbox {
  /** Holds the folder of the servers that "up" started. */
  private static final Path POINTER = Project.ROOT.resolve(".sandbox");

  private static final String USAGE =
      """
      Usage: ./sandbox.sh demo                         start Hive, load a database, read it back, stop
             ./sandbox.sh up [--hive VERSION]          start an empty Hive on loopback (2 and 3 need JAVA8_HOME)
             ./sandbox.sh sql "HIVEQL"                 run statements
             ./sandbox.sh run JOB.json [-Dname=value]  run a DataX job
             ./sandbox.sh down                         stop Hive and delete its data\
      """;

  private Sandbox() {}

  public static void main(String[] arguments) throws InterruptedException {
    try {
      System.exit(execute(List.of(arguments)));
    } catch (IOException | SQLException | IllegalArgumentException e) {
      System.err.println("sandbox: " + e.getMessage());
      System.exit(1);
    }
  }

  private static int execute(List<String> arguments)
      throws IOException, SQLException, InterruptedException {
    String line = String.join(" ", arguments);
    if (line.equals("demo")) {
      return demo();
    } else if (line.equals("up")) {
      up(find().map(Hive::release).orElse(HiveRelease.V4_0));
    } else if (line.startsWith("up --hive ") && arguments.size() == 3) {
      up(HiveRelease.named(arguments.get(2)));
    } else if (line.equals("down")) {
      down();
    } else if (line.startsWith("sql ") && arguments.size() == 2) {
      Sql.print(running(), arguments.get(1));
    } else if (line.startsWith("run ")
        && arguments.stream().skip(2).allMatch(define -> define.matches("-D[^=]+=.*"))) {
      Map<String, String> variables = new HashMap<>();
      arguments.stream()
          .skip(2)
          .map(define -> define.substring(2).split("=", 2))
          .forEach(pair -> variables.put(pair[0], pair[1]));
      return run(running(), Path.of(arguments.get(1)), variables);
    } else {
      System.err.println(USAGE);
      return 2;
    }
    return 0;
  }

  private static Optional<Hive> find() throws IOException {
    return Files.exists(POINTER) ? Hive.find(Path.of(Files.readString(POINTER))) : Optional.empty();
  }

  private static void up(HiveRelease version) throws IOException, InterruptedException {
    if (find().isEmpty()) {
      Hive.requireAvailable(version);
      down();
      Path folder = Hive.newFolder();
      Files.writeString(POINTER, folder.toString());
      Hive.startDetached(folder, version);
    }
    Hive hive = running();
    if (hive.release() != version) {
      throw new IOException(
          "Hive " + hive.release() + " is running. Stop it with ./sandbox.sh down");
    }
    System.out.println(
        "metaStoreUri  " + hive.metastoreUri() + "\njdbcUrl       " + hive.jdbcUrl());
  }

  private static void down() throws IOException {
    find().ifPresent(Hive::close);
    if (Files.exists(POINTER)) {
      Hive.deleteFolder(Path.of(Files.readString(POINTER)));
      Files.delete(POINTER);
    }
  }

  private static Hive running() throws IOException {
    return find()
        .orElseThrow(() -> new IOException("Hive is not running. Start it with ./sandbox.sh up"));
  }

  /** The variables that the example jobs use. */
  public static Map<String, String> variables(Hive hive) throws IOException {
    Map<String, String> variables = new HashMap<>(SampleShop.variables(hive.folder()));
    variables.putAll(
        Map.of(
            "metaStoreUri",
            hive.metastoreUri(),
            "jdbcUrl",
            hive.jdbcUrl(),
            "landing",
            hive.folder().resolve("landing").toString(),
            "examples",
            Project.ROOT.resolve("examples").toString()));
    return variables;
  }

  private static int run(Hive hive, Path job, Map<String, String> given)
      throws IOException, InterruptedException {
    Map<String, String> variables = new HashMap<>(variables(hive));
    variables.putAll(given);
    DataX datax = DataX.prepare(hive.folder());
    System.out.println("Running " + job.getFileName() + " with " + datax.describe());
    return datax.command(job, variables).inheritIO().start().waitFor();
  }

  private static int demo() throws IOException, SQLException, InterruptedException {

    Path examples = Project.ROOT.resolve("examples");
    System.out.println("Starting Hive");
    try (Hive hive = Hive.startTied(Map.of())) {
      List<String> arguments =
          new ArrayList<>(List.of("run", examples.resolve("sandbox-to-hive.json").toString()));
      variables(hive).forEach((name, value) -> arguments.add("-D" + name + "=" + value));
      System.out.println("Running datax-hive run examples/sandbox-to-hive.json");
      int status = Project.createCommand(arguments).inheritIO().start().waitFor();
      if (status == 0) {
        System.out.println("Hive reads back:");
        Sql.print(hive, "SELECT * FROM ods.shop_customers; SELECT * FROM ods.shop_orders");
      }
      return status;
    }
  }
}
