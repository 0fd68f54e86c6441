package io.dataxhive.spark;

import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TableSchema;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Hive's types as Spark's. Lengths and NOT NULL are left for the converters to check. */
final class SparkTypes {
  private SparkTypes() {}

  static StructType schemaOf(TableSchema shape) {
    return new StructType(
        Stream.concat(shape.columns().stream(), shape.partitionColumns().stream())
            .map(SparkTypes::fieldOf)
            .toArray(StructField[]::new));
  }

  private static StructField fieldOf(Column column) {
    StructField field = field(column.name(), column.type());
    // Spark wants both defaults. The second is for reading old files, which never happens here.
    return column.defaultSql() == null
        ? field
        : field.withCurrentDefaultValue(column.defaultSql()).withExistenceDefaultValue("NULL");
  }

  private static StructField field(String name, TypeDescription type) {
    return new StructField(name, typeOf(type), true, Metadata.empty());
  }

  private static DataType typeOf(TypeDescription type) {
    List<TypeDescription> parts = type.getChildren();
    switch (type.getCategory()) {
      case VARCHAR:
      case CHAR:
      case UNION:
        return DataTypes.StringType;
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        return DataTypes.TimestampType;
      case LIST:
        return DataTypes.createArrayType(typeOf(parts.get(0)));
      case MAP:
        return DataTypes.createMapType(typeOf(parts.get(0)), typeOf(parts.get(1)));
      case STRUCT:
        return new StructType(
            IntStream.range(0, parts.size())
                .mapToObj(i -> field(type.getFieldNames().get(i), parts.get(i)))
                .toArray(StructField[]::new));
      default:
        return DataType.fromDDL(type.toString());
    }
  }
}
