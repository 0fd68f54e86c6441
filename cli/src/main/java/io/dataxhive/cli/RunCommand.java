package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.runtime.BadRowsFile;
import io.dataxhive.runtime.JobReport;
import io.dataxhive.runtime.ReportFiles;
import io.dataxhive.runtime.table.TargetOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** datax-hive run. */
@Command(
    name = "run",
    description = "Runs a job file. SIGTERM rolls back the tables that are not committed.",
    footer = {
      "  datax-hive run shop.json -Dday=2027-01-01 --report shop-report.json",
      "  datax-hive run shop.json --dry-run",
      "  datax-hive run shop.json --interval 5m"
    })
final class RunCommand implements Callable<Integer> {
  @Mixin private JobArguments arguments;

  @Option(names = "--dry-run", description = "Check the job against both sides, and write nothing.")
  private boolean isDryRun;

  @Option(names = "--report", paramLabel = "FILE", description = "Write a JSON report of the run.")
  private Optional<Path> reportFile = Optional.empty();

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = IntervalConverter.class,
      description = "Start a run at this interval, such as 30s, 5m or 1h, until SIGTERM.")
  private Duration interval;

  static final class IntervalConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      if (!text.matches("(?i)[1-9]\\d{0,5}[smh]")) {
        throw new TypeConversionException(
            "'" + text + "' is not an interval. Give a number and a unit, as in 30s, 5m or 1h.");
      }
      return Duration.parse("PT" + text);
    }
  }

  @Override
  public Integer call() {
    if (isDryRun && (interval != null || reportFile.isPresent())) {
      throw LoadException.badJob("--dry-run cannot be combined with --interval or --report.");
    }
    StopSignal.install();
    Instant startTime = Instant.now();
    JobDefinition job;
    try {
      job = arguments.readJob();
      validateJob(job, startTime);
    } catch (LoadException e) {
      new ReportFiles(reportFile).write(JobReport.combine(startTime, List.of(), e));
      throw e;
    }
    int exitCode = runJob(job, startTime);
    // Only the first run can show that the job file is invalid. A later failure may be temporary.
    if (interval == null || exitCode == ExitCode.INVALID_INPUT) {
      return exitCode;
    }
    while (sleepUnlessStopped(startTime.plus(interval))) {
      startTime = Instant.now();
      exitCode = runJob(job, startTime);
    }
    return exitCode;
  }

  private void validateJob(JobDefinition job, Instant startTime) {
    if (job.isDryRun() && (interval != null || reportFile.isPresent())) {
      throw LoadException.badJob(
          "job.setting.dryRun cannot be combined with --interval or --report. Remove one.");
    }
    for (PluginPair pair : job.getPairs()) {
      if (!isDryRun && !job.isDryRun()) {
        // A pair that is never reached must not keep the previous run's report.
        new ReportFiles(pair.getWriterOptions(), job.getSettings()).writeRunning(startTime);
      }
      if (interval != null && !new TargetOptions(pair.getWriterOptions()).isRepeatable()) {
        throw LoadException.badJob(
            "--interval needs the writeMode mirror, upsert, delete or overwrite, and no \"label\"."
                + " Otherwise each run would add the same rows again, or be skipped.");
      }
    }
  }

  /** Returns false if a stop is requested first. */
  private static boolean sleepUnlessStopped(Instant time) {
    try {
      StopSignal.runInterruptibly(() -> Thread.sleep(Duration.between(Instant.now(), time)));
      return true;
    } catch (LoadException stopped) {
      return false;
    }
  }

  private int runJob(JobDefinition job, Instant startTime) {
    ReportFiles files = new ReportFiles(reportFile);
    files.writeRunning(startTime);
    BadRowsFile.resetOpenedFiles();
    List<JobReport> reports = new ArrayList<>();
    Throwable firstFailure = null;
    for (PluginPair pair : job.getPairs()) {
      PairExecutor executor = new PairExecutor(job, pair, isDryRun || job.isDryRun());
      reports.add(executor.execute());
      Throwable failure = reports.getLast().getFailure().orElse(null);
      if (failure != null) {
        ConsoleLog.printFailure(executor.describeFailure(failure), failure);
        firstFailure = firstFailure == null ? failure : firstFailure;
        if (!job.continuesAfterFailedPair() || StopSignal.isRequested()) {
          break;
        }
      }
    }
    JobReport report = JobReport.combine(startTime, reports, firstFailure);
    files.write(report);
    return ExitCode.of(report);
  }
}
