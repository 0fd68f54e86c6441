package io.dataxhive.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import io.dataxhive.api.LoadException;
import io.dataxhive.runtime.JobReport;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the log to standard error, above a progress line that stays at the bottom. */
final class ConsoleLog extends AppenderBase<ILoggingEvent> {
  /** bin/datax-hive sets it, as Java cannot tell whether standard error is a terminal. */
  static final boolean IS_TERMINAL = Boolean.getBoolean("datax-hive.terminal");

  private static final String PROJECT_LOGGER = "io.dataxhive";
  private static final String CLEAR_LINE = "\r\u001b[K";

  /** It has the machine's zone, as it is created before a job sets the JVM's. */
  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  private static boolean isVerbose;
  private static String progressLine = "";

  private ConsoleLog() {}

  static void install(boolean verbose) {
    isVerbose = verbose;
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    context.reset();
    ConsoleLog appender = new ConsoleLog();
    appender.setContext(context);
    appender.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(verbose ? Level.INFO : Level.OFF);
    context.getLogger(PROJECT_LOGGER).setLevel(Level.INFO);
  }

  /** For a command that reports the results of a job itself. */
  static void suppressJobLog() {
    if (!isVerbose) {
      LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
      context.getLogger(PROJECT_LOGGER).setLevel(Level.OFF);
    }
  }

  static String formatTime(Instant time) {
    return TIME_FORMAT.format(time);
  }

  @Override
  protected void append(ILoggingEvent event) {
    String line =
        String.format(
            "%s %-5s %s",
            formatTime(event.getInstant()), event.getLevel(), event.getFormattedMessage());
    printLine(
        isVerbose && event.getThrowableProxy() != null
            ? line + "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy())
            : line);
  }

  static void printFailure(Throwable failure) {
    printFailure(JobReport.formatError(failure), failure);
  }

  static synchronized void printFailure(String message, Throwable failure) {
    if (isVerbose) {
      failure.printStackTrace();
    }
    boolean needsHint = !isVerbose && !(failure instanceof LoadException);
    printLine("datax-hive: " + message + (needsHint ? " (--verbose prints the stack trace)" : ""));
  }

  static synchronized void printLine(String line) {
    System.err.print(
        (progressLine.isEmpty() ? "" : CLEAR_LINE) + escapeControls(line) + "\n" + progressLine);
    System.err.flush();
  }

  /** A source's value or name must not send escape sequences to the terminal. */
  static String escapeControls(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "\uFFFD");
  }

  /** An empty {@code line} removes the progress line. */
  static synchronized void setProgressLine(String line) {
    progressLine = line;
    System.err.print(CLEAR_LINE + line);
    System.err.flush();
  }
}
