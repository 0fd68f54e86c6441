package io.dataxhive.formats.codec;

import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Reads one split of a data file into column batches. */
public interface Decoder extends Closeable {
  /** A batch ends early once its values take about this much. */
  int BATCH_BYTES = 4 << 20;

  /** The struct that the batches hold. Its types may be the file's, and not those asked for. */
  TypeDescription schema();

  /** The most bytes of the file that the decoder will hold at once. */
  long bufferBytes();

  /**
   * Null at the end. Only the included columns are filled. A batch stays as it is through one more
   * call, so that one thread can use it while another decodes.
   */
  VectorizedRowBatch next() throws IOException;

  /**
   * Before the first batch: lets it pass over rows whose statistics show no value in an included
   * column that {@code test} wants. It may give such rows all the same.
   */
  default void skipUnless(int column, RangeTest test) throws IOException {}

  /** The average decoded size of a row according to the file's metadata, or 0 if unknown. */
  default long getAverageRowBytes() {
    return 0;
  }

  /** Whether the file's schema has the included {@code column}. Text has no schema: true. */
  default boolean hasColumn(int column) {
    return true;
  }

  /** The dotted paths of the fields in the file's schema that no included column reads. */
  default List<String> listUnreadFields() {
    return Collections.emptyList();
  }

  /**
   * Makes {@link #schema} and the batches use the file's own types. Must precede the first batch.
   */
  default void useStoredTypes() {}

  /** How many of the file's rows before the last batch were not given. */
  default long skippedRows() {
    return 0;
  }
}
