package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.OrcDecoder;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.text.TextDecoder;
import io.dataxhive.hive.acid.ListedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Reads the splits of one partition, each on any thread. */
final class PartitionScan {

  private final PartitionFiles files;
  private final PartitionReader reader;
  private final Semaphore bufferKilobytes;
  private final int allBufferKilobytes;

  /** A range of one file's bytes. */
  final class Split {
    private final ListedFile file;
    private final long start;
    private final long end;

    private Split(ListedFile file, long start, long end) {
      this.file = file;
      this.start = start;
      this.end = end;
    }

    /**
     * The next batch is decoded on {@code decoding} while this thread gives one to {@code batches}.
     */
    void read(Executor decoding, Consumer<BatchRow> batches) {
      reader.open(
          file,
          start,
          end,
          decoder -> {
            int kilobytes = (int) Math.min(allBufferKilobytes, decoder.bufferBytes() >> 10);
            IntPredicate visible = reader.visible(file, decoder);
            bufferKilobytes.acquireUninterruptibly(kilobytes);
            try {
              // ORC is decoded in less time than another core takes to hand a batch over.
              send(
                  new SplitBatches(file, decoder, visible),
                  decoder instanceof OrcDecoder ? Runnable::run : decoding,
                  batches);
            } finally {
              bufferKilobytes.release(kilobytes);
            }
          });
    }
  }

  /** {@code bufferKilobytes} is shared by all partitions, and has all of its permits. */
  PartitionScan(
      TableSnapshot snapshot,
      PartitionFiles files,
      Storage storage,
      ReadRules rules,
      Semaphore bufferKilobytes) {

    this.files = files;

    this.bufferKilobytes = bufferKilobytes;
    allBufferKilobytes = bufferKilobytes.availablePermits();
    reader = new PartitionReader(snapshot.selection, snapshot.writes, files, storage, rules);
  }

  List<Split> splits(long splitBytes) {
    List<Split> splits = new ArrayList<>();
    for (ListedFile file : files.dataFiles) {
      long length = file.status().getLen();
      long count = length > splitBytes && isSplittable(file) ? (length - 1) / splitBytes + 1 : 1;
      for (long i = 0; i < count; i++) {
        long end = i == count - 1 ? Long.MAX_VALUE : length / count * (i + 1);
        splits.add(new Split(file, length / count * i, end));
      }
    }
    return splits;
  }

  private boolean isSplittable(ListedFile file) {
    return files.partition.fileType() == FileType.TEXT
        ? TextDecoder.isSplittable(file.path(), files.partition.properties())
        : !file.mayGrow();
  }

  private static void send(SplitBatches split, Executor decoding, Consumer<BatchRow> batches) {
    for (BatchRow batch = split.next(); batch != null; ) {
      CompletableFuture<BatchRow> ahead = CompletableFuture.supplyAsync(split::next, decoding);
      try {
        batches.accept(batch);
      } finally {
        // The file must not be closed under the other thread.
        ahead.exceptionally(failure -> null).join();
      }
      try {
        batch = ahead.join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof LoadException ? (LoadException) e.getCause() : e;
      }
    }
  }

  /** A decoder's batches. As it has two, there are two views of them. */
  private final class SplitBatches {
    private final ListedFile file;
    private final Decoder decoder;
    private final IntPredicate visible;
    private final BatchRow[] views = new BatchRow[2];
    private int turn;

    SplitBatches(ListedFile file, Decoder decoder, IntPredicate visible) {
      this.file = file;
      this.decoder = decoder;
      this.visible = visible;
    }

    /** Null at the end. */
    BatchRow next() {
      return reader.opener.attempt(
          file,
          () -> {
            VectorizedRowBatch batch = decoder.next();
            if (batch == null) {
              return null;
            }
            turn ^= 1;
            if (views[turn] == null) {
              views[turn] = reader.newView(decoder);
            }
            views[turn].take(batch, visible);
            return views[turn];
          });
    }
  }
}
