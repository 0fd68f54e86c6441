package io.dataxhive.formats.schema;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** How a table's CLUSTERED BY spreads rows over files. */
public final class Bucketing implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final Bucketing NONE = new Bucketing(Collections.emptyList(), 0, 1);

  private final String[] columns;
  private final int count;
  private final int version;

  public Bucketing(List<String> columns, int count, int version) {
    this.columns = columns.toArray(new String[0]);
    this.count = count;
    this.version = version;
  }

  public boolean isBucketed() {
    return count > 0;
  }

  public List<String> columns() {
    return Collections.unmodifiableList(Arrays.asList(columns));
  }

  public int count() {
    return count;
  }

  /** 1 for Java's hash codes, 2 for Murmur3. */
  public int version() {
    return version;
  }
}
