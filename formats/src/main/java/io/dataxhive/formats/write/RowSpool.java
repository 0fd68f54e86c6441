package io.dataxhive.formats.write;

import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hive.common.util.Murmur3;

/**
 * Converts rows and keeps them, partition by partition, until it is known which of them are to be
 * written. It belongs to one thread at a time.
 */
public final class RowSpool {
  private static final int CHUNK_BYTES = 256 * 1024;
  private static final int MOST_BUFFERED_BYTES = 8 << 20;
  private static final int SCRATCH_VALUES = 4096;

  private final List<Run> runs = new ArrayList<>();
  private final Supplier<RowConverter> converterFactory;
  private RowConverter converter;
  private final PartitionRouter<Run> router;
  private final BucketHash buckets;
  private VectorizedRowBatch scratch;
  private final ByteSink encoded = new ByteSink(256);
  private long scratchBytes;
  private long buffered;
  private long fingerprint;

  /** The rows of one partition, numbered from zero. */
  public static final class Run {
    public final PartitionName partition;

    /** Its position in the list of runs that the spools of a load share. */
    public final int number;

    private final SpillQueue queue;
    private int rows;

    private Run(PartitionName partition, int number, SpillFile file) {
      this.partition = partition;
      this.number = number;
      this.queue = new SpillQueue(file);
    }

    public int rows() {
      return rows;
    }

    /** Writes the rows whose numbers are set. */
    public void replay(BitSet wanted, RowWriter writer) {
      int[] next = {0};
      queue.forEachChunk(
          chunk -> {
            while (chunk.hasRemaining()) {
              int bucket = (int) ByteSink.takeSigned(chunk);
              int length = (int) ByteSink.takeSigned(chunk);
              if (wanted.get(next[0]++)) {
                writer.writeEncoded(partition, bucket, chunk, length);
              } else {
                chunk.position(chunk.position() + length);
              }
            }
          });
    }
  }

  /** It adds each new run to {@code allRuns}. */
  public RowSpool(WritePlan plan, ValueRules rules, SpillFile file, List<Run> allRuns) {
    RowLayout layout = plan.rowLayout();
    converterFactory = () -> new RowConverter(layout, layout.columns(), rules, plan.format());
    converter = converterFactory.get();
    buckets =
        plan.bucketing().isBucketed()
            ? new BucketHash(layout, plan.bucketing(), rules, plan.format().changes())
            : null;
    scratch =
        Batches.create(
            converter.schema(), Math.max(1, SCRATCH_VALUES / converter.schema().getMaximumId()));
    router =
        new PartitionRouter<>(
            layout,
            rules,
            partition -> {
              synchronized (allRuns) {
                Run run = new Run(partition, allRuns.size(), file);
                allRuns.add(run);
                runs.add(run);
                return run;
              }
            });
  }

  /** Makes the row the last of the returned run, or throws {@link BadRowException}. */
  public Run add(Row row) {
    int rowBytes = row.byteSize();
    if (!LargeRowReservation.isLarge(rowBytes)) {
      return convertAndAppend(row, rowBytes);
    }
    HeapLimit.requireFits(rowBytes);
    try (LargeRowReservation reservation = new LargeRowReservation()) {
      reservation.reserve(rowBytes);
      return convertAndAppend(row, rowBytes);
    } finally {
      // Each of these references a copy of the row.
      converter = converterFactory.get();
      scratch = Batches.create(converter.schema(), scratch.getMaxSize());
      encoded.clear();
    }
  }

  private Run convertAndAppend(Row row, int rowBytes) {
    if (scratch.size == scratch.getMaxSize() || scratchBytes > CHUNK_BYTES) {
      scratch.reset();
      scratchBytes = 0;
    }
    scratchBytes += rowBytes;
    Run run = router.route(row);
    converter.append(row, scratch);
    encoded.truncate(0);
    RowCodec.write(scratch, scratch.size - 1, encoded);
    fingerprint = Murmur3.hash64(encoded.array(), 0, encoded.size());
    append(run, buckets == null ? 0 : buckets.bucketOf(row));
    return run;
  }

  private void append(Run run, int bucket) {
    ByteSink tail = run.queue.tail();
    buffered -= tail.size();
    tail.putSigned(bucket);
    tail.putSigned(encoded.size());
    tail.put(encoded.array(), 0, encoded.size());
    run.rows++;
    if (tail.size() >= CHUNK_BYTES) {
      run.queue.spill();
    }
    buffered += run.queue.tail().size();
    if (buffered > MOST_BUFFERED_BYTES) {
      runs.forEach(each -> each.queue.spill());
      buffered = 0;
    }
  }

  /** Tells the last row from any that differs in a column other than a partition column. */
  public long fingerprint() {
    return fingerprint;
  }
}
