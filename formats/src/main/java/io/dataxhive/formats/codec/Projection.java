package io.dataxhive.formats.codec;

import io.dataxhive.formats.schema.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** The columns by which a file is read, and which of them a job wants. */
public final class Projection {
  private final List<Column> columns;
  private final BitSet included;

  public Projection(List<Column> columns, BitSet included) {
    this.columns = new ArrayList<>(columns);
    this.included = included.get(0, columns.size());
  }

  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** The positions of the wanted columns, in order. */
  public int[] included() {
    return included.stream().toArray();
  }
}
