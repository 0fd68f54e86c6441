package com.alibaba.datax.common.element;

/** A row on its way from the reader to the writer. */
public interface Record {
  void addColumn(Column column);

  Column getColumn(int index);

  int getColumnNumber();

  int getByteSize();
}
