package io.dataxhive.formats.convert;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Converts the values of a row for some columns, with one converter for each, chosen once. */
public final class RowConverter {
  /**
   * From this width, a row's vectors crowd each other out of the processor's cache, and most of its
   * values are often null. So a batch starts as all nulls, and a null touches no vector.
   */
  private static final int WIDE = 64;

  private final RowLayout layout;
  private final int width;
  private final RowLayout.Slot[] slots;
  private final int[] fields;
  private final boolean[] required;
  private final Converter[] converters;
  private final TypeDescription schema;
  private final boolean skipsNulls;
  private final String whyNullsComeLast;

  /** Refuses a constant among {@code columns} that does not fit its type. */
  public RowConverter(
      RowLayout layout, List<RowLayout.Slot> columns, ValueRules rules, ValueLimits limits) {
    this.layout = layout;
    width = layout.fields().size();
    slots = columns.toArray(new RowLayout.Slot[0]);
    schema = Column.struct(RowLayout.columnsOf(columns));
    skipsNulls = slots.length >= WIDE;
    whyNullsComeLast = limits.whyNullsComeLast();
    fields = new int[slots.length];
    required = new boolean[slots.length];
    converters = new Converter[slots.length];
    for (int i = 0; i < slots.length; i++) {
      fields[i] = slots[i].field();
      required[i] = slots[i].column().required();
      converters[i] =
          Converter.of(
              schema.getChildren().get(i),
              fields[i] < 0 ? rulesOfConstant(layout, slots[i]) : rules,
              limits,
              true);
      if (fields[i] < 0) {
        requireConstantFits(i);
      }
    }
  }

  /**
   * A constant is spelled as in HiveQL, whatever the source's patterns and zone. So the planner and
   * every writer read the same partition from it. Hive rounds a DEFAULT to its column's scale.
   */
  private static ValueRules rulesOfConstant(RowLayout layout, RowLayout.Slot slot) {
    return ValueRules.standard(TimeZone.getTimeZone(layout.zone()))
        .withRoundDecimals(slot.isDefault());
  }

  private void requireConstantFits(int column) {
    ColumnVector vector =
        Batches.create(Column.struct(Collections.singletonList(slots[column].column())), 1).cols[0];
    try {
      putConstant(column, vector, 0);
    } catch (BadValueException e) {
      throw LoadException.badJob(
          "The %s. Correct that value.",
          new BadRowException(slots[column].column(), slots[column].constant(), e).getMessage());
    }
  }

  public TypeDescription schema() {
    return schema;
  }

  /** Adds the row to the batch, or throws {@link BadRowException} and leaves its size as it was. */
  public void append(Row row, VectorizedRowBatch batch) {
    if (row != null && row.width() != width) {
      throw new BadRowException(
          "the record has "
              + RecordWidth.conflict(row.width(), layout.fields())
              + "; "
              + RecordWidth.advice(row.width(), layout));
    }
    int index = batch.size;
    if (skipsNulls && index == 0) {
      Batches.fillWithNulls(batch, 0, batch.getMaxSize());
    }
    int column = 0;
    try {
      for (; column < converters.length; column++) {
        if (skipsNulls && fields[column] >= 0 && row.isNull(fields[column]) && !required[column]) {
          continue;
        }
        ColumnVector vector = batch.cols[column];
        vector.isNull[index] = false;
        if (fields[column] >= 0) {
          row.put(fields[column], converters[column].cellAt(vector, index));
        } else {
          putConstant(column, vector, index);
        }
        if (required[column] && vector.isNull[index]) {
          throw new BadValueException("the column is NOT NULL, so every row must give it a value");
        }
      }
      for (column = 0; whyNullsComeLast != null && column < converters.length - 1; column++) {
        if (batch.cols[column].isNull[index] && !batch.cols[column + 1].isNull[index]) {
          throw new BadValueException(whyNullsComeLast);
        }
      }
    } catch (BadValueException e) {
      if (skipsNulls) {
        Batches.fillWithNulls(batch, index, index + 1);
      }
      throw new BadRowException(
          slots[column].column(),
          fields[column] < 0 ? slots[column].constant() : row.show(fields[column]),
          e);
    }
    batch.size++;
  }

  /** Adds a row for columns that are all constants. */
  public void appendConstants(VectorizedRowBatch batch) {
    append(null, batch);
  }

  private void putConstant(int column, ColumnVector vector, int index) {
    if (slots[column].constant() == null) {
      converters[column].putNull(vector, index);
    } else {
      converters[column].putText(vector, index, slots[column].constant());
    }
  }
}
