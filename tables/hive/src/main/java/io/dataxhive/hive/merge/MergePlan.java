package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.formats.convert.ArrangedRow;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.runtime.table.ChangeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.orc.TypeDescription;

/** Checks a job by key against its table, and says what each value of a record is for. */
public final class MergePlan {
  final WritePlan write;
  final KeyOptions options;

  /** The key's columns that the files hold, and then its partition columns. */
  final List<RowLayout.Slot> key = new ArrayList<>();

  /** How many of those the files hold. */
  final int storedKeyColumns;

  /** None or one. */
  final List<RowLayout.Slot> version = new ArrayList<>();

  /** Whether two rows of the source can have one key only if a conversion makes them equal. */
  final boolean isKeyUniqueInSource;

  private final TableName table;
  private final RowLayout layout;
  private final List<String> fields;

  /**
   * @param write for records that hold every column, in the table's order
   * @param constraint the table's own primary key, which may be empty
   */
  public MergePlan(
      TableName table,
      WritePlan write,
      KeyOptions options,
      ChangeSource source,
      List<String> constraint) {
    this.table = table;
    this.write = write;
    this.options = options;
    layout = write.rowLayout();
    List<String> keyNames = chooseKey(source, constraint);
    isKeyUniqueInSource = source.isUnique(keyNames);
    // A column that "partition" gives is the same in all rows that the job can meet.
    keyNames.removeIf(this::isStatic);
    if (keyNames.isEmpty()) {
      throw LoadException.badJob(
          "The key has no column but those that \"partition\" gives. Name another in"
              + " \"primaryKey\".");
    }
    keyNames.forEach(name -> key.add(slot(KeyOptions.PRIMARY_KEY, name)));
    key.sort(Comparator.comparing(layout.partitionColumns()::contains));
    storedKeyColumns = (int) key.stream().filter(layout.columns()::contains).count();
    options.versionColumn().ifPresent(name -> version.add(slot(KeyOptions.VERSION_COLUMN, name)));
    fields = chooseFields(source, keyNames);
    keyNames.forEach(name -> requireSent("key column", name));
    options.versionColumn().ifPresent(name -> requireSent("\"versionColumn\"", name));
    options.deleteColumn().ifPresent(name -> requireSent("column of \"deleteWhen\"", name));
    if (!onlyDeletes()) {
      requireAllColumns(source);
    }
  }

  private boolean isStatic(String name) {
    return layout.partitionColumns().stream()
        .anyMatch(slot -> slot.field() < 0 && slot.column().name().equals(name));
  }

  private List<String> chooseKey(ChangeSource source, List<String> constraint) {
    if (!options.primaryKey().isEmpty()) {
      return new ArrayList<>(options.primaryKey());
    }
    if (source.isSharded()) {
      throw LoadException.badJob(
          "The source has several shards, and their own key may repeat from one to the next. Name a"
              + " key that is unique across all of them in \"primaryKey\".");
    }
    if (source.hasPrimaryKey()
        && !constraint.isEmpty()
        && !new HashSet<>(constraint).equals(new HashSet<>(source.getPrimaryKey()))) {
      throw LoadException.badJob(
          "The source's primary key is %s, but that of %s is %s. Name the right one in"
              + " \"primaryKey\".",
          source.getPrimaryKey(), table, constraint);
    }
    if (!source.hasPrimaryKey() && constraint.isEmpty()) {
      if (!source.getUniqueKeys().isEmpty()) {
        return new ArrayList<>(source.getUniqueKeys().get(0));
      }
      throw LoadException.badJob(
          "Neither the reader's rows nor %s have a primary key. Name the columns that identify a"
              + " row, as in \"primaryKey\": [\"id\"].",
          table);
    }
    return new ArrayList<>(source.hasPrimaryKey() ? source.getPrimaryKey() : constraint);
  }

  /** The table's columns whose values come from the records. */
  private Stream<RowLayout.Slot> streamVariableSlots() {
    return Stream.concat(layout.columns().stream(), layout.partitionColumns().stream())
        .filter(slot -> slot.field() >= 0);
  }

  private RowLayout.Slot slot(String option, String name) {
    RowLayout.Slot slot =
        streamVariableSlots()
            .filter(each -> each.column().name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    LoadException.badJob(
                        "The column \"%s\" of \"%s\" is not in %s. %s",
                        name, option, table, Spelling.suggest(name, layout.fields())));
    if (!slot.column().type().getCategory().isPrimitive()) {
      throw LoadException.badJob(
          "The column \"%s\" of \"%s\" has the nested type %s, whose values cannot be compared."
              + " Name another.",
          name, option, slot.column().type());
    }
    return slot;
  }

