package io.dataxhive.flink.kafka;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.List;

/** Reads columns as CREATE TABLE lists them: {@code id bigint, price decimal(9,2)}. */
final class ColumnList {
  private ColumnList() {}

  static List<Column> parse(String key, String list) {
    List<Column> columns = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i <= list.length(); i++) {
      char c = i < list.length() ? list.charAt(i) : ',';
      depth += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
      if (c == ',' && (depth == 0 || i == list.length())) {
        String item = list.substring(start, i).trim();
        if (!item.isEmpty()) {
          columns.add(column(key, item));
        }
        start = i + 1;
      }
    }
    return columns;
  }

  private static Column column(String key, String item) {
    String[] nameAndType = item.split("\\s+", 2);
    if (nameAndType.length < 2) {
      throw LoadException.badJob(
          "The key \"%s\" gives \"%s\" no type. Write it as: id bigint, name string", key, item);
    }
    return new Column(
        TableName.normalize(nameAndType[0]), nameAndType[1].replaceAll("\\s*([<>(),:])\\s*", "$1"));
  }
}
