package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.Spelling;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Says where each column and partition column gets its value: from the record, or from a constant.
 */
public final class RowLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A column with the source of its values. */
  public static final class Slot implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Column column;
    private final int field;
    private final String constant;
    private final boolean isDefault;

    private Slot(Column column, int field, String constant, boolean isDefault) {
      this.column = column;
      this.field = field;
      this.constant = constant;
      this.isDefault = isDefault;
    }

    private static Slot ofField(Column column, int field) {
      return new Slot(column, field, null, false);
    }

    private static Slot ofDefault(Column column, String user, LocalDateTime now) {
      return new Slot(column, -1, DefaultValue.of(column, user, now), true);
    }

    /** Whether the constant comes from the table's definition, and not from the job. */
    public boolean isDefault() {
      return isDefault;
    }

    public Column column() {
      return column;
    }

    /** The position in the record, or -1 for a constant. */
    public int field() {
      return field;
    }

    /** The constant as text, or null for NULL. */
    public String constant() {
      return constant;
    }
  }

  private final String[] fields;
  private final Slot[] columns;
  private final Slot[] partitionColumns;
  private final ZoneId zone;
  private final HashMap<PartitionName, PartitionName> unpadded = new HashMap<>();

  private RowLayout(List<String> fields, Slot[] columns, Slot[] partitionColumns, ZoneId zone) {
    this.zone = zone;
    this.fields = fields.toArray(new String[0]);
    this.columns = columns;
    this.partitionColumns = partitionColumns;
  }

  /** For files with no table: the record holds exactly these columns. */
  public static RowLayout byPosition(List<Column> columns) {
    Slot[] slots =
        IntStream.range(0, columns.size())
            .mapToObj(i -> Slot.ofField(columns.get(i), i))
            .toArray(Slot[]::new);
    return new RowLayout(Column.names(columns), slots, new Slot[0], ZoneId.systemDefault());
  }

  /** Matches the record's {@code named} columns, or if none the table's own order, to a table. */
  public static RowLayout byName(
      List<Column> columns,
      List<Column> partitionColumns,
      List<String> named,
      PartitionSpec partition,
      String user) {
    List<String> partitionNames = Column.names(partitionColumns);
    requireKnownPartitionColumns(partition, partitionNames);
    List<String> available = Column.names(columns);
    partitionNames.stream().filter(name -> partition.value(name) == null).forEach(available::add);
    List<String> fields = named.isEmpty() ? available : named;
    requireKnownColumns(named, available, partitionNames);

    LocalDateTime now = LocalDateTime.now();
    Slot[] columnSlots = new Slot[columns.size()];
    for (int i = 0; i < columnSlots.length; i++) {
      Column column = columns.get(i);
      int field = fields.indexOf(column.name());
      columnSlots[i] = field < 0 ? Slot.ofDefault(column, user, now) : Slot.ofField(column, field);
      if (field < 0 && column.required() && columnSlots[i].constant == null) {
        throw LoadException.badJob(
            "Column \"%s\" is NOT NULL and has no default. Send it from the reader and name it in"
                + " \"column\".",
            column.name());
      }
    }
    Slot[] partitionSlots = new Slot[partitionColumns.size()];
    for (int i = 0; i < partitionSlots.length; i++) {
      String name = partitionNames.get(i);
      partitionSlots[i] =
          new Slot(partitionColumns.get(i), fields.indexOf(name), partition.value(name), false);
      if (partitionSlots[i].field < 0 && partitionSlots[i].constant == null) {
        throw LoadException.badJob(
            "The partition column \"%s\" has no value. Give one in \"partition\", or name it in"
                + " \"column\" to read it from the rows.",
            name);
      }
    }
    return new RowLayout(fields, columnSlots, partitionSlots, ZoneId.systemDefault());
  }

  private static void requireKnownPartitionColumns(
      PartitionSpec partition, List<String> partitionColumns) {
    for (String name : partition.columns()) {
      if (partitionColumns.isEmpty()) {
        throw LoadException.badJob(
            "The job names a partition, but the table has none. Remove the key \"partition\".");
      }
      if (!partitionColumns.contains(name) && partition.value(name) == null) {
        throw LoadException.badJob(
            "The partition is malformed at \"%s\". Write it as %s=VALUE, with a value that holds ,"
                + " / or = in quotes.",
            name, String.join("=VALUE,", partitionColumns));
      }
      if (!partitionColumns.contains(name)) {
        throw LoadException.badJob(
            "The table has no partition column \"%s\". %s",
            name, Spelling.suggest(name, partitionColumns));
      }
    }
  }

  private static void requireKnownColumns(
      List<String> named, List<String> available, List<String> partitionColumns) {
    List<String> problems = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : named) {
      if (!seen.add(name)) {
        problems.add("\"column\" names \"" + name + "\" twice. Keep one.");
      } else if (partitionColumns.contains(name) && !available.contains(name)) {
        problems.add("\"" + name + "\" is in both \"column\" and \"partition\". Keep one.");
      } else if (!available.contains(name)) {
        problems.add(
            "The table has no column \"" + name + "\". " + Spelling.suggest(name, available));
      }
    }
    if (!problems.isEmpty()) {
      throw LoadException.badJob("%s", String.join(" ", problems));
    }
  }

  /** The same, with defaults such as CURRENT_TIMESTAMP worked out anew. */
  public RowLayout withDefaultsOfNow(String user) {
    LocalDateTime now = LocalDateTime.now(zone);
    Slot[] renewed =
        Arrays.stream(columns)
            .map(slot -> slot.field >= 0 ? slot : Slot.ofDefault(slot.column, user, now))
            .toArray(Slot[]::new);
    return new RowLayout(fields(), renewed, partitionColumns, zone).withUnpadded(unpadded);
  }

  /** The same, where rows for each padded name go to the partition that exists without padding. */
  public RowLayout withUnpadded(Map<PartitionName, PartitionName> byPaddedName) {
    RowLayout layout = new RowLayout(fields(), columns, partitionColumns, zone);
    layout.unpadded.putAll(byPaddedName);
    return layout;
  }

  /** The name that the table has for this partition. */
  public PartitionName asRegistered(PartitionName padded) {
    return unpadded.getOrDefault(padded, padded);
  }

  /** The zone of constants: that of the JVM that planned the load, as workers may have others. */
  public ZoneId zone() {
    return zone;
  }

  /** The names of a record's values, in order. */
  public List<String> fields() {
    return Collections.unmodifiableList(Arrays.asList(fields));
  }

  public List<Slot> columns() {
    return Collections.unmodifiableList(Arrays.asList(columns));
  }

  public List<Slot> partitionColumns() {
    return Collections.unmodifiableList(Arrays.asList(partitionColumns));
  }

  /** Whether rows choose their partition. */
  public boolean isDynamic() {
    return Arrays.stream(partitionColumns).anyMatch(slot -> slot.field >= 0);
  }

  public static List<Column> columnsOf(List<Slot> slots) {
    return slots.stream().map(Slot::column).collect(Collectors.toList());
  }
}
