package io.dataxhive.api.util;

import io.dataxhive.api.LoadException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Paces the wait for a lock, logs who holds it, and ends it at the job's limit. */
public final class LockWait {
  private static final Logger LOG = LoggerFactory.getLogger(LockWait.class);
  private static final long LONGEST_PAUSE_MILLIS = 1000;
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final String subject;
  private final long limitSeconds;
  private final long start = System.nanoTime();
  private long nextReport = start;
  private long pause = 50;

  public LockWait(Object subject, long limitSeconds) {
    this.subject = subject.toString();
    this.limitSeconds = limitSeconds;
  }

  /** Returns when it is time to ask again. */
  public void pause(String holders) {
    long now = System.nanoTime();
    if (now - start > TimeUnit.SECONDS.toNanos(limitSeconds)) {
      throw LoadException.transientConflict(
          "%s stayed locked for %d seconds, by %s. Run the job again when that has ended, or raise"
              + " \"lockWaitSeconds\".",
          subject, limitSeconds, holders);
    }
    if (now - nextReport >= 0) {
      LOG.info("Waiting for a lock on {}, held by {}", subject, holders);
      nextReport = now + REPORT_NANOS;
    }
    // Uneven, so that two jobs that step back from each other do not meet again.
    Background.pause(
        pause + ThreadLocalRandom.current().nextLong(pause), "wait for a lock on " + subject);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
  }
}
