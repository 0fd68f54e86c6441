package io.dataxhive.formats.text;

import io.dataxhive.formats.codec.PrimitiveParser;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueText;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;

/** Hive tries a table's "timestamp.formats" first, and one may also match the usual spelling. */
final class TimestampFormats {
  static final String PROPERTY = "timestamp.formats";

  private TimestampFormats() {}

  /** Refuses a timestamp that these formats would read as another. */
  static ValueLimits.Check refuseMisread(TypeDescription type, String formats, boolean hive4) {
    PrimitiveParser parser =
        new PrimitiveParser(
            type, new ReadRules(hive4, null, null), Collections.singletonMap(PROPERTY, formats));
    TimestampColumnVector read = (TimestampColumnVector) Batches.vector(type);
    ByteSink text = new ByteSink(32);
    return (vector, index) -> {
      text.truncate(0);
      ValueText.print(type, vector, index, text);
      parser.parse(text.array(), 0, text.size(), read, 0);
      TimestampColumnVector sent = (TimestampColumnVector) vector;
      if (read.time[0] != sent.time[index] || read.nanos[0] != sent.nanos[index]) {
        throw new BadValueException(
            "by the table's timestamp.formats, Hive would read it as "
                + ValueText.of(type, read, 0)
                + "; unset that property");
      }
    };
  }
}
