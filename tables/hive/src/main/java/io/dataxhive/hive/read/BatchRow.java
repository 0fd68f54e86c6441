package io.dataxhive.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import io.dataxhive.formats.codec.PrimitiveParser;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.codec.VectorCast;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.PartitionName;
import java.util.Collections;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Shows one row of a file's batch at a time, with the job's columns in the table's types. */
public final class BatchRow implements SourceRow {
  private final int[] positions;
  private final VectorValues[] values;
  private final ColumnVector[] vectors;

  /** Null for a column that is the same in every row. */
  private final VectorCast[] casts;

  /** The batch's rows that the snapshot sees. */
  private int[] visible = new int[0];

  private int visibleCount;
  private int index;

  BatchRow(Selection selection, PartitionName partition, TypeDescription stored, ReadRules rules) {
    positions = selection.positions;
    values = new VectorValues[positions.length];
    vectors = new ColumnVector[positions.length];
    casts = new VectorCast[positions.length];
    for (int field = 0; field < positions.length; field++) {
      ColumnDefinition column = selection.columns.get(field);
      values[field] = new VectorValues(column.type());
      int key = positions[field] - selection.dataColumns.size();
      if (key < 0 && positions[field] < stored.getChildren().size()) {
        TypeDescription from = stored.getChildren().get(positions[field]);
        casts[field] = new VectorCast(column.name(), from, column.type(), rules);
      } else {
        vectors[field] =
            constant(
                column.type(),
                key < 0 ? PartitionName.NULL_VALUE : partition.values().get(key),
                rules);
      }
    }
  }

  static ColumnVector constant(TypeDescription type, String value, ReadRules rules) {
    ColumnVector vector = Batches.vector(type);
    Batches.repeatNull(vector);
    if (!value.equals(PartitionName.NULL_VALUE)) {
      // A partition may be named by its day alone, which a text file's timestamp may not.
      String spelled =
          type.getCategory() == Category.TIMESTAMP && !value.contains(":")
              ? value + " 00:00:00"
              : value;
      byte[] text = spelled.getBytes(UTF_8);
      new PrimitiveParser(type, rules, Collections.emptyMap())
          .parse(text, 0, text.length, vector, 0);
    }
    return vector;
  }

  void take(VectorizedRowBatch batch, IntPredicate isVisible) {
    for (int field = 0; field < casts.length; field++) {
      if (casts[field] != null) {
        vectors[field] = casts[field].apply(batch.cols[positions[field]], batch.size);
      }
    }
    visible = visible.length < batch.size ? new int[batch.size] : visible;
    visibleCount = 0;
    for (int row = 0; row < batch.size; row++) {
      if (isVisible.test(row)) {
        visible[visibleCount++] = row;
      }
    }
  }

  /** How many of the batch's rows are seen. */
  public int size() {
    return visibleCount;
  }

  /** Shows the nth of those, and returns its position in the batch. */
  public int moveTo(int nth) {
    index = visible[nth];
    return index;
  }

  public ColumnVector vector(int field) {
    return vectors[field];
  }

  void forEachRow(Consumer<SourceRow> rows) {
    for (int i = 0; i < visibleCount; i++) {
      index = visible[i];
      rows.accept(this);
    }
  }

  @Override
  public int width() {
    return vectors.length;
  }

  @Override
  public int byteSize() {
    long bytes = 0;
    for (int field = 0; field < vectors.length; field++) {
      bytes += values[field].byteSize(vectors[field], index);
    }
    return (int) Math.min(bytes, Integer.MAX_VALUE / 2);
  }

  @Override
  public boolean isNull(int field) {
    return Batches.isNull(vectors[field], index);
  }

  @Override
  public void put(int field, ValueSink sink) {
    values[field].put(vectors[field], index, sink);
  }
}
