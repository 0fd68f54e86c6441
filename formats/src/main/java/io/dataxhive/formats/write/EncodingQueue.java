package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/**
 * Encodes and compresses one writer's batches: on a thread of its own while a core is spare for
 * that, and otherwise at once, which saves a fifth of the work as the batch is still in the cache.
 */
final class EncodingQueue {
  /** A batch is handed over at this size, and takes one place in the queue for each such size. */
  static final int BATCH_BYTES = 256 * 1024;

  private static final int MOST_PLACES = 8;

  /** An empty batch takes memory for each column, so wide rows get a shorter queue. */
  private static final int QUEUED_COLUMNS = 512;

  /** Longer batches encode faster, but a wide decimal's place in one takes about 60 bytes. */
  private static final int SHARE_PER_BATCH_VALUE = 1024;

  private static final int LEAST_BATCH_VALUES = 64 * 1024;

  /** Writers of large rows buffer less, as each waiting channel also has such a row in the heap. */
  private static final int LARGE_ROW_SHARE_DIVISOR = 4;

  private final TypeDescription schema;
  private final LongSupplier share;
  private final MemoryBudget budget;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Background.threads("encode"));
  private final int length;
  private final Semaphore places;
  private final ConcurrentLinkedQueue<VectorizedRowBatch> spare = new ConcurrentLinkedQueue<>();
  private volatile Throwable failure;

  // Only the work that is under way touches these, until finish() has waited for it.
  private final Set<RollingFileWriter> open = new HashSet<>();
  private final List<DataFile> staged = new ArrayList<>();

  /** {@code share} is the memory that the open files may hold between them. */
  EncodingQueue(TypeDescription schema, LongSupplier share, MemoryBudget budget) {
    this.schema = schema;
    this.budget = budget;
    this.share = share;
    length =
        Math.max(1, Math.min(MOST_PLACES, QUEUED_COLUMNS / Math.max(1, schema.getMaximumId())));
    places = new Semaphore(length);
  }

  VectorizedRowBatch emptyBatch() {
    VectorizedRowBatch batch = spare.poll();
    return batch != null ? batch : Batches.create(schema, batchRows());
  }

  private int batchRows() {
    long values = Math.max(LEAST_BATCH_VALUES, share.getAsLong() / SHARE_PER_BATCH_VALUE);
    long rows = values / Math.max(1, schema.getMaximumId());
    return (int) Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, rows));
  }

  /** Takes the batch from the caller. */
  void encode(RollingFileWriter files, VectorizedRowBatch batch, long bytes) {
    int size = (int) Math.max(1, Math.min(length, bytes / BATCH_BYTES));
    boolean hasLargeRow = LargeRowReservation.isLarge(bytes);
    submit(
        size,
        () -> {
          if (batch.size > 0) {
            open.add(files);
            Batches.markFullColumns(batch);
            files.write(batch);
            keepWithin(share.getAsLong() / (hasLargeRow ? LARGE_ROW_SHARE_DIVISOR : 1));
          }
          // A batch that has grown for a large value is not worth keeping.
          if (bytes < 2 * BATCH_BYTES && spare.size() < length) {
            batch.reset();
            spare.add(batch);
          }
        });
    if (hasLargeRow) {
      // The caller's LargeRowReservation must cover the encoding.
      await(length);
      places.release(length);
    }
  }

  /** Takes ownership of {@code lines}; see {@link RollingFileWriter#writeLines}. */
  void encodeLines(RollingFileWriter files, ByteSink lines) {
    submit(
        Math.max(1, Math.min(length, lines.size() / BATCH_BYTES)),
        () -> {
          open.add(files);
          files.writeLines(lines);
          keepWithin(share.getAsLong());
        });
  }

  private void keepWithin(long maxBufferedBytes) {
    while (open.stream().mapToLong(RollingFileWriter::bufferedBytes).sum() > maxBufferedBytes) {
      Collections.max(open, Comparator.comparingLong(RollingFileWriter::bufferedBytes)).release();
    }
  }

  void finish(RollingFileWriter files) {
    submit(
        1,
        () -> {
          open.remove(files);
          staged.addAll(files.finish());
        });
  }

  /** Waits for all work, and returns the files that it completed. */
  List<DataFile> finish() {
    await(length);
    return staged;
  }

  void stop() {
    thread.shutdown();
  }

  private void submit(int wanted, Runnable work) {
    boolean queued = budget.hasSpareCores();
    // To work here, the caller must wait until the thread has none left.
    int size = queued ? wanted : length;
    Executor executor = queued ? thread : Runnable::run;
    await(size);
    try {
      executor.execute(
          () -> {
            try {
              if (failure == null && !thread.isShutdown()) {
                work.run();
              } else if (failure == null) {
                failure = LoadException.aborted();
              }
            } catch (Throwable e) {
              failure = e;
            } finally {
              places.release(size);
            }
          });
    } catch (java.util.concurrent.RejectedExecutionException stopped) {
      places.release(size);
      throw LoadException.aborted();
    }
  }

  private void await(int size) {
    places.acquireUninterruptibly(size);
    Throwable cause = failure;
    if (cause != null) {
      places.release(size);
      if (cause instanceof OutOfMemoryError) {
        throw HeapLimit.exhausted((OutOfMemoryError) cause);
      }
      throw cause instanceof LoadException
          ? (LoadException) cause
          : LoadException.cluster("encode the rows", cause);
    }
  }
}
