package io.dataxhive.formats.orc;

import io.dataxhive.formats.convert.Batches;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Writes one file of a delete delta. It takes the ids of the deleted rows in their order. */
final class DeleteEvents {
  private final OrcEncoder file;
  private final long writeId;
  private final VectorizedRowBatch batch;

  /** The last id of each batch, by the number of rows so far. A stripe ends with a batch. */
  private final Map<Long, String> lastIds = new HashMap<>();

  private long rows;

  DeleteEvents(OrcEncoder file, TypeDescription events, long writeId) {
    this.file = file;
    this.writeId = writeId;
    batch = events.createRowBatch();
    Batches.repeatNull(batch.cols[AcidOrcFormat.ROW]);
  }

  void add(long originalWriteId, int bucketProperty, long rowId) throws IOException {
    column(0)[batch.size] = AcidEvents.DELETE;
    column(1)[batch.size] = originalWriteId;
    column(2)[batch.size] = bucketProperty;
    column(3)[batch.size] = rowId;
    column(4)[batch.size] = writeId;
    if (++batch.size == batch.getMaxSize()) {
      flush();
    }
  }

  private long[] column(int position) {
    return ((LongColumnVector) batch.cols[position]).vector;
  }

  private void flush() throws IOException {
    if (batch.size > 0) {
      int last = batch.size - 1;
      rows += batch.size;
      lastIds.put(rows, column(1)[last] + "," + column(2)[last] + "," + column(3)[last]);
      file.write(batch);
      batch.size = 0;
    }
  }

  void finish() throws IOException {
    flush();
    AcidOrcFormat.finish(file, 0, rows, lastIds::get);
  }
}
