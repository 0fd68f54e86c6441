package io.dataxhive.formats.parquet;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.VectorCast;
import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Pairs one column of a table, and each of its nested parts, with the fields of a Parquet file. */
final class FieldMatch {
  private final MessageType file;
  private final Column column;
  private final StoredTimes times;

  FieldMatch(MessageType file, Column column, StoredTimes times) {
    this.file = file;
    this.column = column;
    this.times = times;
  }

  /** Null if the group has no field of that name, in any letter case. */
  static Type named(GroupType group, String name) {
    return group.getFields().stream()
        .filter(field -> field.getName().equalsIgnoreCase(name))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** {@code stored} is null if the file lacks the column. */
  FieldReader column(Type stored) {
    return field(column.type(), stored, new String[0]);
  }

  private FieldReader field(TypeDescription wanted, Type stored, String[] parent) {
    if (stored == null) {
      return FieldReader.missing(wanted);
    }
    // A repeated field outside a list's own group is a list by itself.
    return stored.isRepetition(Type.Repetition.REPEATED)
        ? list(wanted, stored, parent, true)
        : value(wanted, stored, below(parent, stored));
  }

  private FieldReader value(TypeDescription wanted, Type stored, String[] path) {
    if (stored.isPrimitive()) {
      LeafReader leaf = LeafReader.of(file.getColumnDescription(path), wanted, times);
      require(leaf != null && VectorCast.keepsMeaning(leaf.type, wanted), stored);
      return leaf;
    }
    GroupType group = stored.asGroupType();
    if (wanted.getCategory() == Category.STRUCT) {
      return struct(wanted, group, path);
    }
    require(
        group.getFieldCount() == 1 && group.getType(0).isRepetition(Type.Repetition.REPEATED),
        stored);
    Type entry = group.getType(0);
    return wanted.getCategory() == Category.MAP
        ? map(wanted, entry, path)
        : list(wanted, entry, path, isElement(entry, group));
  }

  /** The format's rules for lists that older writers made without a level between. */
  private static boolean isElement(Type entry, GroupType list) {
    return entry.isPrimitive()
        || entry.asGroupType().getFieldCount() != 1
        || entry.getName().equals("array")
        || entry.getName().equals(list.getName() + "_tuple");
  }

  private FieldReader list(TypeDescription wanted, Type entry, String[] parent, boolean isElement) {
    require(wanted.getCategory() == Category.LIST, entry);
    TypeDescription element = wanted.getChildren().get(0);
    String[] path = below(parent, entry);
    FieldReader part =
        isElement
            ? value(element, entry, path)
            : field(element, entry.asGroupType().getType(0), path);
    return entries(TypeDescription.createList(part.type), Collections.singletonList(part), path);
  }

  private FieldReader map(TypeDescription wanted, Type entry, String[] parent) {
    require(!entry.isPrimitive() && entry.asGroupType().getFieldCount() <= 2, entry);
    List<Type> pair = entry.asGroupType().getFields();
    String[] path = below(parent, entry);
    FieldReader key = field(wanted.getChildren().get(0), pair.get(0), path);
    FieldReader value =
        field(wanted.getChildren().get(1), pair.size() == 2 ? pair.get(1) : null, path);
    return entries(
        TypeDescription.createMap(key.type, value.type), Arrays.asList(key, value), path);
  }

  private FieldReader entries(TypeDescription type, List<FieldReader> parts, String[] entry) {
    return new GroupReader(
        type, parts, file.getMaxDefinitionLevel(entry) - 1, file.getMaxRepetitionLevel(entry));
  }

  private FieldReader struct(TypeDescription wanted, GroupType group, String[] path) {
    TypeDescription type = TypeDescription.createStruct();
    List<FieldReader> parts = new ArrayList<>();
    for (int i = 0; i < wanted.getChildren().size(); i++) {
      String name = wanted.getFieldNames().get(i);
      parts.add(field(wanted.getChildren().get(i), named(group, name), path));
      type.addField(name, parts.get(i).type);
    }
    GroupReader struct =
        new GroupReader(
            type, parts, file.getMaxDefinitionLevel(path), file.getMaxRepetitionLevel(path));
    if (struct.leaves().isEmpty()) {
      struct.watch(LeafReader.ofLevels(firstColumn(group, path)));
    }
    return struct;
  }

  private ColumnDescriptor firstColumn(Type stored, String[] path) {
    if (stored.isPrimitive()) {
      return file.getColumnDescription(path);
    }
    Type first = stored.asGroupType().getType(0);
    return firstColumn(first, below(path, first));
  }

  private static String[] below(String[] parent, Type field) {
    String[] path = Arrays.copyOf(parent, parent.length + 1);
    path[parent.length] = field.getName();
    return path;
  }

  private void require(boolean fits, Type stored) {
    if (!fits) {
      throw LoadException.badJob(
          "Column \"%s\" has the type %s, but the file holds \"%s\" for it. Correct the column's"
              + " type, or leave it out of \"column\".",
          column.name(), column.type(), stored.toString().replaceAll("\\s+", " "));
    }
  }
}
