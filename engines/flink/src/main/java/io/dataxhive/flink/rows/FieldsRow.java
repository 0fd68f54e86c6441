package io.dataxhive.flink.rows;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.orc.TypeDescription;

/** Reads the fields of one record, or struct, after another. */
final class FieldsRow<T> extends Values implements RecordRow<T> {
  private final Field[] fields;

  private FieldsRow(List<Field> fields, ValueWriter[] writers) {
    super(new Object[writers.length], writers);
    this.fields = fields.toArray(new Field[0]);
  }

  static <T> FieldsRow<T> of(List<Field> fields, List<Column> columns) {
    return new FieldsRow<>(fields, writers(fields, columns));
  }

  /** Refuses, in one message, every field whose nesting is not its column's. */
  static ValueWriter[] writers(List<Field> fields, List<Column> columns) {
    if (fields.size() != columns.size()) {
      throw LoadException.badJob(
          "The records have %d values, but the job expects %d (%s). Name their columns in"
              + " \"column\".",
          fields.size(), columns.size(), String.join(", ", Column.names(columns)));
    }
    ValueWriter[] writers = new ValueWriter[fields.size()];
    List<String> problems = new ArrayList<>();
    for (int i = 0; i < writers.length; i++) {
      try {
        writers[i] = fields.get(i).writer.apply(columns.get(i).type());
      } catch (BadValueException e) {
        problems.add(
            "Column \"" + columns.get(i).name() + "\" does not fit: " + e.getMessage() + ".");
      }
    }
    if (!problems.isEmpty()) {
      throw LoadException.badJob("%s Change the type on one side.", String.join(" ", problems));
    }
    return writers;
  }

  /** Matches fields by name, unless they have none. */
  static ValueWriter structWriter(List<Field> given, TypeDescription target) {
    requireKind(TypeDescription.Category.STRUCT, target);
    List<Field> fields = Field.areUnnamed(given) ? given : inOrderOf(target, given);
    if (fields.size() != target.getChildren().size()) {
      throw new BadValueException(
          "the struct has "
              + fields.size()
              + " fields, but the type "
              + target
              + " has "
              + target.getChildren().size());
    }
    ValueWriter[] writers = new ValueWriter[fields.size()];
    Arrays.setAll(writers, i -> fields.get(i).writer.apply(target.getChildren().get(i)));
    FieldsRow<Object> row = new FieldsRow<>(fields, writers);
    return (value, cell) -> {
      row.read(value);
      cell.putStruct(row);
    };
  }

  private static List<Field> inOrderOf(TypeDescription struct, List<Field> given) {
    NameMatch match = new NameMatch(Field.names(given), struct.getFieldNames());
    if (!match.problems().isEmpty()) {
      // Its callers end the sentence.
      Map.Entry<String, String> first = match.problems().entrySet().iterator().next();
      throw new BadValueException(
          "the struct field \""
              + first.getKey()
              + "\" "
              + first.getValue().replaceFirst("\\.$", ""));
    }
    return Arrays.stream(match.positions())
        .mapToObj(at -> at == NameMatch.NOT_SENT ? Field.ABSENT : given.get(at))
        .collect(Collectors.toList());
  }

  @Override
  public void set(T record) {
    requireInsert(record);
    read(record);
  }

  static void requireInsert(Object record) {
    if (record == null) {
      throw new BadValueException("the record is null");
    }
    RowKind kind =
        record instanceof Row
            ? ((Row) record).getKind()
            : record instanceof RowData ? ((RowData) record).getRowKind() : RowKind.INSERT;
    if (kind != RowKind.INSERT) {
      throw new BadValueException("the record's kind is " + kind + ", but the sink only inserts");
    }
  }

  private void read(Object record) {
    for (int i = 0; i < fields.length; i++) {
      values[i] = fields[i].getter.apply(record);
    }
  }
}
