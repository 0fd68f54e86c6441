package io.dataxhive.cli;

import io.dataxhive.runtime.JobReport;
import java.time.Instant;
import java.util.List;

/** The exit codes of the command. 3 is reserved for differences that a comparison finds. */
final class ExitCode {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;
  static final int INVALID_INPUT = 2;

  /** EX_TEMPFAIL of sysexits.h. */
  static final int RETRYABLE_FAILURE = 75;

  private ExitCode() {}

  static int of(JobReport report) {
    if (report.getFailure().isEmpty()) {
      return SUCCESS;
    }
    if (report.isRetryable()) {
      return RETRYABLE_FAILURE;
    }
    return report.isInvalidJob() ? INVALID_INPUT : FAILURE;
  }

  /** For a failure outside a load. */
  static int of(Throwable failure) {
    return of(JobReport.combine(Instant.now(), List.of(), failure));
  }
}
