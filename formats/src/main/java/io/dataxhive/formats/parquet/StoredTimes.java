package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.convert.Batches;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.impl.DateUtils;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;

/** Turns the days and instants of one Parquet file into the days and times that Hive shows. */
final class StoredTimes {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final ReadRules rules;
  private final boolean julianDates;
  private final String writersZone;

  /** Impala stores wall-clock times as if they were UTC. */
  private final boolean holdsWallClock;

  /** Whether Hive shifts by java.util.TimeZone, which knows no offsets from before 1900. */
  private final boolean legacyOffsets;

  private ZoneRules int96Offsets;
  private TimeZone int96Zone;
  private ZoneRules serverOffsets;

  StoredTimes(FileMetaData file, Map<String, String> properties, ReadRules rules) {
    this.rules = rules;
    Map<String, String> footer = file.getKeyValueMetaData();
    writersZone = footer.get(ParquetClock.ZONE_KEY);
    julianDates =
        rules.convertsCalendars()
            && !(footer.containsKey(ParquetClock.PROLEPTIC_KEY)
                ? Boolean.parseBoolean(footer.get(ParquetClock.PROLEPTIC_KEY))
                : rules.conf().getBoolean("hive.parquet.date.proleptic.gregorian.default", false));
    holdsWallClock =
        rules.isOnExceptInHive3("hive.parquet.timestamp.skip.conversion", properties)
            && !Objects.toString(file.getCreatedBy(), "").startsWith("parquet-mr");
    legacyOffsets =
        footer.containsKey(ParquetClock.LEGACY_KEY)
            ? rules.convertsCalendars() && Boolean.parseBoolean(footer.get(ParquetClock.LEGACY_KEY))
            : writersZone == null
                && rules.isOnExceptInHive3(
                    "hive.parquet.timestamp.legacy.conversion.enabled", properties);
  }

  int day(int stored) {
    return julianDates ? DateUtils.convertDateToProleptic(stored) : stored;
  }

  void storeInt96(ByteBuffer stored, TimestampColumnVector vector, int index) {
    if (int96Offsets == null) {
      ZoneId zone =
          holdsWallClock
              ? ZoneOffset.UTC
              : writersZone == null ? rules.serverZone() : ZoneId.of(writersZone);
      int96Offsets = zone.getRules();
      int96Zone = TimeZone.getTimeZone(zone.normalized());
    }
    ByteBuffer bytes = stored.order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong(bytes.position());
    int day = bytes.getInt(bytes.position() + Long.BYTES) - ParquetClock.EPOCH_JULIAN_DAY;
    long second =
        (rules.convertsCalendars() ? DateUtils.convertDateToProleptic(day) : day) * SECONDS_PER_DAY
            + Math.floorDiv(nanos, NANOS_PER_SECOND);
    long offset =
        legacyOffsets ? int96Zone.getOffset(second * 1000) / 1000 : offset(int96Offsets, second);
    Batches.setTime(vector, index, second + offset, (int) Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  void storeUnits(
      long stored, TimestampLogicalTypeAnnotation type, TimestampColumnVector vector, int index) {
    long nanosPerUnit = ParquetClock.nanosPerUnit(type);
    long second = Math.floorDiv(stored, NANOS_PER_SECOND / nanosPerUnit);
    if (type.isAdjustedToUTC()) {
      serverOffsets = serverOffsets == null ? rules.serverZone().getRules() : serverOffsets;
      second += offset(serverOffsets, second);
    }
    long nanos = Math.floorMod(stored, NANOS_PER_SECOND / nanosPerUnit) * nanosPerUnit;
    Batches.setTime(vector, index, second, (int) nanos);
  }

  private static int offset(ZoneRules offsets, long second) {
    return offsets.getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
  }
}
