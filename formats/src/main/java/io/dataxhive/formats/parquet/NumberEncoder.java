package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.LongDictionary;
import io.dataxhive.formats.convert.ByteSink;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Values that fit a long: booleans, numbers, days, counted times and decimals of 18 digits. */
final class NumberEncoder extends ValuesEncoder {
  private final PrimitiveType stored;
  private final PrimitiveTypeName kind;
  private final ParquetClock clock;
  private final int bytes;
  private long[] batch = new long[0];
  private final LongDictionary dictionary = new LongDictionary();

  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  NumberEncoder(PrimitiveType stored, ParquetClock clock) {
    this.stored = stored;
    this.clock = clock;
    kind = stored.getPrimitiveTypeName();
    switch (kind) {
      case BOOLEAN:
        bytes = 1;
        usesDictionary = false;
        break;
      case INT32:
      case FLOAT:
        bytes = Integer.BYTES;
        break;
      case FIXED_LEN_BYTE_ARRAY:
        bytes = stored.getTypeLength();
        break;
      default:
        bytes = Long.BYTES;
    }
  }

  @Override
  void append(ColumnVector vector, int[] positions, int count) {
    if (batch.length < count) {
      batch = new long[Math.max(count, 2 * batch.length)];
    }
    gather(vector, positions, count);
    widenBounds(count);
    plainBytes += (long) count * bytes;
    if (usesDictionary) {
      ids.reserve(count);
      for (int i = 0; i < count; i++) {
        ids.values[ids.size++] = dictionary.add(batch[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        put(batch[i], plain);
      }
    }
  }

  private void gather(ColumnVector vector, int[] positions, int count) {
    if (vector instanceof LongColumnVector) {
      long[] source = ((LongColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        batch[i] = source[positions[i]];
      }
    } else if (vector instanceof DoubleColumnVector) {
      double[] source = ((DoubleColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        double value = source[positions[i]];
        batch[i] =
            ordered(
                bytes == Long.BYTES
                    ? Double.doubleToLongBits(value)
                    : Float.floatToIntBits((float) value));
      }
    } else {
      TimestampLogicalTypeAnnotation unit =
          (TimestampLogicalTypeAnnotation) stored.getLogicalTypeAnnotation();
      for (int i = 0; i < count; i++) {
        batch[i] = clock.inUnits((TimestampColumnVector) vector, positions[i], unit);
      }
    }
  }

  /** Turns floating-point bits into a long that sorts as Double.compare does, and back. */
  private long ordered(long bits) {
    return bits >= 0 ? bits : bits ^ (bytes == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE);
  }

  private void widenBounds(int count) {
    long low = least;
    long high = greatest;
    for (int i = 0; i < count; i++) {
      low = Math.min(low, batch[i]);
      high = Math.max(high, batch[i]);
    }
    least = low;
    greatest = high;
  }

  private void put(long value, ByteSink out) {
    if (kind == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      out.putBigEndian(value, bytes);
    } else {
      boolean floating = kind == PrimitiveTypeName.FLOAT || kind == PrimitiveTypeName.DOUBLE;
      out.putLittleEndian(floating ? ordered(value) : value, bytes);
    }
  }

  @Override
  Encoding endPage(ByteSink page, Statistics<?> statistics) {
    if (kind == PrimitiveTypeName.BOOLEAN) {
      packBits();
    }
    return super.endPage(page, statistics);
  }

  private void packBits() {
    byte[] truths = plain.array();
    for (int i = 0; i < plain.size(); i++) {
      int bit = i % Byte.SIZE;
      truths[i / Byte.SIZE] = (byte) ((bit == 0 ? 0 : truths[i / Byte.SIZE]) | truths[i] << bit);
    }
    plain.truncate((plain.size() + Byte.SIZE - 1) / Byte.SIZE);
  }

  @Override
  void moveBounds(Statistics<?> statistics) {
    if (least <= greatest) {
      update(statistics, least);
      update(statistics, greatest);
    }
    least = Long.MAX_VALUE;
    greatest = Long.MIN_VALUE;
  }

  private void update(Statistics<?> statistics, long value) {
    switch (kind) {
      case BOOLEAN:
        statistics.updateStats(value != 0);
        break;
      case INT32:
        statistics.updateStats((int) value);
        break;
      case INT64:
        statistics.updateStats(value);
        break;
      case FLOAT:
        statistics.updateStats(Float.intBitsToFloat((int) ordered(value)));
        break;
      case DOUBLE:
        statistics.updateStats(Double.longBitsToDouble(ordered(value)));
        break;
      default:
        ByteSink decimal = new ByteSink(bytes);
        put(value, decimal);
        statistics.updateStats(Binary.fromConstantByteArray(decimal.array()));
    }
  }

  @Override
  int entries() {
    return dictionary.size();
  }

  @Override
  long entryBytes() {
    return (long) entries() * bytes;
  }

  @Override
  void putEntry(int id, ByteSink out) {
    put(dictionary.entry(id), out);
  }

  @Override
  long dictionaryMemory() {
    return (long) Long.BYTES * batch.length + dictionary.memory();
  }
}
