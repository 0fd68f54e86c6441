package io.dataxhive.spark.app;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;

/**
 * Stops queries for good at their second batch's commit, so that a test can kill the driver there.
 * Spark logs a line right before and right after the commit, on the query's own thread.
 */
final class StreamHold extends AbstractAppender {
  private static final Pattern QUERY =
      Pattern.compile("stream execution thread for ((before|after)_\\w+)");

  private final String folder;

  private StreamHold(String folder) {
    super("hold", null, null, false, Property.EMPTY_ARRAY);
    this.folder = folder;
  }

  /** A query named before_x or after_x creates a file of that name in the folder as it stops. */
  static void install(String folder) {
    StreamHold hold = new StreamHold(folder);
    hold.start();
    Logger logger =
        (Logger)
            LogManager.getLogger(
                "org.apache.spark.sql.execution.datasources.v2.WriteToDataSourceV2Exec");
    logger.addAppender(hold);
    logger.setLevel(Level.INFO);
  }

  @Override
  public void append(LogEvent event) {
    Matcher query = QUERY.matcher(event.getThreadName());
    String line = event.getMessage().getFormattedMessage();
    if (query.find()
        && line.contains("epoch: 1,")
        && line.endsWith(query.group(2).equals("before") ? " is committing." : " committed.")) {
      try {
        new File(folder, query.group(1)).createNewFile();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      while (true) {
        LockSupport.park();
      }
    }
  }
}
