package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** The value that an overwrite names for a partition column. Spark sends it in each row too. */
final class StaticPartitionValue implements Serializable {
  private static final long serialVersionUID = 1L;

  final String name;
  private final int position;

  @SuppressWarnings("serial") // Each of Spark's types is serializable, though their base is not.
  private final DataType type;

  private final Serializable value;
  private final String zone;

  StaticPartitionValue(
      Predicate condition, List<String> partitionColumns, StructType rows, TimeZone zone) {
    Expression[] sides = condition.children();
    boolean isEquality =
        Arrays.asList("=", "<=>").contains(condition.name())
            && sides[0] instanceof NamedReference
            && sides[1] instanceof Literal;
    name = isEquality ? TableName.normalize(sides[0].describe()) : "";
    if (!partitionColumns.contains(name)) {
      throw LoadException.badJob(
          "Only whole partitions can be overwritten, not the rows where %s. Compare a partition"
              + " column with a value.",
          condition.describe());
    }
    position = ColumnMatch.names(rows).indexOf(name);
    type = ((Literal<?>) sides[1]).dataType();
    value = (Serializable) ((Literal<?>) sides[1]).value();
    this.zone = zone.getID();
  }

  String text() {
    return Objects.toString(ValueReader.show(value, type, zone), "");
  }

  /** Only a statement's PARTITION clause makes sure of this; writeTo's condition does not. */
  void requireIn(InternalRow row) {
    Object sent = row.get(position, type);
    if (!value.equals(sent)) {
      throw new LoadException(
          LoadException.Kind.BAD_ROW,
          String.format(
              "A row has %s=%s, but the overwrite is of %s=%s. Leave such rows out.",
              name, ValueReader.show(sent, type, zone), name, text()),
          null);
    }
  }
}
