package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of a job file that are outside its reader and writer, under every host. */
public final class JobSettings {
  private static final String ERROR_LIMIT = "job.setting.errorLimit.";

  /** The converters parse these patterns without being given them. */
  private static final String BUILT_IN_DATE_PATTERN =
      "yyyy([-/]?)MM\\1dd( ?HH(:?)mm\\3ss(\\.S+)?)?";

  private final Function<String, Object> jobFile;
  private final OptionalDouble maxBadRowCount;
  private final OptionalDouble maxBadRowRatio;

  /** {@code jobFile} returns the value at a dotted path such as "job.setting", or null. */
  public JobSettings(Function<String, Object> jobFile) {
    this.jobFile = jobFile;
    maxBadRowCount = getNumber(ERROR_LIMIT + "record");
    maxBadRowRatio = getNumber(ERROR_LIMIT + "percentage");
    if (maxBadRowCount.orElse(0) < 0 || Math.abs(maxBadRowRatio.orElse(0) - 0.5) > 0.5) {
      throw LoadException.badJob(
          "job.setting.errorLimit is %s. Give \"record\" a count of 0 or more, and \"percentage\" a"
              + " ratio from 0 to 1, such as 0.02.",
          jobFile.apply("job.setting.errorLimit"));
    }
  }

  /** Returns the number at a dotted path, or empty for a missing or blank value. */
  public OptionalDouble getNumber(String path) {
    Object value = jobFile.apply(path);
    try {
      return value == null || value.toString().trim().isEmpty()
          ? OptionalDouble.empty()
          : OptionalDouble.of(new BigDecimal(value.toString().trim()).doubleValue());
    } catch (NumberFormatException e) {
      throw LoadException.badJob("%s is \"%s\". Give a number.", path, value);
    }
  }

  public boolean hasErrorLimit() {
    return maxBadRowCount.isPresent() || maxBadRowRatio.isPresent();
  }

  /** Returns errorLimit's "record", or infinity. */
  public double getMaxBadRowCount() {
    return maxBadRowCount.orElse(Double.POSITIVE_INFINITY);
  }

  /** Returns errorLimit's "percentage", or 1. As in DataX, "record" turns it off. */
  public double getMaxBadRowRatio() {
    return maxBadRowCount.isPresent() ? 1 : maxBadRowRatio.orElse(1);
  }

  /** Returns a setting under common.column. */
  public String getColumnSetting(String name, String defaultValue) {
    return Objects.toString(jobFile.apply("common.column." + name), defaultValue);
  }

  /** Returns common.column.timeZone, or DataX's default for it. */
  public TimeZone getColumnTimeZone() {
    return TimeZone.getTimeZone(getColumnSetting("timeZone", "GMT+8"));
  }

  /** Returns the date patterns under common.column that the converters do not know. */
  public List<String> getCustomDatePatterns() {
    return Stream.concat(
            Stream.of(
                getColumnSetting("datetimeFormat", null), getColumnSetting("dateFormat", null)),
            getList("common.column.extraFormats").stream())
        .filter(Objects::nonNull)
        .map(Object::toString)
        .filter(pattern -> !pattern.replace("'", "").matches(BUILT_IN_DATE_PATTERN))
        .collect(Collectors.toList());
  }

  /** Returns the value that each pair of job.content gives to one option of its writer. */
  public List<String> getWriterOptionOfAllPairs(String name) {
    return getList("job.content").stream()
        .map(pair -> new Options(getObject(getObject(pair, "writer"), "parameter")))
        .map(writer -> writer.text(name, ""))
        .collect(Collectors.toList());
  }

  private List<?> getList(String path) {
    Object value = jobFile.apply(path);
    return value instanceof List ? (List<?>) value : Collections.emptyList();
  }

  private static Map<?, ?> getObject(Object parent, String name) {
    Object value = parent instanceof Map ? ((Map<?, ?>) parent).get(name) : null;
    return value instanceof Map ? (Map<?, ?>) value : Collections.emptyMap();
  }
}
