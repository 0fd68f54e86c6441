package io.dataxhive.spark;

import java.util.Arrays;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;

/** Spark's types, and the Hive types that some value of each can go into. */
enum ValueKind {
  NULL(NullType.class),
  BOOLEAN(BooleanType.class),
  BYTE(ByteType.class),
  SHORT(ShortType.class),
  INT(IntegerType.class),
  LONG(LongType.class),
  FLOAT(FloatType.class),
  DOUBLE(DoubleType.class),
  DECIMAL(DecimalType.class),
  TEXT(StringType.class),
  BINARY(BinaryType.class),
  DAY(DateType.class),
  INSTANT(TimestampType.class),
  WALL_CLOCK(TimestampNTZType.class),
  ARRAY(ArrayType.class),
  MAP(MapType.class),
  STRUCT(StructType.class),
  /** Intervals, which no Hive column holds. */
  OTHER(DataType.class);

  private static final List<ValueKind> NUMBERS =
      Arrays.asList(BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL);
  private static final List<ValueKind> TIMES = Arrays.asList(DAY, INSTANT, WALL_CLOCK);

  private final Class<? extends DataType> type;

  ValueKind(Class<? extends DataType> type) {
    this.type = type;
  }

  static ValueKind of(DataType type) {
    return Arrays.stream(values()).filter(kind -> kind.type.isInstance(type)).findFirst().get();
  }

  /** The type in which a row holds the value. */
  static DataType stored(DataType type) {
    return type instanceof UserDefinedType ? stored(((UserDefinedType<?>) type).sqlType()) : type;
  }

  boolean fits(TypeDescription column) {
    if (this == NULL || this == TEXT) {
      return true;
    }
    switch (column.getCategory()) {
      case STRING:
      case VARCHAR:
      case CHAR:
        return NUMBERS.contains(this) || TIMES.contains(this) || this == BINARY;
      case BINARY:
        return this == BINARY;
      case DATE:
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        return TIMES.contains(this) || this == INT || this == LONG;
      case LONG:
        return NUMBERS.contains(this) || this == INSTANT;
      case LIST:
        return this == ARRAY;
      case MAP:
        return this == MAP;
      case STRUCT:
        return this == STRUCT;
      case UNION:
        return false;
      default:
        return NUMBERS.contains(this);
    }
  }
}
