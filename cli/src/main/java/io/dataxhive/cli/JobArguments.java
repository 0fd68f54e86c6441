package io.dataxhive.cli;

import io.dataxhive.api.util.TextFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that takes a job file. */
final class JobArguments {
  @Parameters(paramLabel = "JOB", description = "A DataX job file with this project's plugins.")
  private Path file;

  @Option(
      names = "-D",
      paramLabel = "NAME=VALUE",
      description = "The value of $${NAME} in the job file. It is also set as a system property.")
  private Map<String, String> variables = new HashMap<>();

  JobDefinition readJob() {
    variables.forEach(System::setProperty);
    JobDefinition job =
        JobDefinition.parse(TextFile.read(file, "job file"), file.toString(), System::getProperty);
    // As DataX does, so that both hosts write the same files.
    TimeZone.setDefault(job.getSettings().getColumnTimeZone());
    return job;
  }
}
