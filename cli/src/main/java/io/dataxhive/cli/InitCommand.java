package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.source.Source;
import io.dataxhive.jdbc.JdbcSource;
import io.dataxhive.runtime.JobReport;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** datax-hive init. */
@Command(
    name = "init",
    description =
        "Checks a database and a metastore, and prints a job file that mirrors one into the other."
            + " It changes nothing.",
    footer = {
      "  datax-hive init --source jdbc:mysql://db:3306/shop --username etl \\",
      "      --password-file /etc/datax/shop --metastore thrift://hive:9083 > shop.json"
    })
final class InitCommand implements Callable<Integer> {
  private static final int CHANNEL_COUNT = 4;

  @Option(
      names = "--source",
      required = true,
      paramLabel = "JDBC_URL",
      description = "The source database.")
  private String jdbcUrl;

  @Option(
      names = "--username",
      required = true,
      paramLabel = "NAME",
      description = "The login at the source.")
  private String username;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file with that login's password.")
  private Path passwordFile;

  @Option(
      names = "--jdbc-driver-dir",
      paramLabel = "DIR",
      description = "The driver of a database other than MySQL and PostgreSQL.")
  private Path driverDirectory;

  @Option(
      names = "--metastore",
      required = true,
      paramLabel = "URI",
      description = "The Hive metastore, as thrift://host:9083.")
  private String metastoreUri;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "The Hive database. Default: ods.")
  private String database = "ods";

  @Option(
      names = "--conf-dir",
      paramLabel = "DIR",
      description = "The cluster's site files. Default: HADOOP_CONF_DIR and HIVE_CONF_DIR.")
  private Path confDirectory;

  @Option(
      names = "--kerberos-principal",
      paramLabel = "NAME",
      description = "The login on a secure cluster.")
  private String kerberosPrincipal;

  @Option(
      names = "--kerberos-keytab",
      paramLabel = "FILE",
      description = "That principal's keytab.")
  private Path kerberosKeytab;

  @Override
  public Integer call() {
    ConsoleLog.suppressJobLog();
    SourceAnalysis analysis;
    try (Source source =
        new JdbcSource(new Options(createReaderOptions()), new Options(Map.of()))) {
      analysis = new SourceAnalysis(source);
    }
    // A second dry run proves that the job passes without the tables that failed the first.
    JobReport report = executeDryRun(analysis);
    if (!report.isRetryable() && !report.getTableErrors().isEmpty()) {
      analysis.excludedTables.putAll(report.getTableErrors());
      report = executeDryRun(analysis);
    }
    if (report.getFailure().isPresent()) {
      ConsoleLog.printFailure(report.getFailure().get());
      return ExitCode.of(report);
    }
    printFindings(analysis);
    System.out.println(
        JobDefinition.JSON
            .writerWithDefaultPrettyPrinter()
            .writeValueAsString(createJob(analysis)));
    return ExitCode.SUCCESS;
  }

  private JobReport executeDryRun(SourceAnalysis analysis) {
    if (analysis.tableNames.isEmpty()) {
      throw LoadException.badJob(
          "The login %s sees no table in the source. Name a database in --source, and grant the"
              + " login SELECT on its tables.",
          username);
    }
    if (analysis.excludedTables.size() == analysis.tableNames.size()) {
      Map.Entry<String, String> first = analysis.excludedTables.entrySet().iterator().next();
      throw LoadException.conflict(
          "None of the source's %d tables can be loaded. The first is %s: %s",
          analysis.tableNames.size(), first.getKey(), first.getValue());
    }
    JobDefinition job = new JobDefinition(createJob(analysis));
    return new PairExecutor(job, job.getPairs().getFirst(), true).execute();
  }

  private static void printFindings(SourceAnalysis analysis) {
    analysis.excludedTables.forEach(
        (table, reason) -> ConsoleLog.printLine("Excluded " + table + ": " + reason));
    ConsoleLog.printLine(
        "The job mirrors %d of %d tables, and has passed a dry run."
            .formatted(
                analysis.tableNames.size() - analysis.excludedTables.size(),
                analysis.tableNames.size()));
    ConsoleLog.printLine(
        analysis
            .findIncrementalColumn()
            .map(
                column ->
                    ("Tables with the column \"%s\" (%d) are read incrementally. Remove"
                            + " \"incrementalColumn\" unless every update sets that column.")
                        .formatted(column.getKey(), column.getValue()))
            .orElse("No table has a column such as updated_at, so each run reads all rows."));
  }

  private Map<String, Object> createReaderOptions() {
    Map<String, Object> reader = new LinkedHashMap<>();
    reader.put("jdbcUrl", jdbcUrl);
    putPath(reader, "jdbcDriverDir", driverDirectory);
    reader.put("username", username);
    putPath(reader, "passwordFile", passwordFile);
    reader.put("tables", List.of("*"));
    return reader;
  }

  private Map<String, Object> createJob(SourceAnalysis analysis) {
    Map<String, Object> reader = createReaderOptions();
    if (!analysis.excludedTables.isEmpty()) {
      reader.put("excludeTables", List.copyOf(analysis.excludedTables.keySet()));
    }
    analysis
        .findIncrementalColumn()
        .ifPresent(column -> reader.put("incrementalColumn", column.getKey()));
    Map<String, Object> writer = new LinkedHashMap<>();
    writer.put("metaStoreUri", metastoreUri);
    putPath(writer, "confDir", confDirectory);
    if (kerberosPrincipal != null || kerberosKeytab != null) {
      writer.put("haveKerberos", true);
      writer.put("kerberosPrincipal", kerberosPrincipal);
      putPath(writer, "kerberosKeytabFilePath", kerberosKeytab);
    }
    writer.put("database", database);
    writer.put("table", analysis.getTablePattern());
    writer.put("writeMode", "mirror");
    writer.put("createTable", true);
    Map<String, Object> pair =
        new TreeMap<>(
            Map.of(
                "reader", new TreeMap<>(Map.of("name", "jdbcreader", "parameter", reader)),
                "writer", new TreeMap<>(Map.of("name", "hivewriter", "parameter", writer))));
    Map<String, Object> job = new LinkedHashMap<>();
    job.put("setting", Map.of("speed", Map.of("channel", CHANNEL_COUNT)));
    job.put("content", List.of(pair));
    return Map.of("job", job);
  }

  private static void putPath(Map<String, Object> options, String name, Path path) {
    if (path != null) {
      options.put(name, path.toAbsolutePath().normalize().toString());
    }
  }
}
