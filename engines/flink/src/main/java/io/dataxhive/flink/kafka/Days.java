package io.dataxhive.flink.kafka;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** Names the day of a timestamp in one zone. */
final class Days {
  private final DateTimeFormatter format;
  private long lastSecond = Long.MIN_VALUE;
  private String lastDay;

  Days(ZoneId zone, String pattern) {
    format = DateTimeFormatter.ofPattern(pattern).withZone(zone);
  }

  String of(long epochMillis) {
    long second = Math.floorDiv(epochMillis, 1000L);
    if (second != lastSecond) {
      lastDay = format.format(Instant.ofEpochSecond(second));
      lastSecond = second;
    }
    return lastDay;
  }
}
