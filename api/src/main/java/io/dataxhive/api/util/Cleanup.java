package io.dataxhive.api.util;

import io.dataxhive.api.LoadException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs steps whose failure must neither stop later steps nor hide the job's own outcome. */
public final class Cleanup {
  private static final Logger LOG = LoggerFactory.getLogger(Cleanup.class);

  /** One such step. */
  public interface Step {
    void run() throws Exception;
  }

  private Cleanup() {}

  /** Returns whether the step worked; if not, logs that {@code action} failed. */
  public static boolean attempt(String action, Step step) {
    try {
      step.run();
      return true;
    } catch (Exception | Error e) {
      // Hadoop's RawLocalFileSystem reports a full disk as an Error, also when a stream is closed.
      LOG.warn("Could not {}: {}", action, LoadException.summarize(e));
      return false;
    }
  }
}
