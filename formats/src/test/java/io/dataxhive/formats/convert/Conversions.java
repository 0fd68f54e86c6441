package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.orc.OrcFormat;
import io.dataxhive.formats.schema.RowLayout;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Converts one value, and shows what was stored. */
final class Conversions {
  private Conversions() {}

  static ValueRules rules(String... datePatterns) {
    return new ValueRules(TimeZone.getTimeZone("GMT+8"), UTF_8, List.of(datePatterns));
  }

  static String stored(String type, Object value) {
    return stored(type, value, rules());
  }

  static String stored(String type, Object value, ValueRules rules) {
    RowLayout layout = TestRow.layout(TestRow.columns("c " + type), List.of(), "");
    RowConverter converter =
        new RowConverter(
            layout,
            layout.columns(),
            rules,
            type.endsWith("zone") ? ValueLimits.NONE : new OrcFormat(Map.of()));
    VectorizedRowBatch batch = Batches.create(converter.schema(), 1);
    converter.append(TestRow.of(value), batch);
    TypeDescription column = converter.schema().getChildren().get(0);
    if (batch.cols[0].isNull[0]) {
      return "NULL";
    }
    if (column.getCategory().isPrimitive()) {
      return ValueText.of(column, batch.cols[0], 0);
    }
    StringBuilder text = new StringBuilder();
    batch.cols[0].stringifyValue(text, 0);
    return text.toString();
  }

  /** The stored text, or "bad" for a bad row. */
  static String outcome(String type, Object value) {
    return outcome(type, value, rules());
  }

  static String outcome(String type, Object value, ValueRules rules) {
    try {
      return stored(type, value, rules);
    } catch (BadRowException e) {
      return "bad";
    }
  }
}
