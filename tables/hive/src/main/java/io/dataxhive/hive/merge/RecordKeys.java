package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.RowLayout;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Gives incoming rows the key and version that Hive would read back. For one thread. */
final class RecordKeys {
  final RowKey current;

  private final MergePlan plan;
  private final RowConverter keyConverter;
  private final RowConverter versionConverter;
  private final VectorizedRowBatch keyValues;
  private final VectorizedRowBatch versionValue;

  RecordKeys(MergePlan plan, ValueRules rules) {
    this.plan = plan;
    current = new RowKey(plan);
    keyConverter = newConverter(plan, plan.key, rules);
    versionConverter = newConverter(plan, plan.version, rules);
    keyValues = Batches.create(keyConverter.schema(), 1);
    versionValue = Batches.create(versionConverter.schema(), 1);
  }

  /** Converts {@code columns} to the values that a scan of the table would return. */
  static RowConverter newConverter(MergePlan plan, List<RowLayout.Slot> columns, ValueRules rules) {
    // A format renumbers old days for Hive 2, but the scan of the table numbers them back.
    ValueLimits changes = plan.write.format().changes();
    ValueLimits asRead =
        (type, isColumn) ->
            type.getCategory() == TypeDescription.Category.DATE
                ? null
                : changes.checkFor(type, isColumn);
    return new RowConverter(plan.write.rowLayout(), columns, rules, asRead);
  }

  /** Throws {@link BadRowException} for a row that has no key. */
  void readKey(Row row) {
    keyValues.reset();
    keyConverter.append(row, keyValues);
    for (int column = plan.storedKeyColumns; column < keyValues.numCols; column++) {
      // Hive keeps empty text in the partition of NULL.
      if (keyValues.cols[column] instanceof BytesColumnVector
          && ((BytesColumnVector) keyValues.cols[column]).length[0] == 0) {
        Batches.setNull(keyValues.cols[column], 0, true);
      }
    }
    int nullColumn = current.readKey(keyValues.cols, 0);
    if (nullColumn >= 0) {
      RowLayout.Slot slot = plan.key.get(nullColumn);
      throw new BadRowException(
          slot.column(),
          row.show(slot.field()),
          new BadValueException(
              "the column is part of the key, so every row must give it a value"));
    }
  }

  void readVersion(Row row) {
    if (!plan.version.isEmpty()) {
      versionValue.reset();
      versionConverter.append(row, versionValue);
      current.readVersion(versionValue.cols[0], 0);
    }
  }
}
