package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import java.util.Collections;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Tells the records that "deleteWhen" marks. For one thread. */
final class DeleteCondition {
  private final String wanted;
  private final RowConverter converter;
  private final VectorizedRowBatch value;

  DeleteCondition(MergePlan plan, String column, ValueRules rules) {
    wanted = spelling(plan.options.deleteValue());
    RowLayout asText =
        RowLayout.byPosition(
            plan.fields().stream()
                .map(name -> new Column(name, "string"))
                .collect(Collectors.toList()));
    converter =
        new RowConverter(
            asText,
            Collections.singletonList(asText.columns().get(plan.fields().indexOf(column))),
            rules,
            ValueLimits.NONE);
    value = Batches.create(converter.schema(), 1);
  }

  /** Databases and files spell one flag as D or d, and as true, 1 or 1.0. */
  private static String spelling(String text) {
    String plain = text.trim().toLowerCase(Locale.ROOT);
    if (plain.equals("true") || plain.equals("false")) {
      return plain.equals("true") ? "1" : "0";
    }
    return plain.endsWith("0") && plain.contains(".")
        ? plain.replaceFirst("^(-?\\d+)\\.0+$", "$1")
        : plain;
  }

  boolean holdsFor(Row record) {
    value.reset();
    converter.append(record, value);
    return !value.cols[0].isNull[0]
        && spelling(((BytesColumnVector) value.cols[0]).toString(0)).equals(wanted);
  }
}
