package io.dataxhive.formats.convert;

import io.dataxhive.api.LoadException;
import java.text.DateFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang.StringUtils;

/**
 * One of a job's own patterns, in SimpleDateFormat's letters. That class alone would change values:
 * it takes S for a count of milliseconds, so that .5 is .005, shifts a time by its offset, and
 * reads 27 as the year 27. So it gets only the fields that it handles well. Not for several
 * threads.
 */
public final class DatePattern {
  /** A run of one letter, quoted text, or one other character. */
  private static final Pattern TOKEN = Pattern.compile("(?s)([a-zA-Z])\\1*|'(?:[^']|'')+'|''|.");

  private static final Pattern NUMERIC = Pattern.compile("[yYwWDdFuHkKhmsS]+|[ML]{1,2}");
  private static final WallClock AS_WRITTEN = new WallClock(TimeZone.getTimeZone("UTC"));
  private static final String SEPARATOR = "|";
  private static final String FRACTION_MARK = "\0";
  private static final int FRACTION_DIGITS = 9;

  private final List<String> tokens = new ArrayList<>();

  /** Has one group for each token. */
  private final Pattern shape;

  private final int fraction;
  private final int zone;
  private final DateFormat wallFormat;
  private final DateFormat zonedFormat;
  private final DateFormat printer;

  public DatePattern(String pattern) {
    try {
      new SimpleDateFormat(pattern).toPattern();
    } catch (IllegalArgumentException e) {
      throw LoadException.badJob(
          "The date pattern \"%s\" is not valid (%s). Give a pattern such as yyyy-MM-dd.",
          pattern, e.getMessage());
    }
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      tokens.add(token.group());
    }
    fraction = find("S+");
    zone = find("[zZX]+");
    StringBuilder groups = new StringBuilder();
    StringJoiner fields = new StringJoiner(SEPARATOR);
    StringBuilder printed = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      groups.append(group(i));
      printed.append(
          i == fraction ? FRACTION_MARK : isWallField(i) ? asMeant(tokens.get(i)) : tokens.get(i));
      if (isWallField(i)) {
        fields.add(asMeant(tokens.get(i)));
      }
    }
    shape = Pattern.compile(groups.toString());
    printer = new SimpleDateFormat(printed.toString());
    wallFormat = new SimpleDateFormat(fields.toString());
    wallFormat.setTimeZone(AS_WRITTEN.zone());
    wallFormat.setLenient(false);
    zonedFormat = zone < 0 ? null : new SimpleDateFormat(fields + SEPARATOR + tokens.get(zone));
  }

  private int find(String letters) {
    int position = tokens.size() - 1;
    while (position >= 0 && !tokens.get(position).matches(letters)) {
      position--;
    }
    return position;
  }

  private boolean isField(int position) {
    char first = tokens.get(position).charAt(0);
    return first < 0x80 && Character.isLetter(first);
  }

  private boolean isWallField(int position) {
    return isField(position) && position != fraction && position != zone;
  }

  private boolean isNumeric(int position) {
    return position >= 0
        && position < tokens.size()
        && NUMERIC.matcher(tokens.get(position)).matches();
  }

  /** With no AM or PM, hh would read noon as midnight. With no week, YYYY would ignore the day. */
  private String asMeant(String field) {
    String hours = find("a+") < 0 ? field.replace('h', 'H') : field;
    return find("w+") < 0 ? hours.replace('Y', 'y') : hours;
  }

  private String group(int position) {
    String token = tokens.get(position);
    if (!isField(position)) {
      return "(" + Pattern.quote(token.replaceAll("'('?)", "$1")) + ")";
    }
    if (!isNumeric(position)) {
      return " *(\\S.{0,39}?)";
    }
    if (token.matches("[yY]{3,}")) {
      return " *(\\d{4})";
    }
    if (position == fraction && !isNumeric(position + 1)) {
      return "(\\d{1," + FRACTION_DIGITS + "})0*";
    }
    boolean fixedWidth = isNumeric(position + 1) || isNumeric(position - 1) && token.length() > 1;
    return fixedWidth ? " *(\\d{" + token.length() + "})" : " *(\\d{1,4})";
  }

  /** Returns false, and leaves {@code result} alone, for text that does not follow the pattern. */
  boolean parse(String text, TimeText result) {
    Matcher parts = shape.matcher(text);
    if (!parts.matches()) {
      return false;
    }
    StringJoiner fields = new StringJoiner(SEPARATOR);
    for (int i = 0; i < tokens.size(); i++) {
      if (isWallField(i)) {
        fields.add(parts.group(i + 1));
      }
    }
    Date wall = parseAll(wallFormat, fields.toString());
    Date instant =
        zone < 0 ? wall : parseAll(zonedFormat, fields + SEPARATOR + parts.group(zone + 1));
    if (wall == null || instant == null) {
      return false;
    }
    long offsetSeconds = (wall.getTime() - instant.getTime()) / 1000;
    if (Math.abs(offsetSeconds) > ZoneOffset.MAX.getTotalSeconds()) {
      return false;
    }
    result.set(
        TimeConverter.inRange(AS_WRITTEN.wallMillis(wall.getTime()) / 1000),
        fraction < 0 ? 0 : nanos(parts.group(fraction + 1)));
    if (zone >= 0 || tokens.contains("'Z'")) {
      result.zone = ZoneOffset.ofTotalSeconds((int) offsetSeconds);
    }
    return true;
  }

  private static int nanos(String digits) {
    return Integer.parseInt((digits + "000000000").substring(0, FRACTION_DIGITS));
  }

  private static Date parseAll(DateFormat format, String text) {
    ParsePosition end = new ParsePosition(0);
    Date parsed = format.parse(text, end);
    return end.getIndex() == text.length() ? parsed : null;
  }

  /** The fraction gets as many digits as the pattern has, or more if it needs them. */
  public String format(long epochMillis, int nanoOfSecond, TimeZone shownIn) {
    printer.setTimeZone(shownIn);
    String text = printer.format(new Date(epochMillis));
    if (fraction < 0) {
      return text;
    }
    String digits = StringUtils.leftPad(Integer.toString(nanoOfSecond), FRACTION_DIGITS, '0');
    return text.replace(
        FRACTION_MARK,
        StringUtils.rightPad(
            StringUtils.stripEnd(digits, "0"), tokens.get(fraction).length(), '0'));
  }
}
