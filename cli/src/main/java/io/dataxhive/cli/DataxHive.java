package io.dataxhive.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point of bin/datax-hive. */
@Command(
    name = "datax-hive",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = DataxHive.VersionProvider.class,
    sortOptions = false,
    usageHelpWidth = 100,
    description = "Loads databases into Hive. It runs DataX job files, with no DataX installed.",
    subcommands = {RunCommand.class, InitCommand.class, StatusCommand.class, RecoverCommand.class},
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      " 0:Success",
      " 1:Failure",
      " 2:An invalid command or job file",
      "75:A transient failure; the job can be retried"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  datax-hive init --source jdbc:mysql://db:3306/shop --username etl \\",
      "      --password-file /etc/datax/shop --metastore thrift://hive:9083 > shop.json",
      "  datax-hive run shop.json --report shop-report.json",
      "  datax-hive run shop.json --interval 5m",
      "  datax-hive status shop.json"
    })
public final class DataxHive {
  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Print stack traces, and the log of Hadoop and Hive.")
  private boolean isVerbose;

  private DataxHive() {}

  static final class VersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"datax-hive " + DataxHive.class.getPackage().getImplementationVersion()};
    }
  }

  public static void main(String[] arguments) {
    int exitCode = ExitCode.FAILURE;
    try {
      exitCode = execute(arguments);
    } catch (Error e) {
      ConsoleLog.printFailure(e);
    } finally {
      StopSignal.exit(exitCode);
    }
  }

  private static int execute(String[] arguments) {
    DataxHive root = new DataxHive();
    return new CommandLine(root)
        // A value such as a file name may begin with @.
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((failure, unused) -> printUsageError(failure))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              ConsoleLog.printFailure(failure);
              return ExitCode.of(failure);
            })
        .setExecutionStrategy(
            parsed -> {
              ConsoleLog.install(root.isVerbose);
              return new CommandLine.RunLast().execute(parsed);
            })
        .execute(arguments);
  }

  private static int printUsageError(ParameterException failure) {
    System.err.println("datax-hive: " + failure.getMessage());
    System.err.println(
        "See " + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitCode.INVALID_INPUT;
  }
}
