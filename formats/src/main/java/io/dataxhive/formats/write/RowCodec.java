package io.dataxhive.formats.write;

import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Copies one converted row to bytes and back. The bytes never outlive the writer. */
final class RowCodec {
  private RowCodec() {}

  static void write(VectorizedRowBatch batch, int index, ByteSink out) {
    for (ColumnVector vector : batch.cols) {
      write(vector, index, out);
    }
  }

  static void append(ByteBuffer in, VectorizedRowBatch batch) {
    for (ColumnVector vector : batch.cols) {
      read(in, vector, batch.size);
    }
    batch.size++;
  }

  private static void write(ColumnVector vector, int index, ByteSink out) {
    out.put(vector.isNull[index] ? 0 : 1);
    if (vector.isNull[index]) {
      return;
    }
    switch (vector.type) {
      case LONG:
      case DECIMAL_64:
        out.putSigned(((LongColumnVector) vector).vector[index]);
        break;
      case DOUBLE:
        out.putSigned(
            Long.reverse(Double.doubleToLongBits(((DoubleColumnVector) vector).vector[index])));
        break;
      case BYTES:
        BytesColumnVector bytes = (BytesColumnVector) vector;
        out.putSigned(bytes.length[index]);
        out.put(bytes.vector[index], bytes.start[index], bytes.length[index]);
        break;
      case DECIMAL:
        HiveDecimalWritable decimal = ((DecimalColumnVector) vector).vector[index];
        byte[] digits = decimal.getInternalStorage();
        out.putSigned(decimal.scale());
        out.putSigned(digits.length);
        out.put(digits);
        break;
      case TIMESTAMP:
        out.putSigned(((TimestampColumnVector) vector).time[index]);
        out.putSigned(((TimestampColumnVector) vector).nanos[index]);
        break;
      case STRUCT:
        for (ColumnVector field : ((StructColumnVector) vector).fields) {
          write(field, index, out);
        }
        break;
      case UNION:
        UnionColumnVector union = (UnionColumnVector) vector;
        out.putSigned(union.tags[index]);
        write(union.fields[union.tags[index]], index, out);
        break;
      default:
        MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
        out.putSigned(many.lengths[index]);
        for (ColumnVector elements : elementsOf(many)) {
          for (int i = 0; i < many.lengths[index]; i++) {
            write(elements, (int) many.offsets[index] + i, out);
          }
        }
    }
  }

  private static void read(ByteBuffer in, ColumnVector vector, int index) {
    vector.isNull[index] = in.get() == 0;
    if (vector.isNull[index]) {
      vector.noNulls = false;
      return;
    }
    switch (vector.type) {
      case LONG:
      case DECIMAL_64:
        ((LongColumnVector) vector).vector[index] = ByteSink.takeSigned(in);
        break;
      case DOUBLE:
        ((DoubleColumnVector) vector).vector[index] =
            Double.longBitsToDouble(Long.reverse(ByteSink.takeSigned(in)));
        break;
      case BYTES:
        int length = (int) ByteSink.takeSigned(in);
        ((BytesColumnVector) vector).setVal(index, in.array(), skip(in, length), length);
        break;
      case DECIMAL:
        int scale = (int) ByteSink.takeSigned(in);
        int size = (int) ByteSink.takeSigned(in);
        ((DecimalColumnVector) vector)
            .vector[index].setFromBigIntegerBytesAndScale(in.array(), skip(in, size), size, scale);
        break;
      case TIMESTAMP:
        ((TimestampColumnVector) vector).time[index] = ByteSink.takeSigned(in);
        ((TimestampColumnVector) vector).nanos[index] = (int) ByteSink.takeSigned(in);
        break;
      case STRUCT:
        for (ColumnVector field : ((StructColumnVector) vector).fields) {
          read(in, field, index);
        }
        break;
      case UNION:
        UnionColumnVector union = (UnionColumnVector) vector;
        union.tags[index] = (int) ByteSink.takeSigned(in);
        read(in, union.fields[union.tags[index]], index);
        break;
      default:
        readElements(in, (MultiValuedColumnVector) vector, index);
    }
  }

  private static void readElements(ByteBuffer in, MultiValuedColumnVector many, int index) {
    int start = many.childCount;
    many.offsets[index] = start;
    many.lengths[index] = ByteSink.takeSigned(in);
    many.childCount += (int) many.lengths[index];
    for (ColumnVector elements : elementsOf(many)) {
      Batches.makeRoom(elements, many.childCount);
      for (int i = start; i < many.childCount; i++) {
        read(in, elements, i);
      }
    }
  }

  private static ColumnVector[] elementsOf(MultiValuedColumnVector many) {
    return many instanceof ListColumnVector
        ? new ColumnVector[] {((ListColumnVector) many).child}
        : new ColumnVector[] {((MapColumnVector) many).keys, ((MapColumnVector) many).values};
  }

  private static int skip(ByteBuffer in, int count) {
    int start = in.position();
    in.position(start + count);
    return start;
  }
}
