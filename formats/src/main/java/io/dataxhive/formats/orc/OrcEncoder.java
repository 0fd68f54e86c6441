package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.BlockQueue;
import io.dataxhive.formats.codec.Encoder;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcFile;
import org.apache.orc.Writer;
import org.apache.orc.impl.WriterImpl;

/** One ORC file. Its caller manages memory, as ORC's own manager never reaches an idle writer. */
final class OrcEncoder implements Encoder {
  private static final MemoryManager UNMANAGED =
      new MemoryManager() {
        @Override
        public void addWriter(Path path, long allocation, Callback callback) {}

        @Override
        public void removeWriter(Path path) {}

        @Override
        @Deprecated
        public void addedRow(int rows) {}
      };

  private final WriterImpl writer;
  private final BlockQueue queue;

  OrcEncoder(FSDataOutputStream out, OrcFile.WriterOptions options) throws IOException {
    this(out, options, 0);
  }

  private OrcEncoder(FSDataOutputStream out, OrcFile.WriterOptions options, long memory)
      throws IOException {
    queue = new BlockQueue(memory);
    if (options.memory(UNMANAGED).getPhysicalWriter() == null) {
      options.physicalWriter(new CompatibleOrc.Output(out, options));
    }
    writer = new WriterImpl(null, new Path("file"), options);
  }

  /** For rows, and not for whole stripes. */
  static OrcEncoder ofRows(FSDataOutputStream out, OrcFile.WriterOptions options, long memory)
      throws IOException {
    OrcEncoder encoder = new OrcEncoder(out, options, memory);
    BatchColumns.install(encoder.writer, options, encoder.queue);
    return encoder;
  }

  Writer writer() {
    return writer;
  }

  @Override
  public void write(VectorizedRowBatch batch) throws IOException {
    writer.addRowBatch(batch);
  }

  @Override
  public long bufferedBytes() {
    return writer.estimateMemory() + queue.memory();
  }

  @Override
  public void release() throws IOException {
    // Even a stripe of no estimated size is above a negative share. The second call restores it.
    writer.checkMemory(-1);
    writer.checkMemory(1);
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }
}
