package io.dataxhive.jdbc;

import io.dataxhive.api.source.ValueSink;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;

/** Shows instants as the wall-clock time of the zone that a job names. */
final class ShownZone {
  /** The first of January and of July 2025. */
  private static final long[] PROBES = {1_735_689_600L, 1_751_328_000L};

  private final ZoneRules rules;

  ShownZone(ZoneId zone) {
    rules = zone.getRules();
  }

  void put(long epochSecond, int nanos, ValueSink sink) {
    sink.putInstant(epochSecond + offsetAt(epochSecond), nanos, epochSecond);
  }

  boolean repeatsHourOf(long epochSecond) {
    return rules
            .getValidOffsets(
                LocalDateTime.ofEpochSecond(epochSecond + offsetAt(epochSecond), 0, ZoneOffset.UTC))
            .size()
        > 1;
  }

  boolean isFixedOffset() {
    return rules.isFixedOffset();
  }

  int offsetAt(long epochSecond) {
    return rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
  }

  /**
   * Identifies a zone as "+08:00", or with summer time as "+01:00/+02:00". Its name would not do:
   * MySQL gives only an abbreviation, which changes with the season.
   */
  static String offsets(LongToIntFunction offsetAt) {
    return Arrays.stream(PROBES)
        .mapToObj(probe -> ZoneOffset.ofTotalSeconds(offsetAt.applyAsInt(probe)).getId())
        .map(offset -> offset.replace("Z", "+00:00"))
        .distinct()
        .collect(Collectors.joining("/"));
  }
}
