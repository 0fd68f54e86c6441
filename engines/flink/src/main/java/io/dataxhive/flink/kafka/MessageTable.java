package io.dataxhive.flink.kafka;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.distributed.Catalog;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.Collectors;

/** Finds or creates the job's table, and decides what fills each of its columns. */
final class MessageTable {
  private static final String DATE_KEY = "c_date";
  private static final String NONE = "none";

  private final JobSettings settings;
  private final Options options;
  private final PartitionSpec partition;
  private final List<Column> jsonColumns;
  private final Map<String, Origin> kafkaColumns = new LinkedHashMap<>();
  private final String dateKey;

  private MessageTable(JobSettings settings) {
    this.settings = settings;
    options = settings.options;
    partition = PartitionSpec.of(options);
    dateKey = TableName.normalize(options.text("dateKey", DATE_KEY));
    jsonColumns = ColumnList.parse("jsonColumns", options.text("jsonColumns", ""));
    if (!settings.json && !jsonColumns.isEmpty()) {
      throw LoadException.badJob("The key \"jsonColumns\" needs format=json. Set that.");
    }
    Origin.KAFKA.forEach(origin -> kafkaColumns.put(origin.column(), origin));
    if (options.has("kafkaColumns")) {
      kafkaColumns.keySet().retainAll(chosenKafkaColumns());
    }
    kafkaColumns.keySet().removeAll(Column.names(jsonColumns));
  }

  static MessageFormat prepare(JobSettings settings) {
    MessageTable table = new MessageTable(settings);
    TableName name = settings.table;
    try (Catalog catalog = new Catalog(settings.keys)) {
      Optional<TableSchema> found = catalog.find(name.database(), name.table());
      if (found.isPresent()) {
        return table.match(found.get().columns(), found.get().partitionColumns());
      }
      return table.create(catalog);
    }
  }

  private List<String> chosenKafkaColumns() {
    List<String> chosen = new ArrayList<>();
    for (String item : JobSettings.items(options.text("kafkaColumns", ""))) {
      String name = TableName.normalize(item);
      if (!kafkaColumns.containsKey(name) && !name.equals(NONE)) {
        throw LoadException.badJob(
            "The key \"kafkaColumns\" names \"%s\". %s",
            item, Spelling.suggest(name, kafkaColumns.keySet()));
      }
      chosen.add(name);
    }
    return chosen;
  }

  private MessageFormat create(Catalog catalog) {
    TableName name = settings.table;
    if (!options.flag("createTable", false)) {
      throw LoadException.badJob(
          "There is no table %s. Correct the name, or set createTable=true.", name);
    }
    if (settings.json && jsonColumns.isEmpty()) {
      throw LoadException.badJob(
          "To create a table for JSON, set \"jsonColumns\", for example to: id bigint, name"
              + " string");
    }
    List<Column> columns = new ArrayList<>();
    kafkaColumns.forEach(
        (column, origin) -> {
          // With its fields in columns, the whole message would be stored twice.
          if (origin != Origin.MSG || !settings.json || options.has("kafkaColumns")) {
            columns.add(new Column(column, origin.type));
          }
        });
    columns.addAll(jsonColumns);
    List<Column> partitionColumns = new ArrayList<>();
    partition.columns().forEach(key -> partitionColumns.add(new Column(key, "string")));
    if (!dateKey.equals(NONE) && !partition.columns().contains(dateKey)) {
      partitionColumns.add(new Column(dateKey, Origin.DATE.type));
    }
    // First, so that a job which is refused leaves no table.
    MessageFormat format = match(columns, partitionColumns);
    catalog.createOrcTableIfMissing(
        name.database(),
        name.table(),
        columns,
        partitionColumns,
        options.flag("transactional", false));
    return format;
  }

  private MessageFormat match(List<Column> columns, List<Column> partitionColumns) {
    List<String> dynamicColumns =
        Column.names(partitionColumns).stream()
            .filter(key -> partition.value(key) == null)
            .collect(Collectors.toList());
    requireDateKey(dynamicColumns);
    LinkedHashMap<String, Origin> origins = new LinkedHashMap<>();
    for (String column : Column.names(columns)) {
      originOf(column).ifPresent(origin -> origins.put(column, origin));
    }
    if (origins.isEmpty()) {
      throw LoadException.badJob(
          "%s has none of the columns %s, so no part of a message would be stored. Add one, or set"
              + " format=json.",
          settings.table, String.join(", ", kafkaColumns.keySet()));
    }
    for (String key : dynamicColumns) {
      Optional<Origin> origin = key.equals(dateKey) ? Optional.of(Origin.DATE) : originOf(key);
      origin.ifPresent(found -> origins.put(key, found));
    }
    for (String column : Column.names(jsonColumns)) {
      if (!origins.containsKey(column)) {
        throw LoadException.badJob(
            "The key \"jsonColumns\" names \"%s\", which %s does not have. Add the column, or take"
                + " it out of the key.",
            column, settings.table);
      }
    }
    return new MessageFormat(
        origins,
        settings.json && !options.has("kafkaColumns"),
        origins.containsValue(Origin.DATE) ? zone() : null,
        options.choice("dateFormat", "yyyy-MM-dd", "yyyy-MM-dd", "yyyyMMdd"));
  }

  private Optional<Origin> originOf(String column) {
    return Optional.ofNullable(
        kafkaColumns.getOrDefault(column, settings.json ? Origin.FIELD : null));
  }

  /** A key that was meant for the date would otherwise be NULL in every row. */
  private void requireDateKey(List<String> dynamicColumns) {
    if (dateKey.equals(NONE) || dynamicColumns.contains(dateKey)) {
      return;
    }
    if (options.has("dateKey")) {
      throw LoadException.badJob(
          "The \"dateKey\" is \"%s\", but %s has no such partition column, or \"partition\" fixes"
              + " it. Name another key, or none.",
          dateKey, settings.table);
    }
    if (!kafkaColumns.keySet().containsAll(dynamicColumns)) {
      throw LoadException.badJob(
          "%s is partitioned by %s. Set \"dateKey\" to the key that takes the record's date, or to"
              + " none.",
          settings.table, String.join(", ", dynamicColumns));
    }
  }

  private ZoneId zone() {
    return options
        .timeZone()
        .map(TimeZone::toZoneId)
        .orElseThrow(
            () ->
                LoadException.badJob(
                    "The key \"timeZone\" is missing. Set it to the zone whose days fill \"%s\","
                        + " for example to \"Asia/Shanghai\".",
                    dateKey));
  }
}
