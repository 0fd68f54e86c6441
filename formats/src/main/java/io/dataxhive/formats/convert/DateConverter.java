package io.dataxhive.formats.convert;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Fills a date column. A time of day would be lost, so it makes a bad row. */
final class DateConverter extends TimeConverter {
  DateConverter(ValueRules rules) {
    super(rules);
  }

  @Override
  void putParsed(ColumnVector vector, int index, TimeText parsed) {
    if (parsed.nanos != 0 || parsed.seconds % TimeText.SECONDS_PER_DAY != 0) {
      throw timeOfDay();
    }
    ((LongColumnVector) vector).vector[index] = parsed.seconds / TimeText.SECONDS_PER_DAY;
  }

  @Override
  void putInstant(
      ColumnVector vector, int index, long epochMillis, int nanos, WallClock clock, boolean isDay) {
    long wall = clock.wallMillis(epochMillis);
    long day = Math.floorDiv(wall, WallClock.MILLIS_PER_DAY);
    long midnight = day * WallClock.MILLIS_PER_DAY;
    if (!isDay && (nanos != 0 || wall != midnight && !clock.startsDay(epochMillis))) {
      throw timeOfDay();
    }
    inRange(midnight / 1000);
    ((LongColumnVector) vector).vector[index] = day;
  }

  @Override
  public void putInstant(ColumnVector vector, int index, long epochSecond, int nanos) {
    long day = Math.floorDiv(rules.wallSeconds(epochSecond), TimeText.SECONDS_PER_DAY);
    if (nanos != 0 || rules.wallSeconds(epochSecond - 1) >= day * TimeText.SECONDS_PER_DAY) {
      throw timeOfDay();
    }
    putDay(vector, index, day);
  }

  private static BadValueException timeOfDay() {
    return new BadValueException(
        "the value has a time of day, which a date would lose; send the day alone, or use a"
            + " timestamp column");
  }
}
