package io.dataxhive.formats.convert;

import io.dataxhive.formats.schema.Column;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.TypeDescription;

/**
 * Fills a column of {@link Column#withNumbersAsText}. It accepts the values that the declared float
 * or double type accepts, and stores the source's digits instead of the nearest binary value.
 */
final class NumberAsTextConverter extends Converter {
  private static final String LITERAL_CHARACTERS = "0123456789.-+eE";

  private final FloatingConverter validator;
  private final DoubleColumnVector nearest = new DoubleColumnVector(1);
  private final StringConverter output;
  private final NumberText number = new NumberText();

  NumberAsTextConverter(ValueRules rules, TypeDescription type) {
    super(rules);
    validator =
        new FloatingConverter(rules, TypeDescription.fromString(Column.getDeclaredType(type)));
    output = new StringConverter(rules, type);
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    String stripped = Blanks.strip(text);
    if (stripped.isEmpty()) {
      putNull(vector, index);
    } else {
      validator.putText(nearest, 0, stripped);
      output.putText(vector, index, toLiteral(stripped));
    }
  }

  /** Formats a valid number so that Hive parses it: without separators, and with Java's NaN. */
  private String toLiteral(String text) {
    if (!Double.isFinite(nearest.vector[0])) {
      return Double.toString(nearest.vector[0]);
    }
    if (StringUtils.containsOnly(text, LITERAL_CHARACTERS)) {
      return text;
    }
    number.parse(text);
    return number.toBigDecimal().toString();
  }
}
