package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.Summary;
import io.dataxhive.runtime.table.TargetOptions;

/** Determines what a failed load has done to its table or directory, and says so in a sentence. */
final class FailureOutcome {
  static final String NOTHING_CHANGED = "Nothing was changed.";
  static final String SCHEMA_CHANGED =
      "The job has created or altered a table, as its log shows, and has not undone that.";

  private final Load load;
  private final TargetOptions options;
  private final boolean hasChangedSchema;
  private boolean hasBegun;
  private boolean isUnknown;

  FailureOutcome(Load load, TargetOptions options, boolean hasChangedSchema) {
    this.load = load;
    this.options = options;
    this.hasChangedSchema = hasChangedSchema;
  }

  /** From here on, hdfswriter's preSql may have run. */
  synchronized void recordBegin() {
    hasBegun = true;
  }

  synchronized void recordFailure(Throwable failure) {
    isUnknown |=
        failure instanceof LoadException
            && ((LoadException) failure).kind() == LoadException.Kind.UNKNOWN_OUTCOME;
  }

  /** A commit's outcome is known only if it throws a LoadException. */
  synchronized void recordCommitFailure(Throwable failure) {
    isUnknown |= !(failure instanceof LoadException);
    recordFailure(failure);
  }

  /** A streaming commit whose reply is lost is not counted in the summary. */
  synchronized boolean mayHaveCommitted() {
    return isUnknown
        || load.getSummary().hasCommitted()
        || hasBegun && (options.isStreaming() || options.hasPreSql());
  }

  synchronized String describe(long badRowCount, boolean areTasksRunning) {
    Summary summary = load.getSummary();
    String committedRows =
        summary.hasCommitted()
            ? "These rows were committed to "
                + load.describe()
                + " before the failure, and they stay there: "
                + summary.describe(badRowCount)
            : "";
    if (isUnknown) {
      return ("It is not known whether the job's last commit changed "
              + load.describe()
              + ", so look there before you load the rows again. "
              + committedRows)
          .trim();
    }
    if (areTasksRunning && options.isStreaming()) {
      return "The job commits as it goes, so the rows that it commits before it stops stay in "
          + load.describe()
          + " ("
          + summary.rows()
          + " so far). The log line that starts with \"The load failed\" has the final count.";
    }
    if (summary.hasCommitted()) {
      return committedRows;
    }
    if (hasChangedSchema) {
      return "No rows were committed to " + load.describe() + ". " + SCHEMA_CHANGED;
    }
    return hasBegun && options.hasPreSql()
        ? "No rows were committed to "
            + load.describe()
            + ", but any statement of \"preSql\" that ran has not been undone."
        : "Nothing was changed in " + load.describe() + ".";
  }
}
