package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.ByteDictionary;
import io.dataxhive.formats.codec.WideDecimal;
import io.dataxhive.formats.convert.ByteSink;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.io.WritableComparator;
import org.apache.orc.TypeDescription;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Values that Parquet holds as byte arrays: text, binary, wide decimals and INT96 times. */
final class BinaryEncoder extends ValuesEncoder {
  /** ParquetFileWriter retains the bounds of every row group until it writes the footer. */
  private static final int MAX_BOUND_BYTES = 16 << 10;

  private final TypeDescription type;
  private final BinaryTruncator truncator;
  private final ParquetClock clock;
  private final boolean hasLength;
  private final int decimalBytes;
  private final ByteDictionary dictionary = new ByteDictionary();
  private final ByteSink scratch = new ByteSink(0);
  private final WideDecimal decimal = new WideDecimal();
  private final ByteSink least = new ByteSink(0);
  private final ByteSink greatest = new ByteSink(0);
  private boolean bounded;

  /** The entries that the page's bounds have taken in. */
  private final BitSet inBounds = new BitSet();

  BinaryEncoder(TypeDescription type, PrimitiveType stored, ParquetClock clock) {
    this.type = type;
    this.clock = clock;
    truncator = BinaryTruncator.getTruncator(stored);
    hasLength = stored.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    decimalBytes = hasLength ? WideDecimal.BYTES : stored.getTypeLength();
  }

  @Override
  void append(ColumnVector vector, int[] positions, int count) {
    if (vector instanceof BytesColumnVector) {
      BytesColumnVector texts = (BytesColumnVector) vector;
      for (int i = 0; i < count; i++) {
        int at = positions[i];
        append(texts.vector[at], texts.start[at], texts.length[at]);
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      scratch.truncate(0);
      if (vector instanceof TimestampColumnVector) {
        clock.putInt96((TimestampColumnVector) vector, positions[i], scratch);
      } else if (vector instanceof DecimalColumnVector) {
        decimal.set(((DecimalColumnVector) vector).vector[positions[i]], type.getScale());
        scratch.putBigEndian(decimal.high(), Math.max(0, decimalBytes - Long.BYTES));
        scratch.putBigEndian(decimal.low(), Math.min(decimalBytes, Long.BYTES));

      } else {
        scratch.putBigEndian(((LongColumnVector) vector).vector[positions[i]], decimalBytes);
      }
      append(scratch.array(), 0, scratch.size());
    }
  }

  private void append(byte[] bytes, int start, int length) {
    plainBytes += Integer.BYTES + length;
    if (usesDictionary) {
      int id = dictionary.add(bytes, start, length);
      ids.add(id);
      if (inBounds.get(id)) {
        return;
      }
      inBounds.set(id);
    } else {
      put(bytes, start, length, plain);
    }
    if (hasLength && length > MAX_BOUND_BYTES) {
      Binary value = Binary.fromConstantByteArray(bytes, start, length);
      for (Binary bound :
          Arrays.asList(
              truncator.truncateMin(value, MAX_BOUND_BYTES),
              truncator.truncateMax(value, MAX_BOUND_BYTES))) {
        extendBounds(bound.getBytes(), 0, bound.length());
      }
    } else {
      extendBounds(bytes, start, length);
    }
  }

  private void extendBounds(byte[] bytes, int start, int length) {
    if (!bounded || compare(bytes, start, length, least) < 0) {
      least.truncate(0);
      least.put(bytes, start, length);
    }
    if (!bounded || compare(bytes, start, length, greatest) > 0) {
      greatest.truncate(0);
      greatest.put(bytes, start, length);
    }
    bounded = true;
  }

  private int compare(byte[] bytes, int start, int length, ByteSink bound) {
    // Decimals are in two's complement, and all of one length.
    if (type.getCategory() == TypeDescription.Category.DECIMAL
        && bytes[start] != bound.array()[0]) {
      return bytes[start] - bound.array()[0];
    }
    return WritableComparator.compareBytes(bytes, start, length, bound.array(), 0, bound.size());
  }

  private void put(byte[] bytes, int start, int length, ByteSink out) {
    if (hasLength) {
      out.putLittleEndian(length, Integer.BYTES);
    }
    out.put(bytes, start, length);
  }

  @Override
  void moveBounds(Statistics<?> statistics) {
    if (bounded) {
      statistics.updateStats(Binary.fromReusedByteArray(least.array(), 0, least.size()));
      statistics.updateStats(Binary.fromReusedByteArray(greatest.array(), 0, greatest.size()));
    }
    bounded = false;
    inBounds.clear();
  }

  @Override
  int entries() {
    return dictionary.size();
  }

  @Override
  long entryBytes() {
    return dictionary.start(entries()) + (hasLength ? (long) Integer.BYTES * entries() : 0);
  }

  @Override
  void putEntry(int id, ByteSink out) {
    put(dictionary.array(), dictionary.start(id), dictionary.length(id), out);
  }

  @Override
  long dictionaryMemory() {
    return dictionary.memory() + least.array().length + greatest.array().length;
  }
}
