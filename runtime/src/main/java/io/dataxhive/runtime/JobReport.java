package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The result of one run of a job. */
public final class JobReport {
  final Instant startTime;
  final Instant endTime = Instant.now();
  final List<TableReport> tables;

  /** Null if the job has succeeded. */
  private final Throwable failure;

  JobReport(Instant startTime, List<TableReport> tables, Throwable failure) {
    this.startTime = startTime;
    this.tables = tables;
    this.failure = failure;
  }

  /**
   * Returns one report for the pairs of a job file.
   *
   * @param failure the job's failure, or null if every pair has succeeded
   */
  public static JobReport combine(Instant startTime, List<JobReport> pairs, Throwable failure) {
    return new JobReport(
        startTime,
        pairs.stream().flatMap(pair -> pair.tables.stream()).collect(Collectors.toList()),
        failure);
  }

  /** Returns the message of a failure, with the class name if it was unexpected. */
  public static String formatError(Throwable failure) {
    return failure instanceof LoadException ? failure.getMessage() : String.valueOf(failure);
  }

  public Optional<Throwable> getFailure() {
    return Optional.ofNullable(failure);
  }

  /** Returns the error of each table that has failed, by the name of its source. */
  public Map<String, String> getTableErrors() {
    Map<String, String> errors = new TreeMap<>();
    tables.stream()
        .filter(table -> table.status == RunStatus.FAILED)
        .forEach(table -> errors.put(table.source, table.error));
    return errors;
  }

  RunStatus getStatus() {
    return failure == null ? RunStatus.SUCCEEDED : RunStatus.FAILED;
  }

  /** Whether the same job may succeed if it is run again, and then cannot duplicate a row. */
  public boolean isRetryable() {
    return failure instanceof LoadException
        && ((LoadException) failure).isRetryable()
        && tables.stream().allMatch(table -> table.isIdempotent || !table.mayHaveCommitted);
  }

  /** Whether the job was rejected for its options, and has committed nothing. */
  public boolean isInvalidJob() {
    return failure instanceof LoadException
        && ((LoadException) failure).kind() == LoadException.Kind.BAD_JOB
        && !isRetryable()
        && tables.stream()
            .noneMatch(table -> table.mayHaveCommitted || table.status == RunStatus.SUCCEEDED);
  }
}
