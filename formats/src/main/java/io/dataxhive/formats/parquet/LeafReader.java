package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.VectorCast;
import io.dataxhive.formats.convert.Batches;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Reads one primitive column of a Parquet file. */
final class LeafReader extends FieldReader {
  /** How a stored value becomes a vector's. */
  private enum Decoding {
    BOOLEAN,
    INT,
    UNSIGNED_INT,
    LONG,
    UNSIGNED_LONG,
    FLOAT,
    DOUBLE,
    BYTES,
    DECIMAL_BYTES,
    DATE,
    INT96,
    TIMESTAMP
  }

  final ColumnDescriptor column;
  private final Decoding decoding;
  private final StoredTimes times;
  private final int present;
  private ColumnReader values;

  private LeafReader(ColumnDescriptor column, String type, Decoding decoding, StoredTimes times) {
    super(TypeDescription.fromString(type));
    this.column = column;
    this.decoding = decoding;
    this.times = times;
    this.present = column.getMaxDefinitionLevel();
  }

  /** For a column whose values are never read. */
  static LeafReader ofLevels(ColumnDescriptor column) {
    return new LeafReader(column, "binary", Decoding.BYTES, null);
  }

  /** Null if Hive has no type for the column's values. */
  static LeafReader of(ColumnDescriptor column, TypeDescription wanted, StoredTimes times) {
    LogicalTypeAnnotation logical = column.getPrimitiveType().getLogicalTypeAnnotation();
    BiFunction<String, Decoding, LeafReader> as =
        (type, decoding) -> new LeafReader(column, type, decoding, times);
    PrimitiveType.PrimitiveTypeName physical = column.getPrimitiveType().getPrimitiveTypeName();
    if (logical instanceof DecimalLogicalTypeAnnotation) {
      Decoding decoding =
          physical == PrimitiveType.PrimitiveTypeName.INT32
              ? Decoding.INT
              : physical == PrimitiveType.PrimitiveTypeName.INT64
                  ? Decoding.LONG
                  : Decoding.DECIMAL_BYTES;
      return ((DecimalLogicalTypeAnnotation) logical).getPrecision() > HiveDecimal.MAX_PRECISION
          ? null
          : as.apply(logical.toString(), decoding);
    }
    IntLogicalTypeAnnotation integer =
        logical instanceof IntLogicalTypeAnnotation ? (IntLogicalTypeAnnotation) logical : null;
    boolean unsigned = integer != null && !integer.isSigned();
    boolean wantsNumber = VectorCast.isNumber(wanted);
    switch (physical) {
      case BOOLEAN:
        return as.apply("boolean", Decoding.BOOLEAN);
      case INT32:
        if (logical instanceof DateLogicalTypeAnnotation && !wantsNumber) {
          return as.apply("date", Decoding.DATE);
        }
        int bits = integer == null ? Integer.SIZE : integer.getBitWidth();
        return unsigned
            ? as.apply("bigint", Decoding.UNSIGNED_INT)
            : as.apply(bits == 8 ? "tinyint" : bits == 16 ? "smallint" : "int", Decoding.INT);
      case INT64:
        if (logical instanceof TimestampLogicalTypeAnnotation && !wantsNumber) {
          return as.apply("timestamp", Decoding.TIMESTAMP);
        }
        return unsigned
            ? as.apply("decimal(20,0)", Decoding.UNSIGNED_LONG)
            : as.apply("bigint", Decoding.LONG);
      case FLOAT:
        return as.apply("float", Decoding.FLOAT);
      case DOUBLE:
        return as.apply("double", Decoding.DOUBLE);
      case INT96:
        return as.apply("timestamp", Decoding.INT96);
      default:
        return as.apply(VectorCast.isText(wanted) ? "string" : "binary", Decoding.BYTES);
    }
  }

  void start(PageReadStore rowGroup, VersionParser.ParsedVersion writer) {
    values =
        new ColumnReaderImpl(
            column, rowGroup.getPageReader(column), new PrimitiveConverter() {}, writer);
  }

  /** False for a reader of {@link #ofLevels}. */
  boolean readsValues() {
    return times != null;
  }

  void drop() {
    values = null;
  }

  int definitionLevel() {
    return values.getCurrentDefinitionLevel();
  }

  int repetitionLevel() {
    return values.getCurrentRepetitionLevel();
  }

  void skip() {
    if (definitionLevel() == present) {
      values.skip();
    }
    values.consume();
  }

  @Override
  List<LeafReader> leaves() {
    return Collections.singletonList(this);
  }

  @Override
  void read(ColumnVector vector, int index) {
    boolean isNull = values.getCurrentDefinitionLevel() < present;
    Batches.setNull(vector, index, isNull);
    if (!isNull) {
      store(vector, index);
    }
    values.consume();
  }

  private void store(ColumnVector vector, int index) {
    switch (decoding) {
      case BOOLEAN:
        ((LongColumnVector) vector).vector[index] = values.getBoolean() ? 1 : 0;
        break;
      case INT:
        ((LongColumnVector) vector).vector[index] = values.getInteger();
        break;
      case UNSIGNED_INT:
        ((LongColumnVector) vector).vector[index] = Integer.toUnsignedLong(values.getInteger());
        break;
      case LONG:
        ((LongColumnVector) vector).vector[index] = values.getLong();
        break;
      case UNSIGNED_LONG:
        ((DecimalColumnVector) vector)
            .vector[index].set(HiveDecimal.create(Long.toUnsignedString(values.getLong())));
        break;
      case FLOAT:
        ((DoubleColumnVector) vector).vector[index] = values.getFloat();
        break;
      case DOUBLE:
        ((DoubleColumnVector) vector).vector[index] = values.getDouble();
        break;
      case BYTES:
        ByteBuffer bytes = values.getBinary().toByteBuffer();
        // Pages and dictionaries are on the heap, and are never reused.
        ((BytesColumnVector) vector)
            .setRef(
                index, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        break;
      case DECIMAL_BYTES:
        storeDecimal(values.getBinary(), vector, index);
        break;
      case DATE:
        ((LongColumnVector) vector).vector[index] = times.day(values.getInteger());
        break;
      case INT96:
        times.storeInt96(values.getBinary().toByteBuffer(), (TimestampColumnVector) vector, index);
        break;
      default:
        times.storeUnits(
            values.getLong(),
            (TimestampLogicalTypeAnnotation) column.getPrimitiveType().getLogicalTypeAnnotation(),
            (TimestampColumnVector) vector,
            index);
    }
  }

  private void storeDecimal(Binary stored, ColumnVector vector, int index) {
    if (vector instanceof DecimalColumnVector) {
      ((DecimalColumnVector) vector)
          .vector[index].setFromBigIntegerBytesAndScale(stored.getBytesUnsafe(), type.getScale());
      return;
    }
    ByteBuffer bytes = stored.toByteBuffer();
    long unscaled = bytes.get(bytes.position());
    for (int at = bytes.position() + 1; at < bytes.limit(); at++) {
      unscaled = unscaled << Byte.SIZE | bytes.get(at) & 0xFF;
    }
    ((LongColumnVector) vector).vector[index] = unscaled;
  }
}
