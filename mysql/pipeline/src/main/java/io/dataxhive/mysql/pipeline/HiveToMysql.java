package io.dataxhive.mysql.pipeline;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.PropertiesFile;
import io.dataxhive.api.util.TextFile;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The command line. */
@Command(
    name = "hive-to-mysql",
    description = "Sets up a daily pipeline from a Hive query to a MySQL table.",
    subcommands = DailyRun.class,
    sortOptions = false)
public final class HiveToMysql implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "QUERY_FILE",
      description = "A file with one SELECT, in which '$${dt}' is the day.")
  private String queryFile;

  @Option(
      names = {"-e", "--query"},
      paramLabel = "QUERY",
      description = "The query itself, in place of a file.")
  private String queryText;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      defaultValue = "HiveToMysql.properties",
      description = "The properties file. Default: ${DEFAULT-VALUE}.")
  private Path config;

  @Option(names = "--dry-run", description = "Print the statements and files, and create nothing.")
  private boolean dryRun;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  private boolean help;

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new HiveToMysql())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof LoadException || failure instanceof IOException)) {
                throw failure;
              }
              command.getErr().println(failure.getMessage());
              return 1;
            });
  }

  /** The jar that holds this command, and Hive's driver. */
  static Path jar() {
    URL location = HiveToMysql.class.getProtectionDomain().getCodeSource().getLocation();
    return Paths.get(URI.create(location.toString()));
  }

  @Override
  public Integer call() {
    if ((queryFile == null) == (queryText == null)) {
      throw new ParameterException(spec.commandLine(), "Give either QUERY_FILE or --query.");
    }
    // Users also pass the query itself without --query, and no file has such a name.
    if (queryFile != null && queryFile.matches("(?is)\\s*(select|with)\\s.*")) {
      queryText = queryFile;
    }
    Query query =
        new Query(
            queryText == null ? TextFile.read(Paths.get(queryFile), "query file") : queryText);
    PipelineSettings settings =
        new PipelineSettings(PropertiesFile.read(config, new SettingsSyntax()));
    new PipelineSetup(settings, query, spec.commandLine().getOut()).run(dryRun);
    return 0;
  }
}
