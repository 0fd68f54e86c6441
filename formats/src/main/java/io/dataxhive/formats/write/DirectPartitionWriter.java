package io.dataxhive.formats.write;

import io.dataxhive.formats.convert.ByteSink;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Fills batches for files that are open. */
final class DirectPartitionWriter implements PartitionWriter {
  private final RollingFileWriter files;
  private final EncodingQueue encoding;
  private VectorizedRowBatch batch;
  private long bytes;
  private ByteSink pendingLines = new ByteSink(0);

  DirectPartitionWriter(RollingFileWriter files, EncodingQueue encoding) {
    this.files = files;
    this.encoding = encoding;
    this.batch = encoding.emptyBatch();
  }

  @Override
  public VectorizedRowBatch batch() {
    return batch;
  }

  @Override
  public void rowAppended(int rowBytes) {
    bytes += rowBytes;
    if (batch.size == batch.getMaxSize() || bytes >= EncodingQueue.BATCH_BYTES) {
      flushLines();
      encoding.encode(files, batch, bytes);
      batch = encoding.emptyBatch();
      bytes = 0;
    }
  }

  @Override
  public void appendLines(ByteBuffer lines) {
    pendingLines.put(lines.array(), lines.position(), lines.remaining());
    if (pendingLines.size() >= EncodingQueue.BATCH_BYTES) {
      flushLines();
    }
  }

  private void flushLines() {
    if (pendingLines.size() > 0) {
      encoding.encodeLines(files, pendingLines);
      pendingLines = new ByteSink(0);
    }
  }

  void finish() {
    flushLines();
    encoding.encode(files, batch, bytes);
    encoding.finish(files);
    batch = null;
  }
}
