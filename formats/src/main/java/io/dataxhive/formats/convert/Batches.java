package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Makes the column batches that converters fill and encoders read. */
public final class Batches {
  private Batches() {}

  /** Decimals of up to 18 digits are longs, and dates and times are proleptic and count as UTC. */
  public static VectorizedRowBatch create(TypeDescription schema, int rows) {
    VectorizedRowBatch batch =
        schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, rows);
    Arrays.stream(batch.cols).forEach(Batches::setCalendar);
    batch.reset();
    return batch;
  }

  private static void setCalendar(ColumnVector vector) {
    if (vector instanceof DateColumnVector) {
      ((DateColumnVector) vector).setUsingProlepticCalendar(true);
    } else if (vector instanceof TimestampColumnVector) {
      ((TimestampColumnVector) vector).setUsingProlepticCalendar(true).setIsUTC(true);
    } else if (vector instanceof ListColumnVector) {
      setCalendar(((ListColumnVector) vector).child);
    } else if (vector instanceof MapColumnVector) {
      setCalendar(((MapColumnVector) vector).keys);
      setCalendar(((MapColumnVector) vector).values);
    } else if (vector instanceof StructColumnVector) {
      Arrays.stream(((StructColumnVector) vector).fields).forEach(Batches::setCalendar);
    } else if (vector instanceof UnionColumnVector) {
      Arrays.stream(((UnionColumnVector) vector).fields).forEach(Batches::setCalendar);
    }
  }

  /** Grows the elements of a list or map, by doubling, until {@code index} exists. */
  public static void makeRoom(ColumnVector elements, int index) {
    if (index >= elements.isNull.length) {
      elements.ensureSize(2 * index + 1, true);
    }
  }

  static void fillWithNulls(VectorizedRowBatch batch, int from, int to) {
    for (ColumnVector vector : batch.cols) {
      vector.noNulls = false;
      Arrays.fill(vector.isNull, from, to, true);
    }
  }

  /** Tells the encoders which columns of a batch that began as nulls have none left. */
  public static void markFullColumns(VectorizedRowBatch batch) {
    for (ColumnVector vector : batch.cols) {
      int row = 0;
      while (!vector.noNulls && row < batch.size && !vector.isNull[row]) {
        row++;
      }
      vector.noNulls |= row == batch.size;
    }
  }

  /** Keys are compared as stored, since "1" and "01" are one int. */
  public static boolean isNewKey(
      TypeDescription type, ColumnVector keys, int entry, Set<String> seen) {
    return !keys.isNull[entry] && seen.add(keyText(type, keys, entry));
  }

  /** Is equal for two keys exactly if they are. */
  public static String keyText(TypeDescription type, ColumnVector keys, int entry) {
    if (!(keys instanceof BytesColumnVector)) {
      return ValueText.of(type, keys, entry);
    }
    BytesColumnVector bytes = (BytesColumnVector) keys;
    return new String(bytes.vector[entry], bytes.start[entry], bytes.length[entry], ISO_8859_1);
  }

  public static ColumnVector vector(TypeDescription type) {
    return create(TypeDescription.createStruct().addField("value", type.clone()), 1).cols[0];
  }

  public static boolean isNull(ColumnVector vector, int row) {
    return !vector.noNulls && vector.isNull[vector.isRepeating ? 0 : row];
  }

  public static void setNull(ColumnVector vector, int index, boolean isNull) {
    vector.isNull[index] = isNull;
    if (isNull) {
      vector.noNulls = false;
    }
  }

  /** Makes every value NULL. */
  public static void repeatNull(ColumnVector vector) {
    setNull(vector, 0, true);
    vector.isRepeating = true;
  }

  public static void setTime(TimestampColumnVector vector, int index, long seconds, int nanos) {
    vector.time[index] = seconds * 1000 + nanos / 1_000_000;
    vector.nanos[index] = nanos;
  }
}
