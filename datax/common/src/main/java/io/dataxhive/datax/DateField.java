package io.dataxhive.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.element.DateColumn;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.datax.host.DateColumnNanos;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.DatePattern;
import io.dataxhive.formats.convert.Moment;
import io.dataxhive.formats.convert.ValueText;
import io.dataxhive.formats.convert.WallClock;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;

/** The current date value of one field of the records. */
final class DateField implements Moment {
  private static final String DAY = "yyyy-MM-dd";
  private static final String TIME = "HH:mm:ss";
  private static final String DAY_AND_TIME = DAY + " " + TIME;

  /** The spelling by which a job asks for the fraction to be cut. */
  private static final String WHOLE_SECONDS = DAY + "' '" + TIME;

  private final WallClock clock;
  private final WallClock jvmClock = new WallClock(TimeZone.getDefault());
  private final boolean zonesDiffer;
  private final String dayPattern;
  private final String timePattern;
  private final String dayAndTimePattern;
  private final String onlyPattern;
  private final Map<String, DatePattern> customFormats = new HashMap<>();
  private final ByteSink text = new ByteSink(DAY_AND_TIME.length());
  private DateColumn value;

  /** {@code onlyPattern} replaces DataX's own for every kind of date, or is null. */
  DateField(TimeZone zone, JobSettings settings, String onlyPattern) {
    clock = new WallClock(zone);
    zonesDiffer = !zone.hasSameRules(jvmClock.zone());
    this.onlyPattern = onlyPattern;
    dayPattern = settings.getColumnSetting("dateFormat", DAY);
    timePattern = settings.getColumnSetting("timeFormat", TIME);
    dayAndTimePattern = settings.getColumnSetting("datetimeFormat", DAY_AND_TIME);
  }

  DateField of(DateColumn column) {
    value = column;
    return this;
  }

  @Override
  public long epochMillis() {
    return (Long) value.getRawData();
  }

  @Override
  public int getNanoOfSecond() {
    return DateColumnNanos.getNanoOfSecond(value);
  }

  /** JDBC drivers make a DATE at midnight in the JVM's zone, whichever they use for times. */
  @Override
  public WallClock clock() {
    return zonesDiffer
            && isDay()
            && !clock.startsDay(epochMillis())
            && jvmClock.startsDay(epochMillis())
        ? jvmClock
        : clock;
  }

  @Override
  public boolean isDay() {
    return value.getSubType() == DateColumn.DateType.DATE;
  }

  @Override
  public String text() {
    String own =
        isDay()
            ? dayPattern
            : value.getSubType() == DateColumn.DateType.TIME ? timePattern : dayAndTimePattern;
    String given = onlyPattern != null ? onlyPattern : own;
    String pattern = given.equals(WHOLE_SECONDS) ? DAY_AND_TIME : given;
    if (!pattern.equals(DAY) && !pattern.equals(TIME) && !pattern.equals(DAY_AND_TIME)) {
      return format(pattern);
    }
    long wall = clock().wallMillis(epochMillis());
    text.truncate(0);
    ValueText.printDayAndTime(wall, text);
    int start = pattern.equals(TIME) ? text.size() - TIME.length() : 0;
    if (pattern.equals(DAY)) {
      text.truncate(text.size() - TIME.length() - 1);
    } else if (onlyPattern == null && !given.equals(WHOLE_SECONDS)) {
      // DataX ships these patterns, so they do not say that the job wants the fraction cut.
      ValueText.printFraction(getNanoOfSecond(), 9, text);
    }
    return new String(text.array(), start, text.size() - start, UTF_8);
  }

  /** For messages, which must show even a value that cannot be stored. */
  String show() {
    return format(isDay() ? DAY : DAY_AND_TIME + ".SSS");
  }

  private String format(String pattern) {
    return customFormats
        .computeIfAbsent(pattern, DatePattern::new)
        .format(epochMillis(), getNanoOfSecond(), clock().zone());
  }
}
