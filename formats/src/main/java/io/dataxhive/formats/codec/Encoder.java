package io.dataxhive.formats.codec;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Turns column batches into one file. */
public interface Encoder {
  /** Takes the rows; the caller reuses the batch afterwards. */
  void write(VectorizedRowBatch batch) throws IOException;

  /** Writes whole lines, with their terminators, unchanged. Only text formats support it. */
  default void writeLines(byte[] bytes, int length) throws IOException {
    throw new UnsupportedOperationException(getClass().getSimpleName() + " cannot write lines");
  }

  /** The memory that {@link #release} would free. */
  long bufferedBytes();

  /** Writes out what is buffered, as a stripe or row group. */
  void release() throws IOException;

  /** Completes the file, and closes its stream. */
  void finish() throws IOException;
}
