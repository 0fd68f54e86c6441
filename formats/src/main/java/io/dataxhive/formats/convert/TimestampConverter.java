package io.dataxhive.formats.convert;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;

/**
 * Fills a timestamp column with wall-clock time, or with instants where the type ("with local time
 * zone") or the file format holds those.
 */
final class TimestampConverter extends TimeConverter {
  private static final long NO_INSTANT = Long.MIN_VALUE;

  private final boolean isInstantType;

  /** The zone in which wall-clock time becomes an instant, or null if it is stored as it is. */
  private final ZoneId zone;

  /** Null unless that zone changes its offset. */
  private final ZoneRules changingOffsets;

  private final int fixedOffsetSeconds;

  /** {@code zoneOfFormat} is null unless the format stores a timestamp as an instant. */
  TimestampConverter(ValueRules rules, TypeDescription type, ZoneId zoneOfFormat) {
    super(rules);
    isInstantType = type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT;
    zone = isInstantType ? rules.clock().zone().toZoneId() : zoneOfFormat;
    ZoneRules offsets = (zone == null ? ZoneOffset.UTC : zone).getRules();
    changingOffsets = offsets.isFixedOffset() ? null : offsets;
    fixedOffsetSeconds = offsets.getOffset(wallClock(0)).getTotalSeconds();
  }

  @Override
  void putParsed(ColumnVector vector, int index, TimeText parsed) {
    if (parsed.zone == null) {
      putWallClock(vector, index, parsed.seconds, parsed.nanos, NO_INSTANT);
      return;
    }
    long instant = wallClock(parsed.seconds).atZone(parsed.zone).toEpochSecond();
    if (isInstantType) {
      put(vector, index, inRange(instant), parsed.nanos);
    } else {
      putWallClock(vector, index, parsed.seconds, parsed.nanos, instant);
    }
  }

  @Override
  void putInstant(
      ColumnVector vector, int index, long epochMillis, int nanos, WallClock clock, boolean isDay) {
    long instant = Math.floorDiv(epochMillis, 1000L);
    if (isInstantType) {
      put(vector, index, inRange(instant), nanos);
    } else {
      long wall = clock.wallMillis(epochMillis);
      putWallClock(vector, index, Math.floorDiv(wall, 1000L), nanos, instant);
    }
  }

  @Override
  public void putInstant(ColumnVector vector, int index, long epochSecond, int nanos) {
    if (isInstantType) {
      put(vector, index, inRange(epochSecond), nanos);
    } else {
      putWallClock(vector, index, rules.wallSeconds(epochSecond), nanos, epochSecond);
    }
  }

  @Override
  public void putWallClock(
      ColumnVector vector, int index, long seconds, int nanos, long epochSecond) {
    inRange(seconds);
    long stored =
        changingOffsets == null ? seconds - fixedOffsetSeconds : instantOf(seconds, epochSecond);
    put(vector, index, isInstantType ? inRange(stored) : stored, nanos);
  }

  /** When summer time ends an hour comes twice, and only the source's instant says which it was. */
  private long instantOf(long wallSeconds, long sourceInstant) {
    List<ZoneOffset> offsets = changingOffsets.getValidOffsets(wallClock(wallSeconds));
    if (offsets.isEmpty()) {
      throw new BadValueException(
          "the value is stored as an instant, and the clocks of "
              + zone
              + " skip that time; "
              + (isInstantType ? "send it with its offset" : "set \"parquetUtcTimestamp\""));
    }
    long later = wallSeconds - offsets.get(offsets.size() - 1).getTotalSeconds();
    return later == sourceInstant ? later : wallSeconds - offsets.get(0).getTotalSeconds();
  }

  private static LocalDateTime wallClock(long seconds) {
    return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
  }

  private static void put(ColumnVector vector, int index, long seconds, int nanos) {
    Batches.setTime((TimestampColumnVector) vector, index, seconds, nanos);
  }
}
