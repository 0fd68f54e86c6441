package io.dataxhive.formats.schema;

import io.dataxhive.api.TableName;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.utils.FileUtils;
import org.apache.orc.TypeDescription;

/** One partition of a table, or the whole of a table that has none. */
public final class PartitionName implements Serializable, Comparable<PartitionName> {
  private static final long serialVersionUID = 1L;

  public static final PartitionName NONE =
      new PartitionName(Collections.emptyList(), Collections.emptyList());

  /** Stands for NULL and for empty text, as in Hive. */
  public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private final String[] columns;
  private final String[] values;
  private final String path;

  public PartitionName(List<String> columns, List<String> values) {
    this.columns = columns.toArray(new String[0]);
    this.values = values.toArray(new String[0]);
    this.path = FileUtils.makePartName(columns, values);
  }

  /** Whether {@link #pad} changes any value of this type. */
  public static boolean isPadded(TypeDescription type) {
    return type.getCategory() == TypeDescription.Category.CHAR
        || type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT;
  }

  /** Adds what HiveChar and TimestampTZ print beyond the value, as Hive names a partition so. */
  public static String pad(TypeDescription type, String value) {
    if (!isPadded(type) || value.equals(NULL_VALUE)) {
      return value;
    }
    if (type.getCategory() == TypeDescription.Category.CHAR) {
      int spaces = type.getMaxLength() - value.codePointCount(0, value.length());
      return value + StringUtils.repeat(" ", spaces);
    }
    return value.contains(".") ? value : value.replace(" UTC", ".0 UTC");
  }

  /** Reads the name from the end of a path. Empty if that does not name these partition columns. */
  public static Optional<PartitionName> ofDirectory(Path directory, List<String> columns) {
    String[] values = new String[columns.size()];
    Path level = directory;
    for (int i = values.length - 1; i >= 0; i--, level = level.getParent()) {
      String prefix = FileUtils.escapePathName(columns.get(i)) + "=";
      if (!level.getName().startsWith(prefix)) {
        return Optional.empty();
      }
      values[i] = FileUtils.unescapePathName(level.getName().substring(prefix.length()));
    }
    return Optional.of(new PartitionName(columns, Arrays.asList(values)));
  }

  public List<String> columns() {
    return Collections.unmodifiableList(Arrays.asList(columns));
  }

  public List<String> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  /** Hive's escaped name, such as {@code dt=2027-01-01/hr=03}. */
  public String path() {
    return path;
  }

  public boolean isNone() {
    return values.length == 0;
  }

  /** The table or this partition of it, for messages. */
  public String describeIn(TableName table) {
    return table + (isNone() ? "" : " partition " + path);
  }

  /** Where the partition's directory lies by default. */
  public Path under(Path table) {
    return isNone() ? table : new Path(table, path);
  }

  @Override
  public int compareTo(PartitionName other) {
    return path.compareTo(other.path);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PartitionName && path.equals(((PartitionName) other).path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    return path;
  }
}
