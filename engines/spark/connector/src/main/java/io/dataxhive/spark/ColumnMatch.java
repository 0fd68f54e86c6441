package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Compares the rows' columns with the table's by name, and gathers all that is wrong. */
final class ColumnMatch {
  private final List<String> problems = new ArrayList<>();

  private ColumnMatch() {}

  static void require(SparkOptions options, TableSchema shape, StructType rows) {
    ColumnMatch match = new ColumnMatch();
    match.columns(
        shape,
        rows,
        PartitionSpec.of(options.parsed()),
        TableOptions.columnNames(options.parsed()));
    if (!match.problems.isEmpty()) {
      throw LoadException.badJob(
          "The rows do not fit %s. Rename, cast, add or drop these columns:%n- %s",
          options.table(), String.join(System.lineSeparator() + "- ", match.problems));
    }
  }

  /** In the spelling by which they match. */
  static List<String> names(StructType struct) {
    return NameMatch.normalize(Arrays.asList(struct.fieldNames()));
  }

  private void columns(
      TableSchema shape, StructType rows, PartitionSpec partition, List<String> listed) {
    List<String> sent = names(rows);
    Map<String, TypeDescription> wanted = new LinkedHashMap<>();
    for (Column column : shape.columns()) {
      wanted.put(column.name(), column.type());
      boolean hasDefault = column.defaultSql() != null;
      boolean mayLack = hasDefault || !listed.isEmpty() && !column.required();
      if (!sent.contains(column.name()) && !listed.contains(column.name()) && !mayLack) {
        missing(
            column.name(),
            column.type(),
            column.required() ? "" : "; to leave it NULL, list the others in \"column\"");
      }
    }
    for (Column key : shape.partitionColumns()) {
      wanted.put(key.name(), key.type());
      boolean fixed = partition.value(key.name()) != null;
      if (fixed && sent.contains(key.name())) {
        problem(key.name(), "is in both the rows and \"partition\"");
      } else if (!fixed && !sent.contains(key.name())) {
        missing(key.name(), key.type(), "; a value for all rows can go in \"partition\"");
      }
    }
    listed.stream()
        .filter(name -> !sent.contains(name))
        .forEach(name -> problem(name, "is in \"column\", but missing from the rows"));
    sent.stream()
        .filter(name -> !listed.isEmpty() && !listed.contains(name))
        .forEach(name -> problem(name, "is in the rows, but not in \"column\""));
    fields("", rows, new ArrayList<>(wanted.keySet()), new ArrayList<>(wanted.values()));
  }

  private void fields(
      String prefix, StructType sent, List<String> names, List<TypeDescription> types) {
    NameMatch match = new NameMatch(names(sent), names);
    match.problems().forEach((name, what) -> problem(prefix + name, what));
    int[] positions = match.positions();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] != NameMatch.NOT_SENT) {
        types(
            prefix + names.get(i),
            ValueKind.stored(sent.fields()[positions[i]].dataType()),
            types.get(i));
      }
    }
  }

  private void types(String path, DataType sent, TypeDescription wanted) {
    List<TypeDescription> parts = wanted.getChildren();
    if (!ValueKind.of(sent).fits(wanted)) {
      problem(path, "is " + sent.simpleString() + " in the rows, but " + wanted + " in the table");
    } else if (sent instanceof ArrayType) {
      types(path + ".element", ValueKind.stored(((ArrayType) sent).elementType()), parts.get(0));
    } else if (sent instanceof MapType) {
      types(path + ".key", ValueKind.stored(((MapType) sent).keyType()), parts.get(0));
      types(path + ".value", ValueKind.stored(((MapType) sent).valueType()), parts.get(1));
    } else if (sent instanceof StructType) {
      fields(path + ".", (StructType) sent, wanted.getFieldNames(), parts);
    }
  }

  private void missing(String path, TypeDescription type, String advice) {
    problem(path, "(" + type + ") is missing from the rows" + advice);
  }

  private void problem(String path, String what) {
    problems.add("\"" + path + "\" " + what);
  }
}
