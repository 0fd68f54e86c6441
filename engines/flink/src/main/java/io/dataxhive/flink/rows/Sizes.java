package io.dataxhive.flink.rows;

import java.util.Collection;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.binary.BinarySection;
import org.apache.flink.table.data.binary.BinaryStringData;

/** Roughly how many bytes values take, so that large ones make small batches. */
final class Sizes {
  static final int SMALL = 8;

  private Sizes() {}

  static long ofAll(Object[] values) {
    long size = 0;
    for (Object value : values) {
      size += value == null || value instanceof Number ? SMALL : SMALL + of(value);
    }
    return size;
  }

  static long of(Object value) {
    if (value instanceof BinaryStringData) {
      BinaryStringData text = (BinaryStringData) value;
      return text.getJavaObject() != null ? text.getJavaObject().length() : text.getSizeInBytes();
    } else if (value instanceof String) {
      return ((String) value).length();
    } else if (value instanceof byte[]) {
      return ((byte[]) value).length;
    } else if (value instanceof BinarySection) {
      return ((BinarySection) value).getSizeInBytes();
    } else if (value instanceof GenericArrayData) {
      return ofAll(((GenericArrayData) value).toObjectArray());
    } else if (value instanceof GenericMapData) {
      return of(((GenericMapData) value).keyArray()) + of(((GenericMapData) value).valueArray());
    } else if (value instanceof GenericRowData) {
      GenericRowData row = (GenericRowData) value;
      return ofAll(IntStream.range(0, row.getArity()).mapToObj(row::getField).toArray());
    }
    // Dates and decimals end here, before the slower tests for interfaces.
    if (value instanceof Comparable) {
      return SMALL;
    } else if (value instanceof Map) {
      return of(((Map<?, ?>) value).keySet()) + of(((Map<?, ?>) value).values());
    }
    return value instanceof Collection || value.getClass().isArray()
        ? ofAll(JavaValues.elements(value))
        : SMALL;
  }
}
