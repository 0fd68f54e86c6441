package io.dataxhive.datax;

import io.dataxhive.api.LoadException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reader's settings show of the values of its records: their names and their number. */
final class ReaderColumns {
  /** One for each query. */
  private final List<SelectList> lists = new ArrayList<>();

  ReaderColumns(Map<?, ?> reader) {
    Stream.concat(Stream.of(reader), items(reader.get("connection")).stream())
        .filter(Map.class::isInstance)
        .flatMap(block -> items(((Map<?, ?>) block).get("querySql")).stream())
        .map(query -> Objects.toString(query, "").trim())
        .filter(query -> !query.isEmpty())
        .forEach(query -> lists.add(SelectList.ofQuery(query)));
    // A JDBC reader that has a query ignores its "column".
    if (lists.isEmpty()) {
      lists.add(
          SelectList.of(
              items(reader.get("column")).stream()
                  .map(item -> item instanceof Map ? quotedName((Map<?, ?>) item) : item)
                  .map(String::valueOf)
                  .collect(Collectors.joining(","))));
    }
  }

  private static Collection<?> items(Object value) {
    return value instanceof Collection
        ? (Collection<?>) value
        : value == null ? Collections.emptyList() : Collections.singleton(value);
  }

  /** HBase's reader writes a name as family:name. */
  private static String quotedName(Map<?, ?> column) {
    return "`" + Objects.toString(column.get("name"), "").replaceAll("^.*:|`", "") + "`";
  }

  /** The number of values for each query, where its list shows that. */
  List<OptionalInt> widths() {
    return lists.stream().map(SelectList::width).collect(Collectors.toList());
  }

  /** Refuses a name that is another position's among {@code fields}, as values would shift. */
  void requireOrder(List<String> fields) {
    lists.forEach(list -> requireOrder(list.names(), fields));
  }

  private static void requireOrder(List<String> names, List<String> fields) {
    for (int position = 0; position < names.size(); position++) {
      int own = fields.indexOf(names.get(position));
      // A name that is also sent in its own position fills a second column on purpose.
      if (own >= 0 && (own >= names.size() || !names.get(own).equals(fields.get(own)))) {
        throw LoadException.badJob(
            "The reader sends \"%s\" as value %d, but the table takes it as value %d, so values"
                + " would land in the wrong columns. To match them by name, add \"column\": %s to"
                + " the writer. To match them by position, add \"column\": %s.",
            names.get(position), position + 1, own + 1, json(byName(names, fields)), json(fields));
      }
    }
  }

  /** A value whose name the table lacks gets the next field that no name claims. */
  private static List<String> byName(List<String> names, List<String> fields) {
    Deque<String> unclaimed = new ArrayDeque<>(fields);
    unclaimed.removeAll(names);
    List<String> columns = new ArrayList<>();
    for (String name : names) {
      boolean claims = fields.contains(name) && !columns.contains(name);
      columns.add(claims || unclaimed.isEmpty() ? name : unclaimed.remove());
    }
    return columns;
  }

  private static String json(List<String> columns) {
    return columns.stream().collect(Collectors.joining("\", \"", "[\"", "\"]"));
  }
}
