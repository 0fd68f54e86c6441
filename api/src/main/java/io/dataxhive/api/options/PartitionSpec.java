package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the key "partition": the values that hold for every row of the job. */
public final class PartitionSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final PartitionSpec NONE = new PartitionSpec();

  /** A quote is a character in O'Neil, 5'10 and 12". Any other is a slip, or an expression. */
  private static final String PLAIN =
      "(?:[^=,/'\"]++|(?<=\\p{L})['\"]|(?<=\\d)(?:\"|'(?=[\\p{L}\\d])))*";

  /** One column, with a quoted, date-like or plain value or none, up to its separator. */
  private static final Pattern PART =
      Pattern.compile(
          "\\G[\\s,/]*([^\\s=,/'\"]+)\\s*"
              + "(?:=\\s*+(?:(?i:date|timestamp)\\s*(?=['\"]))?+"
              + "(?:'([^']*)'|\"([^\"]*)\"|(\\d{4}(?:/\\d{1,2}){1,2}|"
              + PLAIN
              + ")))?"
              + "\\s*(?:[,/][\\s,/]*|$)");

  /** A null value marks a dynamic partition column, which is read from the rows, as in HiveQL. */
  private final LinkedHashMap<String, String> values = new LinkedHashMap<>();

  private PartitionSpec() {}

  public static PartitionSpec of(Options options) {
    options.requireNoVariables("partition", "ds");
    if (options.has("partition") && options.has("ds")) {
      throw LoadException.badJob("The keys \"partition\" and \"ds\" mean the same. Keep one.");
    }
    String key = options.has("ds") ? "ds" : "partition";
    PartitionSpec spec = new PartitionSpec();
    for (Object item : options.list(key)) {
      if (item instanceof Map) {
        ((Map<?, ?>) item)
            .forEach((name, value) -> spec.put(name.toString(), Objects.toString(value, "")));
      } else {
        spec.parse(String.valueOf(item).trim().replaceFirst("^\\((.*)\\)$", "$1"));
      }
    }
    return spec;
  }

  private void parse(String text) {
    Matcher part = PART.matcher(text);
    int end = 0;
    while (end < text.length()) {
      if (!part.find()) {
        throw LoadException.badJob(
            "The partition \"%s\" is malformed. Write it as dt=2027-01-01,hr=03 and put a value"
                + " that holds , / or = in quotes.",
            text);
      }
      String quoted = part.group(2) != null ? part.group(2) : part.group(3);
      put(part.group(1), part.group(4) != null ? part.group(4).trim() : quoted);
      end = part.end();
    }
  }

  private void put(String name, String value) {
    String column = TableName.normalize(name);
    if (value != null && value.trim().isEmpty()) {
      throw LoadException.badJob(
          "The partition column \"%s\" has an empty value. Give it one, or leave the column out to"
              + " read it from the rows.",
          column);
    }
    if (values.containsKey(column)) {
      throw LoadException.badJob("The partition column \"%s\" is given twice. Keep one.", column);
    }
    values.put(column, value);
  }

  /** The same, with values for the columns that have none. */
  public PartitionSpec withDefaults(Map<String, String> defaults) {
    PartitionSpec completed = new PartitionSpec();
    completed.values.putAll(values);
    defaults.forEach(
        (column, value) -> {
          if (values.get(column) == null) {
            completed.values.remove(column);
            completed.put(column, value);
          }
        });
    return completed;
  }

  public Set<String> columns() {
    return Collections.unmodifiableSet(values.keySet());
  }

  /** The column's value, or null if it comes from the rows. */
  public String value(String column) {
    return values.get(column);
  }
}
