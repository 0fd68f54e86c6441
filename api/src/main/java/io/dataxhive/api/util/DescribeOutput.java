package io.dataxhive.api.util;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang.StringEscapeUtils;

/** The rows that Hive's DESCRIBE FORMATTED prints for a table or a partition, parsed. */
public final class DescribeOutput {
  private final Map<String, String> columns = new LinkedHashMap<>();
  private final Map<String, String> partitionColumns = new LinkedHashMap<>();
  private final Map<String, String> details = new HashMap<>();
  private final Map<String, String> parameters = new HashMap<>();
  private final Map<String, String> serdeParameters = new HashMap<>();
  private final Set<String> notNullColumns = new HashSet<>();

  public DescribeOutput(List<String[]> rows) {
    String section = "";
    String label = "";
    for (String[] row : rows) {
      String first = cell(row, 0).trim();
      String second = cell(row, 1).trim();
      if (first.startsWith("# ")) {
        section = first.equals("# col_name") ? section : first;
      } else if (section.isEmpty() || section.equals("# Partition Information")) {
        addColumn(section.isEmpty() ? columns : partitionColumns, first, second);
      } else if (section.equals("# Not Null Constraints") && first.equals("Column Name:")) {
        notNullColumns.add(second);
      } else if (!first.isEmpty()) {
        label = first;
        details.putIfAbsent(label, second);
      } else if (!second.isEmpty()) {
        addParameter(
            label.equals("Storage Desc Params:") ? serdeParameters : parameters,
            second,
            cell(row, 2));
      }
    }
  }

  private static String cell(String[] row, int index) {
    return index < row.length && row[index] != null ? row[index] : "";
  }

  /** A comment of several lines goes on in rows with no name. */
  private static void addColumn(Map<String, String> columns, String name, String type) {
    if (!name.isEmpty() && !type.isEmpty()) {
      columns.put(name, type);
    }
  }

  private static void addParameter(Map<String, String> parameters, String key, String padded) {
    String value = withoutPadding(padded);
    parameters.put(key, value.equals("\\") ? value : StringEscapeUtils.unescapeJava(value));
  }

  private static String withoutPadding(String value) {
    return value.replaceFirst(" +$", "");
  }

  /** Whether a property in which trailing spaces matter may have lost them. */
  public boolean mayLackSpaces() {
    return Stream.of(parameters, serdeParameters)
        .flatMap(values -> values.entrySet().stream())
        .anyMatch(entry -> spacesMatter(entry.getKey(), entry.getValue()));
  }

  /** Of a delimiter, Hive reads only the first character. */
  private static boolean spacesMatter(String key, String value) {
    return key.equals("serialization.null.format") || value.isEmpty() && isDelimiter(key);
  }

  private static boolean isDelimiter(String key) {
    return key.endsWith(".delim") || key.equals("serialization.format");
  }

  /**
   * DESCRIBE FORMATTED pads values with spaces, and DESCRIBE EXTENDED shows where they end. Tabs
   * can cut that output short for a partition, whose value is then taken from {@code tablesSerde}.
   */
  public void restoreSpaces(List<String[]> extendedRows, Map<String, String> tablesSerde) {
    String extended =
        extendedRows.stream()
            .flatMap(Arrays::stream)
            .filter(Objects::nonNull)
            .collect(Collectors.joining("\t"));
    // A key may be in the output twice: the SerDe's comes first, and the table's last.
    restoreSpaces(serdeParameters, extended, false, tablesSerde);
    restoreSpaces(parameters, extended, true, Collections.emptyMap());
  }

  private static void restoreSpaces(
      Map<String, String> values, String extended, boolean last, Map<String, String> inherited) {
    values.replaceAll(
        (key, value) -> {
          if (!spacesMatter(key, value)) {
            return value;
          }
          Matcher entry = entry(key, value).matcher(extended);
          String exact = null;
          while ((last || exact == null) && entry.find()) {
            exact = value + entry.group(1);
          }
          if (exact != null) {
            return exact;
          }
          if (inherited.containsKey(key) && withoutPadding(inherited.get(key)).equals(value)) {
            return inherited.get(key);
          }
          return isDelimiter(key) ? " " : value;
        });
  }

  /** Matches an entry as Java prints a map, escaped or not, and captures its trailing spaces. */
  private static Pattern entry(String key, String value) {
    StringBuilder pattern = new StringBuilder("[{ ]" + Pattern.quote(key + "="));
    value
        .codePoints()
        .mapToObj(code -> new String(Character.toChars(code)))
        .forEach(
            character ->
                pattern
                    .append("(?:" + Pattern.quote(StringEscapeUtils.escapeJava(character)))
                    .append("|" + Pattern.quote(character) + ")"));
    return Pattern.compile(pattern + "( *)(?:, [^\\s,=]+=|\\})");
  }

  /** The type of each column by its name, in the table's order. */
  public Map<String, String> columns() {
    return Collections.unmodifiableMap(columns);
  }

  public Map<String, String> partitionColumns() {
    return Collections.unmodifiableMap(partitionColumns);
  }

  /** The labelled rows, by the label as Hive prints it, such as "Location:". */
  public Map<String, String> details() {
    return Collections.unmodifiableMap(details);
  }

  /** The properties of the table or the partition. */
  public Map<String, String> parameters() {
    return Collections.unmodifiableMap(parameters);
  }

  public Map<String, String> serdeParameters() {
    return Collections.unmodifiableMap(serdeParameters);
  }

  /** The output does not say whether these constraints are enabled. */
  public Set<String> notNullColumns() {
    return Collections.unmodifiableSet(notNullColumns);
  }

  public boolean hasDefaultValues() {
    return details.entrySet().stream()
        .anyMatch(
            row ->
                row.getKey().startsWith("Column Name:")
                    && row.getValue().startsWith("Default Value:"));
  }
}
