package io.dataxhive.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.convert.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Hands the values in vectors of one type to a sink. */
final class VectorValues {
  private final TypeDescription type;
  private final Category category;
  private final VectorValues[] parts;

  /** A struct has one list of names, and a union one for each tag. */
  private final List<List<String>> names = new ArrayList<>();

  VectorValues(TypeDescription type) {
    this.type = type;
    category = type.getCategory();
    parts =
        category.isPrimitive()
            ? null
            : type.getChildren().stream().map(VectorValues::new).toArray(VectorValues[]::new);
    if (category == Category.STRUCT) {
      // Hive prints a struct's names in lower case.
      names.add(NameMatch.normalize(type.getFieldNames()));
    }
    for (int tag = 0; category == Category.UNION && tag < parts.length; tag++) {
      names.add(Collections.singletonList(Integer.toString(tag)));
    }
  }

  void put(ColumnVector vector, int row, ValueSink sink) {
    if (Batches.isNull(vector, row)) {
      sink.putNull();
      return;
    }
    int index = vector.isRepeating ? 0 : row;
    switch (category) {
      case BOOLEAN:
        sink.putBoolean(((LongColumnVector) vector).vector[index] != 0);
        break;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        sink.putLong(((LongColumnVector) vector).vector[index]);
        break;
      case FLOAT:
        sink.putFloat((float) ((DoubleColumnVector) vector).vector[index]);
        break;
      case DOUBLE:
        sink.putDouble(((DoubleColumnVector) vector).vector[index]);
        break;
      case DECIMAL:
        putDecimal(vector, index, sink);
        break;
      case STRING:
      case VARCHAR:
        BytesColumnVector text = (BytesColumnVector) vector;
        sink.putUtf8(bytes(text, index), text.start[index], text.length[index]);
        break;
      case DATE:
        sink.putDay(((LongColumnVector) vector).vector[index]);
        break;
      case TIMESTAMP:
        TimestampColumnVector times = (TimestampColumnVector) vector;
        sink.putWallClock(Math.floorDiv(times.time[index], 1000L), times.nanos[index]);
        break;
      default:
        putRarer(vector, index, sink);
    }
  }

  /** ORC gives no array for an empty value of an empty dictionary. */
  private static byte[] bytes(BytesColumnVector vector, int index) {
    return vector.vector[index] == null ? new byte[0] : vector.vector[index];
  }

  private void putDecimal(ColumnVector vector, int index, ValueSink sink) {
    if (vector instanceof Decimal64ColumnVector) {
      sink.putDecimal(((Decimal64ColumnVector) vector).vector[index], type.getScale());
    } else {
      sink.putNumber(((DecimalColumnVector) vector).vector[index].toFormatString(type.getScale()));
    }
  }

  private void putRarer(ColumnVector vector, int index, ValueSink sink) {
    switch (category) {
      case TIMESTAMP_INSTANT:
        // As text with its zone, since no kind of DataX column holds nanoseconds.
        sink.putText(ValueText.of(type, vector, index));
        break;
      case CHAR:
      case BINARY:
        BytesColumnVector stored = (BytesColumnVector) vector;
        int start = stored.start[index];
        byte[] bytes =
            Arrays.copyOfRange(bytes(stored, index), start, start + stored.length[index]);
        if (category == Category.BINARY) {
          sink.putBytes(bytes);
        } else {
          String text = new String(bytes, UTF_8);
          int missing = type.getMaxLength() - text.codePointCount(0, text.length());
          sink.putText(text + StringUtils.repeat(" ", missing));
        }
        break;
      case LIST:
        sink.putList(part(vector, index, 0));
        break;
      case MAP:
        sink.putMap(part(vector, index, 0), part(vector, index, 1));
        break;
      default:
        sink.putStruct(
            names.get(category == Category.UNION ? ((UnionColumnVector) vector).tags[index] : 0),
            part(vector, index, 0));
    }
  }

  /** A list's elements, a map's keys (0) or values (1), a struct's fields, or a union's value. */
  private SourceRow part(ColumnVector vector, int index, int side) {
    if (vector instanceof StructColumnVector) {
      ColumnVector[] fields = ((StructColumnVector) vector).fields;
      return new Parts(fields.length, i -> parts[i], i -> fields[i], index, 0);
    }
    if (vector instanceof UnionColumnVector) {
      UnionColumnVector union = (UnionColumnVector) vector;
      int tag = union.tags[index];
      return new Parts(1, i -> parts[tag], i -> union.fields[tag], index, 0);
    }
    MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
    ColumnVector entries =
        vector instanceof ListColumnVector
            ? ((ListColumnVector) vector).child
            : side == 0 ? ((MapColumnVector) vector).keys : ((MapColumnVector) vector).values;
    return new Parts(
        (int) many.lengths[index], i -> parts[side], i -> entries, (int) many.offsets[index], 1);
  }

  int byteSize(ColumnVector vector, int row) {
    if (Batches.isNull(vector, row)) {
      return 0;
    }
    int index = vector.isRepeating ? 0 : row;
    if (parts == null) {
      return vector instanceof BytesColumnVector
          ? ((BytesColumnVector) vector).length[index]
          : Long.BYTES;
    }
    return part(vector, index, 0).byteSize()
        + (category == Category.MAP ? part(vector, index, 1).byteSize() : 0);
  }

  /** Its values lie {@code step} apart, from {@code first} on. */
  private static final class Parts implements SourceRow {
    private final int width;
    private final IntFunction<VectorValues> types;
    private final IntFunction<ColumnVector> vectors;
    private final int first;
    private final int step;

    Parts(
        int width,
        IntFunction<VectorValues> types,
        IntFunction<ColumnVector> vectors,
        int first,
        int step) {
      this.width = width;
      this.types = types;
      this.vectors = vectors;
      this.first = first;
      this.step = step;
    }

    @Override
    public int width() {
      return width;
    }

    @Override
    public int byteSize() {
      int bytes = width;
      for (int i = 0; i < width; i++) {
        bytes += types.apply(i).byteSize(vectors.apply(i), first + step * i);
      }
      return bytes;
    }

    @Override
    public boolean isNull(int field) {
      return Batches.isNull(vectors.apply(field), first + step * field);
    }

    @Override
    public void put(int field, ValueSink sink) {
      types.apply(field).put(vectors.apply(field), first + step * field, sink);
    }
  }
}
