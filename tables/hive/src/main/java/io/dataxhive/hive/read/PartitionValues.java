package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.formats.codec.VectorCast;
import io.dataxhive.formats.convert.ValueText;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionName;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang.StringUtils;
import org.apache.orc.TypeDescription.Category;

/** Compares the values of one partition column with what a job file says, by the column's type. */
final class PartitionValues {
  private final Column column;
  private final int position;

  /** {@code key} is the option that names the column. */
  PartitionValues(TableName table, List<Column> partitionColumns, String name, String key) {
    List<String> names = Column.names(partitionColumns);
    position = names.indexOf(name);
    if (position < 0) {
      throw LoadException.badJob(
          "The key \"%s\" names \"%s\", but %s %s",
          key,
          name,
          table,
          names.isEmpty()
              ? "has no partitions. Remove the key."
              : "is not partitioned by that. " + Spelling.suggest(name, names));
    }
    column = partitionColumns.get(position);
  }

  /** Null for Hive's default partition. */
  String textOf(PartitionName partition) {
    String value = partition.values().get(position);
    return value.equals(PartitionName.NULL_VALUE) ? null : value;
  }

  /**
   * Gives the sign of a partition's value less {@code literal}, or null where SQL has NULL. As in
   * Hive, text is compared with a bare number as a number.
   */
  Function<PartitionName, Integer> comparing(String literal, boolean isBareNumber) {
    if (VectorCast.isNumber(column.type()) || isBareNumber && VectorCast.isText(column.type())) {
      return comparing(literal, PartitionValues::number);
    }
    if (column.type().getCategory() == Category.CHAR) {
      return comparing(literal, text -> StringUtils.stripEnd(text, " "));
    }
    return VectorCast.isText(column.type())
        ? comparing(literal, Function.identity())
        : comparing(literal, text -> ValueText.respell(column.type(), text));
  }

  private <T extends Comparable<T>> Function<PartitionName, Integer> comparing(
      String literal, Function<String, T> typed) {
    T wanted = typed.apply(literal);
    if (wanted == null) {
      throw LoadException.badJob(
          "The partition column \"%s\" has the type %s, and \"%s\" is no such value. Correct it.",
          column.name(), column.type(), literal);
    }
    return partition ->
        Optional.ofNullable(textOf(partition))
            .map(typed)
            .map(value -> value.compareTo(wanted))
            .orElse(null);
  }

  /** Null for other text. */
  static BigDecimal number(String text) {
    try {
      return new BigDecimal(text.trim());
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }
}
