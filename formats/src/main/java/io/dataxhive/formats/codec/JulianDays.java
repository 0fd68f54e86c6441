package io.dataxhive.formats.codec;

import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ValueLimits;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.DateUtils;

/** Renumbers the days before 15 October 1582, for readers that take them as Julian. */
public final class JulianDays {
  /** Renumbers each date, and leaves other types alone. */
  public static final ValueLimits DATES =
      (type, isColumn) ->
          type.getCategory() == TypeDescription.Category.DATE ? JulianDays::renumberDate : null;

  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long MILLIS_PER_DAY = TimeUnit.DAYS.toMillis(1);

  private JulianDays() {}

  /** The days since 1970 at which such a reader shows the year, month and day of this one. */
  public static int of(long epochDay) {
    if (epochDay >= FIRST_GREGORIAN_DAY) {
      return (int) epochDay;
    }
    int day = DateUtils.convertDateToHybrid((int) epochDay);
    if (DateUtils.convertDateToProleptic(day) != epochDay) {
      throw new BadValueException(
          "Hive has no days from 5 to 14 October 1582 in this format, as its calendar skips them;"
              + " use a string column");
    }
    return day;
  }

  private static void renumberDate(ColumnVector vector, int index) {
    long[] days = ((LongColumnVector) vector).vector;
    days[index] = of(days[index]);
  }

  /** For a vector of wall-clock times. */
  public static void renumberTime(ColumnVector vector, int index) {
    long[] millis = ((TimestampColumnVector) vector).time;
    long day = Math.floorDiv(millis[index], MILLIS_PER_DAY);
    millis[index] += (of(day) - day) * MILLIS_PER_DAY;
  }
}
