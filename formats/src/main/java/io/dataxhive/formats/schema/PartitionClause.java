package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.SqlQuoting;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Names a partition in HiveQL. In a PARTITION clause Hive strips the quotes and undoes no escape.
 */
public final class PartitionClause {
  private PartitionClause() {}

  /** The clause, with a space before it; nothing for a table without partitions. */
  public static String of(PartitionName partition) {
    return partition.isNone() ? "" : " PARTITION (" + pairs(partition, ", ") + ")";
  }

  public static String where(PartitionName partition) {
    return partition.isNone() ? "" : " WHERE " + pairs(partition, " AND ");
  }

  /** The other methods refuse a partition for which this is false. */
  public static boolean canName(PartitionName partition) {
    return partition.values().stream().allMatch(PartitionClause::canQuote);
  }

  private static boolean canQuote(String value) {
    return !(value.contains("'") && value.contains("\""))
        && !value.contains("${")
        && value.chars().noneMatch(c -> c == '\\' || c < ' ');
  }

  private static String pairs(PartitionName partition, String separator) {
    return IntStream.range(0, partition.columns().size())
        .mapToObj(
            i ->
                SqlQuoting.name(partition.columns().get(i))
                    + "="
                    + quote(partition.values().get(i)))
        .collect(Collectors.joining(separator));
  }

  private static String quote(String value) {
    if (!canQuote(value)) {
      throw LoadException.badJob(
          "HiveQL cannot name the partition value \"%s\". Use hivewriter, which needs no SQL.",
          value);
    }
    String quote = value.contains("'") ? "\"" : "'";
    return quote + value + quote;
  }
}
