package io.dataxhive.api.source;

/** A row of a source, or the elements of an array. It is valid only until the next row is read. */
public interface SourceRow {
  int width();

  /** About how many bytes its values take at the source. */
  int byteSize();

  boolean isNull(int field);

  /** Hands one value to the method of {@code sink} that fits its kind. */
  void put(int field, ValueSink sink);
}
