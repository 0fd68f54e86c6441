package io.dataxhive.sandbox.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.element.BoolColumn;
import com.alibaba.datax.common.element.BytesColumn;
import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.StringColumn;
import java.math.BigDecimal;
import java.text.DateFormat;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/** Makes columns from text, by the type names of DataX's readers. */
final class Columns {
  private Columns() {}

  /** Throws IllegalArgumentException for text that is not of the type. */
  static Column parse(String type, String text, DateFormat... dateFormats) {
    switch (type.toLowerCase(Locale.ROOT)) {
      case "string":
        return new StringColumn(text);
      case "long":
        return new LongColumn(text == null ? null : new BigDecimal(text).toBigInteger());
      case "double":
        return new DoubleColumn(text);
      case "bool":
      case "boolean":
        if (text != null && !text.matches("(?i)true|false")) {
          throw new IllegalArgumentException("not a boolean: " + text);
        }
        return new BoolColumn(text == null ? null : Boolean.valueOf(text));
      case "bytes":
        return new BytesColumn(text == null ? null : text.getBytes(UTF_8));
      case "date":
        return new DateColumn(text == null ? null : epochMillis(text, dateFormats));
      default:
        throw new UnsupportedOperationException("Unknown column type " + type);
    }
  }

  private static Long epochMillis(String text, DateFormat... formats) {
    return Arrays.stream(formats)
        .map(format -> format.parse(text, new java.text.ParsePosition(0)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("not a date: " + text))
        .getTime();
  }
}
