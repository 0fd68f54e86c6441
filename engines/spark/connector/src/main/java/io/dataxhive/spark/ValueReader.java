package io.dataxhive.spark;

import io.dataxhive.formats.convert.Cell;
import java.util.List;
import java.util.Objects;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;

/** Hands the values of one type to a cell, from where Spark's binary format has them. */
final class ValueReader {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final DataType type;
  private final ValueKind kind;
  private final int precision;
  private final int scale;

  // Only those that the kind calls for are set.
  private ElementsRow elements;
  private ElementsRow keys;
  private InternalRowAdapter fields;

  /** The types must have passed {@link ColumnMatch}. */
  ValueReader(DataType sent, TypeDescription column) {
    type = ValueKind.stored(sent);
    kind = ValueKind.of(type);
    precision = kind == ValueKind.DECIMAL ? ((DecimalType) type).precision() : 0;
    scale = kind == ValueKind.DECIMAL ? ((DecimalType) type).scale() : 0;
    List<TypeDescription> parts = column.getChildren();
    if (kind == ValueKind.ARRAY) {
      elements = new ElementsRow(new ValueReader(((ArrayType) type).elementType(), parts.get(0)));
    } else if (kind == ValueKind.MAP) {
      keys = new ElementsRow(new ValueReader(((MapType) type).keyType(), parts.get(0)));
      elements = new ElementsRow(new ValueReader(((MapType) type).valueType(), parts.get(1)));
    } else if (kind == ValueKind.STRUCT) {
      fields = new InternalRowAdapter((StructType) type, column);
    }
  }

  void put(SpecializedGetters from, int at, Cell cell) {
    if (from.isNullAt(at)) {
      cell.putNull();
      return;
    }
    switch (kind) {
      case INT:
        cell.putLong(from.getInt(at));
        break;
      case LONG:
        cell.putLong(from.getLong(at));
        break;
      case DOUBLE:
        cell.putDouble(from.getDouble(at));
        break;
      case TEXT:
        putText(from.getUTF8String(at), cell);
        break;
      case DECIMAL:
        if (precision <= Decimal.MAX_LONG_DIGITS()) {
          cell.putDecimal(from.getLong(at), scale);
        } else {
          cell.putDecimal(from.getDecimal(at, precision, scale).toJavaBigDecimal());
        }
        break;
      case DAY:
        cell.putDay(from.getInt(at));
        break;
      case INSTANT:
        cell.putInstant(seconds(from.getLong(at)), nanos(from.getLong(at)));
        break;
      default:
        putRarer(from, at, cell);
    }
  }

  private void putRarer(SpecializedGetters from, int at, Cell cell) {
    switch (kind) {
      case BOOLEAN:
        cell.putBoolean(from.getBoolean(at));
        break;
      case BYTE:
        cell.putLong(from.getByte(at));
        break;
      case SHORT:
        cell.putLong(from.getShort(at));
        break;
      case FLOAT:
        cell.putFloat(from.getFloat(at));
        break;
      case BINARY:
        cell.putBytes(from.getBinary(at));
        break;
      case WALL_CLOCK:
        cell.putWallClock(seconds(from.getLong(at)), nanos(from.getLong(at)));
        break;
      case ARRAY:
        cell.putList(elements.of(from.getArray(at)));
        break;
      case MAP:
        MapData map = from.getMap(at);
        cell.putMap(keys.of(map.keyArray()), elements.of(map.valueArray()));
        break;
      case STRUCT:
        cell.putStruct(fields.ofStruct(from, at));
        break;
      default:
        throw new IllegalStateException("A value of the type " + type);
    }
  }

  private static void putText(UTF8String text, Cell cell) {
    if (text.getBaseObject() instanceof byte[]) {
      int start = (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
      cell.putUtf8((byte[]) text.getBaseObject(), start, text.numBytes());
    } else {
      cell.putUtf8(text.getBytes(), 0, text.numBytes());
    }
  }

  private static long seconds(long micros) {
    return Math.floorDiv(micros, MICROS_PER_SECOND);
  }

  private static int nanos(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
  }

  String show(SpecializedGetters from, int at) {
    String text = show(from.get(at, type), type, "UTC");
    return kind == ValueKind.INSTANT && text != null ? text + " UTC" : text;
  }

  /** A value as CAST AS STRING spells it, or null. */
  static String show(Object value, DataType type, String zone) {
    Cast cast =
        new Cast(
            new Literal(value, type), DataTypes.StringType, Option.apply(zone), EvalMode.LEGACY());
    return Objects.toString(cast.eval(null), null);
  }
}
