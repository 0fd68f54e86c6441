package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Converts rows, routes them by partition and bucket, and stages their files, within its share of
 * memory. It commits nothing, and belongs to one thread at a time.
 */
public final class RowWriter {
  private static final long LEAST_BYTES_PER_FILE = 4L << 20;
  private static final long LEAST_BYTES_PER_COLUMN = 256L << 10;
  private static final int MOST_OPEN_FILES = 32;

  private static final int MOST_FILES = 100_000;

  private final OutputFileFactory output;
  private final int number;
  private final MemoryBudget budget;
  private final boolean manyFiles;
  private final Supplier<RowConverter> converterFactory;
  private RowConverter converter;
  private final PartitionRouter<Buckets> router;
  private final BucketHash buckets;
  private final List<DirectPartitionWriter> direct = new ArrayList<>();
  private final EncodingQueue encoding;
  private final SpillBuffer spill;
  private final AtomicBoolean ended = new AtomicBoolean();
  private int partitionWriters;

  /** {@code number} must be unique among the writers of {@code output}. */
  public RowWriter(
      RowLayout layout,
      ValueRules rules,
      OutputFileFactory output,
      int number,
      MemoryBudget budget) {
    this.output = output;
    this.number = number;
    this.budget = budget;
    buckets =
        output.bucketing.isBucketed()
            ? new BucketHash(layout, output.bucketing, rules, output.format.changes())
            : null;
    manyFiles = layout.isDynamic() || buckets != null;
    converterFactory = () -> new RowConverter(layout, layout.columns(), rules, output.format);
    converter = converterFactory.get();
    router = new PartitionRouter<>(layout, rules, Buckets::new);
    spill = new SpillBuffer(converter.schema(), () -> budget.share() / 2);
    encoding =
        new EncodingQueue(
            converter.schema(), () -> budget.share() / (spill.isUsed() ? 2 : 1), budget);
    budget.join();
  }

  /** Throws {@link BadRowException} for a row that does not fit, and can go on after it. */
  public void write(Row row) {
    write(null, row);
  }

  /** The same into {@code partition}, unless that is null. A writer takes one form or the other. */
  public void write(PartitionName partition, Row row) {
    int rowBytes = row.byteSize();
    if (LargeRowReservation.isLarge(rowBytes)) {
      HeapLimit.requireFits(rowBytes);
      try (LargeRowReservation reservation = new LargeRowReservation()) {
        reservation.reserve(rowBytes);
        routeAndAppend(partition, row, rowBytes);
      } finally {
        // A converter references the last vectors that it filled, and so a copy of the row.
        converter = converterFactory.get();
      }
    } else {
      routeAndAppend(partition, row, rowBytes);
    }
  }

  private void routeAndAppend(PartitionName partition, Row row, int rowBytes) {
    try {
      append((partition == null ? router.route(row) : router.of(partition)).of(row), row, rowBytes);
    } catch (OutOfMemoryError e) {
      throw HeapLimit.exhausted(e);
    }
  }

  /**
   * Takes a row of {@link RowSpool}. Only such rows may follow it, as they fill a batch otherwise.
   */
  void writeEncoded(PartitionName partition, int bucket, ByteBuffer row, int rowBytes) {
    PartitionWriter writer = router.of(partition).of(bucket);
    RowCodec.append(row, writer.batch());
    writer.rowAppended(rowBytes);
  }

  /**
   * Copies a line of a text file, with its terminator, unchanged. All such calls precede the first
   * row. {@code bucketValues} needs values only for the bucket columns.
   */
  public void writeLine(PartitionName partition, Row bucketValues, ByteBuffer line) {
    router.of(partition).of(bucketValues).appendLines(line);
  }

  private void append(PartitionWriter writer, Row row, int rowBytes) {
    try {
      converter.append(row, writer.batch());
    } catch (BadRowException e) {
      // Its first values have taken room in the batch.
      writer.rowAppended(rowBytes);
      throw e;
    }
    writer.rowAppended(rowBytes);
  }

  /** The writers of one partition: one for each bucket. */
  private final class Buckets {
    private final PartitionName partition;
    private final Map<Integer, PartitionWriter> byBucket = new HashMap<>();
    private PartitionWriter only;

    Buckets(PartitionName partition) {
      this.partition = partition;
    }

    PartitionWriter of(Row row) {
      return of(buckets == null ? 0 : buckets.bucketOf(row));
    }

    PartitionWriter of(int bucket) {
      if (buckets != null) {
        return byBucket.computeIfAbsent(bucket, key -> newPartitionWriter(partition, key));
      }
      if (only == null) {
        only = newPartitionWriter(partition, number);
      }
      return only;
    }
  }

  private PartitionWriter newPartitionWriter(PartitionName partition, int fileNumber) {
    if (++partitionWriters > MOST_FILES) {
      throw LoadException.badJob(
          "The partitions and buckets of the rows call for more than %d files. Split the job.",
          MOST_FILES);
    }
    RollingFileWriter files =
        new RollingFileWriter(
            partition,
            fileNumber,
            output,
            converter.schema(),
            () -> manyFiles ? budget.share() / 2 / mostOpenFiles() : budget.share());
    if (direct.size() >= mostOpenFiles()) {

      return spill.newWriter(files);
    }
    DirectPartitionWriter writer = new DirectPartitionWriter(files, encoding);
    direct.add(writer);
    return writer;
  }

  /** Half of the share stays for the spill buffer. */
  private long mostOpenFiles() {
    long bytesPerFile =
        Math.max(LEAST_BYTES_PER_FILE, LEAST_BYTES_PER_COLUMN * converter.schema().getMaximumId());
    return Math.max(1, Math.min(MOST_OPEN_FILES, budget.share() / 2 / bytesPerFile));
  }

  /** Completes all files. */
  public List<DataFile> finish() {
    try {
      direct.forEach(DirectPartitionWriter::finish);
      spill.drain(encoding);
      return encoding.finish();
    } catch (OutOfMemoryError e) {
      throw HeapLimit.exhausted(e);
    } finally {
      abandon();
    }
  }

  /** Gives up the writer's memory, thread and temporary file. Any thread may call this. */
  public void abandon() {
    if (ended.compareAndSet(false, true)) {
      budget.leave();
      encoding.stop();
      spill.close();
    }
  }
}
