package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.hive.metastore.ReadableTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns and partitions of a table that a job reads. */
final class Selection {
  private static final int PARTITIONS_SHOWN = 3;

  final ReadableTable table;

  /** For each column of the job's rows, its position in SELECT *. */
  final int[] positions;

  final List<ColumnDefinition> columns;
  final List<Column> dataColumns;
  final List<Column> partitionColumns;

  private final List<String> conditions = new ArrayList<>();
  private Predicate<PartitionName> wanted = partition -> true;

  Selection(ReadableTable table, List<String> named, PartitionSpec values) {
    this.table = table;
    dataColumns = table.columns();
    partitionColumns = table.partitionColumns();
    List<ColumnDefinition> all = table.allColumns();
    List<String> names = all.stream().map(ColumnDefinition::name).collect(Collectors.toList());
    positions =
        (named.isEmpty() ? Stream.of("*") : named.stream())
            .flatMap(name -> name.equals("*") ? names.stream() : Stream.of(name))
            .mapToInt(name -> position(name, names))
            .toArray();
    columns = Arrays.stream(positions).mapToObj(all::get).collect(Collectors.toList());
    for (String name : values.columns()) {
      requireValue(name, values.value(name));
    }
  }

  Selection(ReadableTable table, ReadOptions options) {
    this(table, options.columns(), options.partition());
    options
        .partitionFilter()
        .ifPresent(
            filter -> {
              wanted =
                  wanted.and(
                      PartitionFilter.parse(
                          name ->
                              new PartitionValues(
                                  table.name(), partitionColumns, name, "partitionFilter"),
                          filter));
              conditions.add(filter);
            });
  }

  private int position(String name, List<String> names) {
    if (!names.contains(name)) {
      throw LoadException.badJob(
          "The reader's \"column\" names \"%s\", but %s has no such column. %s",
          name, table.name(), Spelling.suggest(name, names));
    }
    return names.indexOf(name);
  }

  private void requireValue(String name, String value) {
    PartitionValues column = new PartitionValues(table.name(), partitionColumns, name, "partition");
    if (value == null) {
      return;
    }
    conditions.add(name + "=" + value);
    if (value.equals(PartitionName.NULL_VALUE)) {
      wanted = wanted.and(partition -> column.textOf(partition) == null);
    } else {
      Function<PartitionName, Integer> sign = column.comparing(value, false);
      wanted = wanted.and(partition -> Objects.equals(sign.apply(partition), 0));
    }
  }

  /** Asks the metastore. Fails if the job names partitions, and none matches. */
  List<PartitionName> partitions() {
    List<PartitionName> all = table.partitionNames();
    List<PartitionName> matching = among(all);
    if (matching.isEmpty() && !conditions.isEmpty()) {
      throw LoadException.badJob(
          "No partition of %s matches %s. %s",
          table.name(),
          String.join(" and ", conditions),
          all.isEmpty()
              ? "The table has none yet."
              : "Check that it has been loaded. The table's last are "
                  + all.subList(Math.max(0, all.size() - PARTITIONS_SHOWN), all.size())
                  + ".");
    }
    return matching;
  }

  List<PartitionName> among(List<PartitionName> all) {
    return all.stream().filter(wanted).collect(Collectors.toList());
  }

  /** Refuses a table whose columns are no longer those that the job's writer was told of. */
  void requireSameColumns(Selection earlier) {
    Function<Selection, String> signature =
        selection ->
            selection.columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", "));
    if (!signature.apply(this).equals(signature.apply(earlier))) {
      throw LoadException.transientConflict(
          "The columns of %s have changed from (%s) to (%s) since the job began. Run it again.",
          table.name(), signature.apply(earlier), signature.apply(this));
    }
  }
}
