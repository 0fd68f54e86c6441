package io.dataxhive.api.util;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;

/** Finds the local times that some zone repeats or skips, for values whose zone is unknown. */
public final class ClockChanges {

  /** No zone sets its clocks back further at once. */
  public static final int MAX_SHIFT_SECONDS = 2 * 3600;

  private ClockChanges() {}

  /**
   * Returns the largest change, in seconds, of any zone's clocks between two local times, or 0.
   * Each time is the epoch second that it would be in UTC.
   */
  public static long findMaxShift(long from, long to) {
    Instant searchStart = Instant.ofEpochSecond(from).minus(Duration.ofDays(1));
    long maxShift = 0;
    for (String zone : ZoneId.getAvailableZoneIds()) {
      ZoneOffsetTransition change = ZoneId.of(zone).getRules().nextTransition(searchStart);
      if (change != null) {
        long before = change.getDateTimeBefore().toEpochSecond(ZoneOffset.UTC);
        long after = change.getDateTimeAfter().toEpochSecond(ZoneOffset.UTC);
        if (Math.min(before, after) <= to && from < Math.max(before, after)) {
          maxShift = Math.max(maxShift, Math.abs(before - after));
        }
      }
    }
    return maxShift;
  }
}
