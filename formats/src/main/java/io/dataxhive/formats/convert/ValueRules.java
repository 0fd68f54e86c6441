package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.Instant;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;

/** What a source's values mean where they do not say so themselves. */
public final class ValueRules {
  private final WallClock clock;
  private final ZoneRules offsets;
  private final Charset charset;

  private final List<String> datePatterns;
  private final boolean roundsDecimals;

  /** {@code datePatterns} are SimpleDateFormat's, for text that is not spelled in a usual way. */
  public ValueRules(TimeZone zone, Charset charset, List<String> datePatterns) {
    this(zone, charset, datePatterns, false);
  }

  private ValueRules(
      TimeZone zone, Charset charset, List<String> datePatterns, boolean roundsDecimals) {
    this.datePatterns = new ArrayList<>(datePatterns);
    this.clock = new WallClock(zone);
    this.offsets = zone.toZoneId().getRules();
    this.charset = charset;
    this.roundsDecimals = roundsDecimals;
  }

  public static ValueRules standard() {
    return standard(TimeZone.getDefault());
  }

  static ValueRules standard(TimeZone zone) {
    return new ValueRules(zone, UTF_8, Collections.emptyList());
  }

  /** The same rules, with a decimal's extra fraction digits either rounded or refused. */
  public ValueRules withRoundDecimals(boolean round) {
    return new ValueRules(clock.zone(), charset, datePatterns, round);
  }

  boolean roundsDecimals() {
    return roundsDecimals;
  }

  List<String> datePatterns() {
    return datePatterns;
  }

  /** Relates epoch milliseconds and wall-clock text to each other. */
  WallClock clock() {
    return clock;
  }

  /** For sources that count by java.time, which differs from {@link #clock} about old dates. */
  long wallSeconds(long epochSecond) {
    return epochSecond + offsets.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
  }

  /** Relates bytes and text to each other. */
  Charset charset() {
    return charset;
  }
}
