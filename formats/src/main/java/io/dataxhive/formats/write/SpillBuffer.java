package io.dataxhive.formats.write;

import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/**
 * Holds back the rows of the partitions for which memory allows no open file, so that each still
 * gets one whole file at the end. What does not fit in memory goes to a temporary file.
 */
final class SpillBuffer {
  /** Small enough that the heap needs no long run of free space for one. */
  private static final int CHUNK_BYTES = 256 * 1024;

  private final TypeDescription schema;
  private VectorizedRowBatch scratch;
  private final List<Queue> queues = new ArrayList<>();
  private final LongSupplier share;
  private final SpillFile file = new SpillFile();
  private long buffered;
  private volatile boolean used;

  SpillBuffer(TypeDescription schema, LongSupplier share) {
    this.schema = schema;
    this.scratch = Batches.create(schema, 1);
    this.share = share;
  }

  PartitionWriter newWriter(RollingFileWriter files) {
    Queue queue = new Queue(files);
    queues.add(queue);
    used = true;
    return queue;
  }

  boolean isUsed() {
    return used;
  }

  /** Encodes the held rows, one file after another. */
  void drain(EncodingQueue encoding) {
    for (Queue queue : queues) {
      DirectPartitionWriter writer = new DirectPartitionWriter(queue.files, encoding);
      queue.drain(writer);
      writer.finish();
    }
  }

  void close() {
    file.close();
  }

  /** The rows of one partition. */
  private final class Queue implements PartitionWriter {
    final RollingFileWriter files;
    private final SpillQueue rows = new SpillQueue(file);
    private final SpillQueue copiedLines = new SpillQueue(file);

    Queue(RollingFileWriter files) {
      this.files = files;
    }

    @Override
    public VectorizedRowBatch batch() {
      return scratch;
    }

    @Override
    public void rowAppended(int rowBytes) {
      ByteSink chunk = rows.tail();
      int capacity = chunk.array().length;
      if (scratch.size > 0) {
        RowCodec.write(scratch, 0, chunk);
      }
      if (LargeRowReservation.isLarge(rowBytes)) {
        scratch = Batches.create(schema, 1);
      } else {
        scratch.reset();
      }
      accountForGrowth(chunk, capacity);
    }

    @Override
    public void appendLines(ByteBuffer lines) {
      ByteSink chunk = copiedLines.tail();
      int capacity = chunk.array().length;
      chunk.put(lines.array(), lines.position(), lines.remaining());
      accountForGrowth(chunk, capacity);
    }

    private void accountForGrowth(ByteSink chunk, int previousCapacity) {
      buffered += chunk.array().length - previousCapacity;
      if (chunk.size() >= CHUNK_BYTES) {
        spill();
      } else if (buffered > share.getAsLong()) {
        queues.forEach(Queue::spill);
      }
    }

    private void spill() {
      buffered -= rows.tail().array().length + copiedLines.tail().array().length;
      rows.spill();
      copiedLines.spill();
    }

    void drain(PartitionWriter target) {
      copiedLines.forEachChunk(target::appendLines);
      copiedLines.clear();
      rows.forEachChunk(
          chunk -> {
            while (chunk.hasRemaining()) {
              int start = chunk.position();
              RowCodec.append(chunk, target.batch());
              target.rowAppended(chunk.position() - start);
            }
          });
      rows.clear();
    }
  }
}
