package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hive.common.util.Murmur3;
import org.apache.orc.TypeDescription;

/** Gives each row the bucket that Hive's own INSERT gives it. */
public final class BucketHash {
  private final Bucketing bucketing;
  private final RowConverter converter;
  private final VectorizedRowBatch values;
  private final ByteBuffer scratch = ByteBuffer.allocate(Long.BYTES);
  private final HiveDecimalWritable decimal = new HiveDecimalWritable();

  /** {@code changes} are the format's, as Hive looks for a row by the value that it reads. */
  public BucketHash(RowLayout layout, Bucketing bucketing, ValueRules rules, ValueLimits changes) {
    this.bucketing = bucketing;
    converter = new RowConverter(layout, columns(layout, bucketing), rules, changes);
    values = Batches.create(converter.schema(), 1);
  }

  /** Refuses the key types whose hash depends on the server's zone or on its buffers. */
  static List<RowLayout.Slot> columns(RowLayout layout, Bucketing bucketing) {

    List<String> names = Column.names(RowLayout.columnsOf(layout.columns()));
    List<RowLayout.Slot> slots =
        bucketing.columns().stream()
            .map(name -> layout.columns().get(names.indexOf(TableName.normalize(name))))
            .collect(Collectors.toList());
    for (Column column : RowLayout.columnsOf(slots)) {
      if (!column.type().getCategory().isPrimitive()
          || column.type().toString().matches("timestamp.*|binary")) {
        throw LoadException.badJob(
            "The table is bucketed by \"%s\", a type that Hive hashes differently from server to"
                + " server. Load a table without buckets, and INSERT from it.",
            column);
      }
    }
    return slots;
  }

  public int bucketOf(Row row) {
    values.reset();
    converter.append(row, values);
    int hash = 0;
    for (int i = 0; i < values.numCols; i++) {
      TypeDescription.Category type = converter.schema().getChildren().get(i).getCategory();
      ColumnVector value = values.cols[i];
      hash =
          31 * hash
              + (value.isNull[0]
                  ? 0
                  : bucketing.version() == 2 ? murmur(type, value) : javaHash(type, value));
    }
    return (hash & Integer.MAX_VALUE) % bucketing.count();
  }

  private int javaHash(TypeDescription.Category type, ColumnVector value) {
    switch (type) {
      case LONG:
        return Long.hashCode(whole(value));
      case FLOAT:
        return Float.hashCode((float) fraction(value));
      case DOUBLE:
        return Double.hashCode(fraction(value));
      case DECIMAL:
        return decimal(value).hashCode();
      case STRING:
      case VARCHAR:
      case CHAR:
        BytesColumnVector text = (BytesColumnVector) value;
        int hash = type == TypeDescription.Category.STRING ? 0 : 1;
        for (int i = 0; i < text.length[0]; i++) {
          hash = 31 * hash + text.vector[0][text.start[0] + i];
        }
        return hash;
      default:
        return (int) whole(value);
    }
  }

  private int murmur(TypeDescription.Category type, ColumnVector value) {
    switch (type) {
      case BOOLEAN:
      case BYTE:
        return (int) whole(value);
      case SHORT:
        return Murmur3.hash32(scratch.putShort(0, (short) whole(value)).array(), Short.BYTES);
      case INT:
      case DATE:
        return Murmur3.hash32(scratch.putInt(0, (int) whole(value)).array(), Integer.BYTES);
      case LONG:
        return Murmur3.hash32(scratch.putLong(0, whole(value)).array(), Long.BYTES);
      // Hive turns the bit pattern into a floating-point number again before it hashes it.
      case FLOAT:
        return Murmur3.hash32(
            scratch.putFloat(0, Float.floatToIntBits((float) fraction(value))).array(),
            Float.BYTES);
      case DOUBLE:
        return Murmur3.hash32(
            scratch.putDouble(0, Double.doubleToLongBits(fraction(value))).array(), Double.BYTES);
      case DECIMAL:
        return Murmur3.hash32(decimal(value).getInternalStorage());
      default:
        BytesColumnVector text = (BytesColumnVector) value;
        return Murmur3.hash32(text.vector[0], text.start[0], text.length[0], Murmur3.DEFAULT_SEED);
    }
  }

  private static long whole(ColumnVector value) {
    return ((LongColumnVector) value).vector[0];
  }

  private static double fraction(ColumnVector value) {
    return ((DoubleColumnVector) value).vector[0];
  }

  private HiveDecimalWritable decimal(ColumnVector value) {
    if (value instanceof DecimalColumnVector) {
      return ((DecimalColumnVector) value).vector[0];
    }
    decimal.setFromLongAndScale(whole(value), ((Decimal64ColumnVector) value).scale);
    return decimal;
  }
}
