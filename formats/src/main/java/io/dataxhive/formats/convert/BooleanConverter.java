package io.dataxhive.formats.convert;

import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Fills a boolean column. */
final class BooleanConverter extends Converter {
  private static final String REASON = "a boolean must be true, false, yes, no, 1 or 0";

  BooleanConverter(ValueRules rules) {
    super(rules);
  }

  @Override
  public void putLong(ColumnVector vector, int index, long value) {
    if (value != 0 && value != 1) {
      throw new BadValueException(REASON);
    }
    ((LongColumnVector) vector).vector[index] = value;
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    switch (Blanks.strip(text).toLowerCase(Locale.ROOT)) {
      case "":
        putNull(vector, index);
        break;
      case "true":
      case "t":
      case "yes":
      case "y":
      case "1":
      case "1.0":
        putLong(vector, index, 1);
        break;
      case "false":
      case "f":
      case "no":
      case "n":
      case "0":
      case "0.0":
        putLong(vector, index, 0);
        break;
      default:
        throw new BadValueException(REASON);
    }
  }
}