  private List<String> chooseFields(ChangeSource source, List<String> keyNames) {
    Set<String> usable = new LinkedHashSet<>(layout.fields());
    options.deleteColumn().ifPresent(usable::add);
    if (!options.columns().isEmpty()) {
      new NameMatch(options.columns(), new ArrayList<>(usable))
          .problems()
          .forEach(
              (name, why) -> {
                throw LoadException.badJob(
                    "The writer's \"column\" names \"%s\", which %s",
                    name, isStatic(name) ? "is in \"partition\" too. Keep one." : why);
              });
      return options.columns();
    }
    if (!source.getNames().isEmpty()) {
      // The caller's match by name then reports the values that would be lost.
      return source.getNames().stream()
          .filter(name -> onlyDeletes() || usable.contains(name))
          .distinct()
          .collect(Collectors.toList());
    }
    if (onlyDeletes()) {
      usable.clear();
      usable.addAll(keyNames);
      options.versionColumn().ifPresent(usable::add);
    }
    return new ArrayList<>(usable);
  }

  private void requireSent(String role, String name) {
    if (!fields.contains(name)) {
      throw LoadException.badJob(
          "The records lack the %s \"%s\". Have the reader send it, and add it to the writer's"
              + " \"column\" if the job has that.",
          role, name);
    }
  }

  private void requireAllColumns(ChangeSource source) {
    for (String name : layout.fields()) {
      if (!fields.contains(name) && !(options.evolvesSchema() && source.lacks(name))) {
        throw LoadException.badJob(
            "The records lack the column \"%s\" of %s. A record replaces the whole row, so that"
                + " column's values would be lost. Have the reader send it%s.",
            name,
            table,
            source.lacks(name)
                ? " or, as the source has lost it, set \"evolveSchema\" to true"
                : "");
      }
    }
  }

  boolean onlyDeletes() {
    return options.mode() == KeyOptions.Mode.DELETE;
  }

  public boolean mirrors() {
    return options.mode() == KeyOptions.Mode.MIRROR;
  }

  /** The names of a record's values, in order. */
  public List<String> fields() {
    return Collections.unmodifiableList(fields);
  }

  public List<String> keyNames() {
    return Column.names(RowLayout.columnsOf(key));
  }

  /** The fields outside the key whose values a mirror can compare with the table's. */
  public List<String> getComparableFields() {
    return streamVariableSlots()
        .filter(slot -> mirrors() && !key.contains(slot))
        .filter(slot -> slot.column().type().getCategory().isPrimitive())
        .map(slot -> slot.column().name())
        .filter(fields::contains)
        .collect(Collectors.toList());
  }

  /** For names among {@link #getComparableFields}. */
  List<RowLayout.Slot> getSlots(List<String> names) {
    return names.stream().map(name -> slot("column", name)).collect(Collectors.toList());
  }

  /**
   * The key columns in which two instants with one local date-time could become one key unnoticed.
   * A mirror sees all keys of its source, and so notices if those are unique.
   */
  public List<String> getLocalTimeSensitiveKeys() {
    return key.stream()
        .filter(slot -> !(mirrors() && isKeyUniqueInSource))
        .map(RowLayout.Slot::column)
        .filter(column -> column.type().getCategory() != TypeDescription.Category.TIMESTAMP_INSTANT)
        .map(Column::name)
        .collect(Collectors.toList());
  }

  /** Shows a row whose values have these names as one with all of the table's columns. */
  Row laidOut(Row row, List<String> names) {
    return ArrangedRow.of(row, names.size(), new NameMatch(names, layout.fields()).positions());
  }

  /** The partition values that the job gives. */
  String scope() {
    return getScope(layout);
  }

  static String getScope(RowLayout layout) {
    return layout.partitionColumns().stream()
        .map(RowLayout.Slot::constant)
        .map(String::valueOf)
        .collect(Collectors.joining("\n"));
  }

  /** All that decides what a record does to the table. */
  String signature() {
    return Arrays.asList(
            layout.fields(),
            fields,
            keyNames(),
            options.versionColumn().orElse(null),
            options.deleteColumn().orElse(null),
            options.deleteValue())
        .toString();
  }
}
