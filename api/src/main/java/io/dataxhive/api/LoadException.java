package io.dataxhive.api;

import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;

/** A failure whose message names the cause and the fix, for the person who runs the job. */
public final class LoadException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public static final String KERBEROS_HINT =
      "On a secure cluster, set \"haveKerberos\", \"kerberosPrincipal\" and"
          + " \"kerberosKeytabFilePath\".";

  /** What HDFS and HiveServer2 say to a client that has not logged in. */
  private static final Pattern WANTS_KERBEROS =
      Pattern.compile(
          "SIMPLE authentication is not enabled|cannot authenticate via|Unsupported mechanism"
              + " type|GSS initiate failed");

  /** Who has to act. */
  public enum Kind {
    /** The job's settings do not fit the target. */
    BAD_JOB,
    /** A row cannot be stored as it is. */
    BAD_ROW,
    /** Other data or another job is in the way. */
    CONFLICT,
    /** A server or file system failed. */
    CLUSTER,
    /** The commit may or may not have happened, so nothing may be cleaned up. */
    UNKNOWN_OUTCOME
  }

  private final Kind kind;
  private boolean isRetryable;

  public LoadException(Kind kind, String message, Throwable cause) {
    super(message, cause);
    this.kind = kind;
    isRetryable = (kind == Kind.CLUSTER || kind == Kind.UNKNOWN_OUTCOME) && !isPermanent(cause);
  }

  /** By class name, as this module imports nothing from Hadoop. */
  private static boolean isPermanent(Throwable cause) {
    if (cause instanceof SQLException) {
      return !isTransient((SQLException) cause);
    }
    return cause instanceof LoadException
        ? !((LoadException) cause).isRetryable
        : cause != null
            && cause.getClass().getSimpleName().matches("Access(Control|Denied)Exception");
  }

  /** False for the SQLSTATE classes of invalid data, logins, names, privileges and syntax. */
  public static boolean isTransient(SQLException failure) {
    return !String.valueOf(failure.getSQLState()).matches("(0A|22|23|28|3D|3F|42).*");
  }

  public static LoadException badJob(String format, Object... arguments) {
    return new LoadException(Kind.BAD_JOB, String.format(Locale.ROOT, format, arguments), null);
  }

  public static LoadException conflict(String format, Object... arguments) {
    return new LoadException(Kind.CONFLICT, String.format(Locale.ROOT, format, arguments), null);
  }

  /** For a conflict with a concurrent writer, which a later run need not meet again. */
  public static LoadException transientConflict(String format, Object... arguments) {
    return conflict(format, arguments).withRetryable(true);
  }

  public static LoadException badRows(String format, Object... arguments) {
    return new LoadException(Kind.BAD_ROW, String.format(Locale.ROOT, format, arguments), null);
  }

  /** Reports that {@code action}, such as "read the table", failed. */
  public static LoadException cluster(String action, Throwable cause) {
    return new LoadException(Kind.CLUSTER, "Could not " + action + ": " + explain(cause), cause);
  }

  /** For a task that runs on after its job has ended. */
  public static LoadException aborted() {
    return new LoadException(Kind.CLUSTER, "The job has been aborted.", null);
  }

  /** Appends a sentence to a message, which may lack its final period. */
  public static String appendSentence(String message, String sentence) {
    return message + (message.matches("(?s).*[.?!]") ? " " : ". ") + sentence;
  }

  /** The summary of a server's failure, with the fix if it is a known one. */
  public static String explain(Throwable failure) {
    String summary = summarize(failure);
    return asksForKerberos(summary) ? summary + ". " + KERBEROS_HINT : summary;
  }

  /** Whether a server's message means that the client has to log in with Kerberos. */
  public static boolean asksForKerberos(String message) {
    return WANTS_KERBEROS.matcher(message).find();
  }

  /** The first line of a failure: Hadoop and Hive put whole stack traces into messages. */
  public static String summarize(Throwable failure) {
    String message = failure.getMessage();
    return message == null ? failure.toString() : message.trim().split("\\R", 2)[0];
  }

  public Kind kind() {
    return kind;
  }

  /** Overrides what the kind and the cause imply, and returns this exception. */
  public LoadException withRetryable(boolean retryable) {
    isRetryable = retryable;
    return this;
  }

  /** Whether the cause may be gone in a later run of the same job. */
  public boolean isRetryable() {
    return isRetryable;
  }
}
