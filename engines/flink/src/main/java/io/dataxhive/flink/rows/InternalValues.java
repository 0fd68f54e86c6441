package io.dataxhive.flink.rows;

import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Cell;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinarySection;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.orc.TypeDescription;

/** Writes the values of Flink SQL, as {@code RowData} holds them. */
final class InternalValues {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private InternalValues() {}

  static List<Field> fields(RowType type) {
    List<Field> fields = new ArrayList<>();
    for (RowType.RowField field : type.getFields()) {
      // For a NOT NULL type, Flink's getter would read a NULL as 0.
      RowData.FieldGetter getter =
          RowData.createFieldGetter(field.getType().copy(true), fields.size());
      fields.add(
          new Field(
              field.getName(),
              row -> getter.getFieldOrNull((RowData) row),
              target -> writer(field.getType(), target)));
    }
    return fields;
  }

  private static ValueWriter writer(LogicalType type, TypeDescription target) {
    switch (type.getTypeRoot()) {
      case TINYINT:
      case SMALLINT:
      case INTEGER:
      case BIGINT:
        return (value, cell) -> cell.putLong(((Number) value).longValue());
      case BOOLEAN:
      case FLOAT:
      case DOUBLE:
      case BINARY:
      case VARBINARY:
        return Scalars::put;
      case CHAR:
      case VARCHAR:
        return InternalValues::putText;
      case DECIMAL:
        return InternalValues::putDecimal;
      case DATE:
        return (value, cell) -> cell.putDay((Integer) value);
      case TIME_WITHOUT_TIME_ZONE:
        return (value, cell) ->
            Scalars.put(LocalTime.ofNanoOfDay((long) (Integer) value * NANOS_PER_MILLI), cell);
      case TIMESTAMP_WITHOUT_TIME_ZONE:
        return (value, cell) -> cell.putWallClock(seconds(value), nanos(value));
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
        return (value, cell) -> cell.putInstant(seconds(value), nanos(value));
      case ARRAY:
        return listWriter(type, target);
      case MAP:
        return mapWriter(type, target);
      case ROW:
        return FieldsRow.structWriter(fields((RowType) type), target);
      default:
        throw new BadValueException("Hive has no type for " + type);
    }
  }

  static void putText(Object value, Cell cell) {
    BinaryStringData text = (BinaryStringData) value;
    BinarySection section = text.getBinarySection();
    if (section == null) {
      cell.putText(text.getJavaObject());
    } else if (section.getSegments().length == 1 && !section.getSegments()[0].isOffHeap()) {
      byte[] page = section.getSegments()[0].getArray();
      cell.putUtf8(page, section.getOffset(), section.getSizeInBytes());
    } else {
      byte[] bytes = text.toBytes();
      cell.putUtf8(bytes, 0, bytes.length);
    }
  }

  static void putDecimal(Object value, Cell cell) {
    DecimalData decimal = (DecimalData) value;
    if (decimal.isCompact()) {
      cell.putDecimal(decimal.toUnscaledLong(), decimal.scale());
    } else {
      cell.putDecimal(decimal.toBigDecimal());
    }
  }

  private static long seconds(Object timestamp) {
    return Math.floorDiv(((TimestampData) timestamp).getMillisecond(), 1000L);
  }

  private static int nanos(Object timestamp) {
    TimestampData time = (TimestampData) timestamp;
    return (int) Math.floorMod(time.getMillisecond(), 1000L) * NANOS_PER_MILLI
        + time.getNanoOfMillisecond();
  }

  private static ValueWriter listWriter(LogicalType type, TypeDescription target) {
    Values.requireKind(TypeDescription.Category.LIST, target);
    Function<ArrayData, Values> elements = part(type, target, 0);
    return (value, cell) -> cell.putList(elements.apply((ArrayData) value));
  }

  private static ValueWriter mapWriter(LogicalType type, TypeDescription target) {
    Values.requireKind(TypeDescription.Category.MAP, target);
    Function<ArrayData, Values> keys = part(type, target, 0);
    Function<ArrayData, Values> values = part(type, target, 1);
    return (value, cell) -> {
      MapData map = (MapData) value;
      cell.putMap(keys.apply(map.keyArray()), values.apply(map.valueArray()));
    };
  }

  private static Function<ArrayData, Values> part(
      LogicalType type, TypeDescription target, int position) {
    LogicalType part = type.getChildren().get(position);
    ValueWriter writer = writer(part, target.getChildren().get(position));
    ArrayData.ElementGetter getter = ArrayData.createElementGetter(part.copy(true));
    return array -> {
      Object[] elements = new Object[array.size()];
      Arrays.setAll(elements, i -> getter.getElementOrNull(array, i));
      return Values.alike(elements, writer);
    };
  }
}
