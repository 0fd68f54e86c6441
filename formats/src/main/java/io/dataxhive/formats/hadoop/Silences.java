package io.dataxhive.formats.hadoop;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Measures how long other jobs have sent no heartbeat, by this machine's clock alone. */
public final class Silences {
  /** For each job: its last heartbeat, and when this job first saw that. */
  private final Map<Object, long[]> lastHeard = new HashMap<>();

  /** {@code lastBeat} may be a time on any clock. */
  public long millis(Object job, long lastBeat) {
    long now = System.nanoTime();
    long[] heard =
        lastHeard.merge(
            job, new long[] {lastBeat, now}, (old, next) -> old[0] == next[0] ? old : next);
    return TimeUnit.NANOSECONDS.toMillis(now - heard[1]);
  }
}
