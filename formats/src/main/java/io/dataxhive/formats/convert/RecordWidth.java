package io.dataxhive.formats.convert;

import io.dataxhive.formats.schema.RowLayout;
import java.util.List;
import java.util.stream.Collectors;

/** Explains a record that has more or fewer values than the job expects. */
public final class RecordWidth {
  private RecordWidth() {}

  /** To follow a verb, as in "the record has 2 values, but the job expects 3 (id, name, dt)". */
  public static String conflict(int width, List<String> fields) {
    return width
        + (width == 1 ? " value" : " values")
        + ", but the job expects "
        + fields.size()
        + " ("
        + String.join(", ", fields)
        + ")";
  }

  /** A record that lacks just the dynamic partition columns was meant for a static partition. */
  static String advice(int width, RowLayout layout) {
    List<String> missing =
        layout.partitionColumns().stream()
            .filter(slot -> slot.field() >= width)
            .map(slot -> slot.column().name())
            .collect(Collectors.toList());
    long dynamic = layout.partitionColumns().stream().filter(slot -> slot.field() >= 0).count();
    if (dynamic > 0 && missing.size() == dynamic && width + dynamic == layout.fields().size()) {
      return "it lacks only the partition's value, so set the writer's \"partition\", as in \""
          + String.join("=VALUE,", missing)
          + "=VALUE\", or have the reader send "
          + String.join(" and ", missing)
          + " last";
    }
    return "make the reader's columns match the writer's \"column\"";
  }
}
