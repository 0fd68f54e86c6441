package io.dataxhive.formats.parquet;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.Column;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Translates between Hive's types and Parquet's. */
public final class ParquetSchemas {
  private ParquetSchemas() {}

  /** The types that Hive itself writes, with lists and maps in the standard three levels. */
  static Type toParquet(String name, TypeDescription type, Type.Repetition repetition) {
    List<TypeDescription> children = type.getChildren();
    switch (type.getCategory()) {
      case LIST:
        return Types.list(repetition).element(optional("element", children.get(0))).named(name);
      case MAP:
        return Types.map(repetition)
            .key(toParquet("key", children.get(0), Type.Repetition.REQUIRED))
            .value(optional("value", children.get(1)))
            .named(name);
      case STRUCT:
        return new GroupType(
            repetition,
            name,
            IntStream.range(0, children.size())
                .mapToObj(i -> optional(type.getFieldNames().get(i), children.get(i)))
                .collect(Collectors.toList()));
      case DECIMAL:
        return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
            .length(BigInteger.TEN.pow(type.getPrecision()).bitLength() / Byte.SIZE + 1)
            .as(LogicalTypeAnnotation.decimalType(type.getScale(), type.getPrecision()))
            .named(name);
      default:
        return Types.primitive(physical(type), repetition).as(logical(type)).named(name);
    }
  }

  static Type optional(String name, TypeDescription type) {
    return toParquet(name, type, Type.Repetition.OPTIONAL);
  }

  private static PrimitiveTypeName physical(TypeDescription type) {
    switch (type.getCategory()) {
      case BOOLEAN:
        return PrimitiveTypeName.BOOLEAN;
      case BYTE:
      case SHORT:
      case INT:
      case DATE:
        return PrimitiveTypeName.INT32;
      case LONG:
        return PrimitiveTypeName.INT64;
      case FLOAT:
        return PrimitiveTypeName.FLOAT;
      case DOUBLE:
        return PrimitiveTypeName.DOUBLE;
      case TIMESTAMP:
        return PrimitiveTypeName.INT96;
      case STRING:
      case VARCHAR:
      case CHAR:
      case BINARY:
        return PrimitiveTypeName.BINARY;
      default:
        throw LoadException.badJob("Hive's Parquet has no type %s. Use ORC for it.", type);
    }
  }

  private static LogicalTypeAnnotation logical(TypeDescription type) {
    switch (type.getCategory()) {
      case BYTE:
        return LogicalTypeAnnotation.intType(Byte.SIZE, true);
      case SHORT:
        return LogicalTypeAnnotation.intType(Short.SIZE, true);
      case DATE:
        return LogicalTypeAnnotation.dateType();
      case STRING:
      case VARCHAR:
      case CHAR:
        return LogicalTypeAnnotation.stringType();
      default:
        return null;
    }
  }

  static List<Type> parse(String message) {
    Column.requireShallow("The key \"parquetSchema\"", message, '{', '}');
    try {
      return MessageTypeParser.parseMessageType(message).getFields();
    } catch (RuntimeException e) {
      throw LoadException.badJob(
          "The key \"parquetSchema\" is not a Parquet message (%s). Correct it, or remove it and"
              + " use \"column\".",
          LoadException.summarize(e));
    }
  }

  /** The columns of a message; {@code isBinary} says which bare byte arrays do not hold text. */
  public static List<Column> columns(String message, Predicate<String> isBinary) {
    return parse(message).stream()
        .map(
            field -> {
              boolean bytes =
                  field.isPrimitive()
                      && field.getLogicalTypeAnnotation() == null
                      && isBinary.test(field.getName());
              String type = toHive(field);
              return new Column(
                  field.getName(),
                  bytes && type.equals("string") ? "binary" : type,
                  field.isRepetition(Type.Repetition.REQUIRED),
                  null);
            })
        .collect(Collectors.toList());
  }

  private static String toHive(Type field) {
    return field.isRepetition(Type.Repetition.REPEATED)
        ? "array<" + single(field) + ">"
        : single(field);
  }

  private static String single(Type field) {
    if (field.isPrimitive()) {
      return primitive(field.asPrimitiveType());
    }
    GroupType group = field.asGroupType();
    Type entry = group.getType(0);
    if (group.getLogicalTypeAnnotation() == null) {
      return group.getFields().stream()
          .map(child -> child.getName() + ":" + toHive(child))
          .collect(Collectors.joining(",", "struct<", ">"));
    }
    if (group.getLogicalTypeAnnotation()
        instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
      boolean wrapped = !entry.isPrimitive() && entry.asGroupType().getFieldCount() == 1;
      return "array<" + (wrapped ? toHive(entry.asGroupType().getType(0)) : single(entry)) + ">";
    }
    if (entry.isPrimitive() || entry.asGroupType().getFieldCount() != 2) {
      throw unsupported(field);
    }
    return "map<"
        + toHive(entry.asGroupType().getType(0))
        + ","
        + toHive(entry.asGroupType().getType(1))
        + ">";
  }

  private static String primitive(PrimitiveType field) {
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      return logical.toString().toLowerCase(Locale.ROOT);
    }
    if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation) {
      return "timestamp";
    }
    switch (field.getPrimitiveTypeName() + (logical == null ? "" : " " + logical)) {
      case "BOOLEAN":
        return "boolean";
      case "INT32 INTEGER(8,true)":
        return "tinyint";
      case "INT32 INTEGER(16,true)":
        return "smallint";
      case "INT32":
      case "INT32 INTEGER(32,true)":
        return "int";
      case "INT64":
      case "INT64 INTEGER(64,true)":
        return "bigint";
      case "INT32 DATE":
        return "date";
      case "INT96":
        return "timestamp";
      case "FLOAT":
        return "float";
      case "DOUBLE":
        return "double";
      case "BINARY":
      case "BINARY STRING":
      case "BINARY ENUM":
      case "BINARY JSON":
        return "string";
      default:
        throw unsupported(field);
    }
  }

  private static LoadException unsupported(Type field) {
    return LoadException.badJob(
        "The key \"parquetSchema\" holds \"%s\", for which Hive has no type. Change that field.",
        field);
  }
}
