package io.dataxhive.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;

/** Prints a value of a source as text, and a nested one as the JSON that our writers read. */
public final class PrintedValue implements ValueSink {

  private String text;
  private boolean isJson;

  private PrintedValue() {}

  /** Null for NULL. Bytes are printed in Base64. */
  public static String of(SourceRow row, int field) {
    return print(row, field).text;
  }

  private static PrintedValue print(SourceRow row, int field) {
    PrintedValue value = new PrintedValue();
    row.put(field, value);
    return value;
  }

  public static String ofList(SourceRow elements) {
    return json(null, elements);
  }

  public static String ofMap(SourceRow keys, SourceRow values) {
    return json(entry -> String.valueOf(of(keys, entry)), values);
  }

  public static String ofStruct(List<String> names, SourceRow fields) {
    return json(names::get, fields);
  }

  /** An object, or with null for {@code names} an array. */
  private static String json(IntFunction<String> names, SourceRow values) {
    StringBuilder json = new StringBuilder(names == null ? "[" : "{");
    for (int i = 0; i < values.width(); i++) {
      json.append(i == 0 ? "" : ",");
      if (names != null) {
        quote(names.apply(i), json).append(':');
      }
      PrintedValue value = print(values, i);
      if (value.isJson || value.text == null) {
        json.append(value.text);
      } else {
        quote(value.text, json);
      }
    }
    return json.append(names == null ? ']' : '}').toString();
  }

  private static StringBuilder quote(String text, StringBuilder json) {
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    return json.append('"');
  }

  /** As Hive prints a timestamp. */
  public static String ofWallClock(long seconds, int nanos) {
    return LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC)
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
        .replace('T', ' ');
  }

  private void putJson(String literal) {
    text = literal;
    isJson = !literal.equals("NaN") && !literal.endsWith("Infinity");
  }

  @Override
  public void putNull() {
    text = null;
  }

  @Override
  public void putBoolean(boolean value) {
    putJson(Boolean.toString(value));
  }

  @Override
  public void putLong(long value) {
    putJson(Long.toString(value));
  }

  @Override
  public void putFloat(float value) {
    putJson(Float.toString(value));
  }

  @Override
  public void putDouble(double value) {
    putJson(Double.toString(value));
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    putJson(BigDecimal.valueOf(unscaled, scale).toPlainString());
  }

  @Override
  public void putNumber(String digits) {
    putJson(digits);
  }

  @Override
  public void putUtf8(byte[] bytes, int start, int length) {
    text = new String(bytes, start, length, UTF_8);
  }

  @Override
  public void putText(String value) {
    text = value;
  }

  @Override
  public void putBytes(byte[] bytes) {
    text = Base64.getEncoder().encodeToString(bytes);
  }

  @Override
  public void putDay(long epochDay) {
    text = LocalDate.ofEpochDay(epochDay).toString();
  }

  @Override
  public void putWallClock(long seconds, int nanos) {
    text = ofWallClock(seconds, nanos);
  }

  @Override
  public void putInstant(long wallSeconds, int nanos, long epochSecond) {
    putWallClock(wallSeconds, nanos);
  }

  @Override
  public void putZeroDate(String value) {
    text = value;
  }

  @Override
  public void putList(SourceRow elements) {
    text = ofList(elements);
    isJson = true;
  }

  @Override
  public void putMap(SourceRow keys, SourceRow values) {
    text = ofMap(keys, values);
    isJson = true;
  }

  @Override
  public void putStruct(List<String> names, SourceRow fields) {
    text = ofStruct(names, fields);
    isJson = true;
  }

  @Override
  public void putUnreadable(String reason) {
    text = "(unreadable)";
  }
}
