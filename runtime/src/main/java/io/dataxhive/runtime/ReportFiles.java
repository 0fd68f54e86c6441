package io.dataxhive.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.util.Cleanup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The files of "reportFile" and "metricsFile". Each write replaces a file atomically. */
public final class ReportFiles {
  private static final String REPORT_FILE = "reportFile";
  private static final String METRICS_FILE = "metricsFile";

  private final Optional<Path> reportFile;
  private final Optional<Path> metricsFile;

  /** For a JSON report that the command line asks for. */
  public ReportFiles(Optional<Path> reportFile) {
    this.reportFile = reportFile.map(Path::toAbsolutePath);
    metricsFile = Optional.empty();
  }

  /** For the options of one pair's writer. */
  public ReportFiles(Options writer, JobSettings settings) {
    reportFile = parsePath(writer, REPORT_FILE, settings);
    metricsFile = parsePath(writer, METRICS_FILE, settings);
  }

  private static Optional<Path> parsePath(Options writer, String option, JobSettings settings) {
    writer.requireNoVariables(option);
    String path = writer.text(option, null);
    if (path == null) {
      return Optional.empty();
    }
    int useCount =
        Stream.of(REPORT_FILE, METRICS_FILE, BadRowsFile.OPTION)
            .mapToInt(name -> Collections.frequency(settings.getWriterOptionOfAllPairs(name), path))
            .sum();
    if (useCount > 1) {
      throw LoadException.badJob(
          "The file %s of \"%s\" is named by another option or pair too, which would overwrite it."
              + " Give each a file of its own.",
          path, option);
    }
    return Optional.of(Paths.get(path).toAbsolutePath());
  }

  /**
   * Replaces the previous run's report, so that a killed job does not appear to have succeeded.
   *
   * @throws LoadException if one of the files cannot be written
   */
  public void writeRunning(Instant startTime) {
    JobReport empty = new JobReport(startTime, Collections.emptyList(), null);
    metricsFile.ifPresent(path -> replaceFile(path, null));
    reportFile.ifPresent(
        path -> replaceFile(path, ReportFormats.formatJson(empty, RunStatus.RUNNING)));
  }

  /** Only logs a failure, as a scheduler would answer a failed job by loading its rows again. */
  public void write(JobReport report) {
    reportFile.ifPresent(
        path ->
            Cleanup.attempt(
                "write the report",
                () -> replaceFile(path, ReportFormats.formatJson(report, report.getStatus()))));
    metricsFile.ifPresent(
        path -> {
          String jobName = path.getFileName().toString().replaceFirst("\\.prom$", "");
          Cleanup.attempt(
              "write the metrics",
              () -> replaceFile(path, ReportFormats.formatMetrics(report, jobName)));
        });
  }

  /** With null for {@code content}, it only checks that the file could be replaced. */
  private static void replaceFile(Path path, String content) {
    try {
      if (Files.exists(path) && !Files.isRegularFile(path)) {
        throw new IOException("it is not a regular file");
      }
      if (!Files.isDirectory(path.getParent())) {
        Files.createDirectories(path.getParent());
      }
      // Not Files.createTempFile, whose result a collector under another user could not read.
      Path temporary = path.resolveSibling(".datax-hive-" + UUID.randomUUID() + ".tmp");
      try {
        Files.write(temporary, Objects.toString(content, "").getBytes(UTF_8));
        if (content != null) {
          Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
        }
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw LoadException.badJob(
          "The file %s for the job's report or metrics cannot be written (%s). Name a file in a"
              + " directory on this machine that the job's user may write to.",
          path, e);
    }
  }
}
