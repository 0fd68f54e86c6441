package io.dataxhive.flink.rows;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;

/** The records of a DataStream, as its type describes them. */
public final class StreamFormat<T> implements RecordFormat<T> {
  private static final long serialVersionUID = 1L;

  private final TypeInformation<T> type;
  private final ArrayList<String> columns;

  /** {@code given} names the column of each value, or is empty to go by the fields' names. */
  public StreamFormat(TypeInformation<T> type, List<String> given) {
    if (type instanceof GenericTypeInfo) {
      throw LoadException.badJob(
          "Flink knows no fields of the stream's %s. Make it a POJO, or state its type, as in"
              + " returns(Types.ROW_NAMED(...)).",
          type.getTypeClass().getName());
    }
    if (type instanceof PojoTypeInfo && !given.isEmpty()) {
      throw LoadException.badJob(
          "The key \"column\" goes by position, and a POJO's fields have none. Remove it.");
    }
    this.type = type;
    columns = new ArrayList<>(given);
    if (given.isEmpty() && !Field.areUnnamed(fields())) {
      columns.addAll(Field.names(fields()));
    }
  }

  private List<Field> fields() {
    if (JavaValues.hasFields(type)) {
      return JavaValues.fields(type);
    }
    if (type instanceof InternalTypeInfo) {
      return InternalValues.fields(((InternalTypeInfo<?>) type).toRowType());
    }
    return Collections.singletonList(
        new Field("f0", record -> record, target -> JavaValues.writer(type, target)));
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public RecordRow<T> newRow(List<Column> targets) {
    return FieldsRow.of(fields(), targets);
  }
}
