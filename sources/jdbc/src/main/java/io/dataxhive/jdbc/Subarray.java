package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;

/** One level of an array of several dimensions, whose elements lie in one flat row. */
final class Subarray implements SourceRow {
  private final SourceRow elements;
  private final int[] sizes;
  private final int level;

  /** The position of its first item among all items of its level. */
  private final int first;

  Subarray(SourceRow elements, int[] sizes, int level, int first) {
    this.elements = elements;
    this.sizes = sizes;
    this.level = level;
    this.first = first;
  }

  @Override
  public int width() {
    return sizes[level];
  }

  @Override
  public int byteSize() {
    return elements.byteSize();
  }

  @Override
  public boolean isNull(int field) {
    return level == sizes.length - 1 && elements.isNull(first + field);
  }

  @Override
  public void put(int field, ValueSink sink) {
    if (level == sizes.length - 1) {
      elements.put(first + field, sink);
    } else {
      sink.putList(new Subarray(elements, sizes, level + 1, (first + field) * sizes[level + 1]));
    }
  }
}
