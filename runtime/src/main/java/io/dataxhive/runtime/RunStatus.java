package io.dataxhive.runtime;

import java.util.Locale;

/** The state of a job or of one of its tables, as the report gives it in lower case. */
enum RunStatus {
  RUNNING,
  SUCCEEDED,
  FAILED,
  /** The table's load did not start. */
  SKIPPED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
