package io.dataxhive.formats.codec;

import io.dataxhive.api.util.Background;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Compresses one file's blocks on all cores, and hands them on in order, on the caller's thread.
 * Rather than wait for a block that no helper has begun, the caller compresses it itself.
 */
public final class BlockQueue {
  /** A smaller block is done before a helper wakes. */
  private static final int LEAST_SHARED_BYTES = 32 * 1024;

  private static final int MOST_HELPERS = 7;
  private static final int BYTES_PER_THREAD = 2 << 20;
  private static final int MOST_SPARE_BUFFERS = 4;
  private static final int HELPERS =
      Math.max(1, Math.min(MOST_HELPERS, Runtime.getRuntime().availableProcessors() - 1));
  private static final Executor SHARED_HELPERS = helpers();

  private final Executor helpers;
  private final long mostWaitingBytes;
  private final Deque<Block> waiting = new ArrayDeque<>();
  private final Deque<ByteSink> spare = new ArrayDeque<>();
  private long waitingBytes;

  /** Runs on any thread. The result may lie in either buffer. */
  public interface Compressor {
    ByteBuffer compress(ByteSink block, ByteSink room) throws IOException;
  }

  /** Must copy what it keeps. */
  public interface Receiver {
    void accept(ByteSink block, ByteBuffer compressed) throws IOException;
  }

  /** {@code memory} is what the whole file may hold. */
  public BlockQueue(long memory) {
    this(SHARED_HELPERS, Math.min(memory / 16, (HELPERS + 1L) * BYTES_PER_THREAD));
  }

  BlockQueue(Executor helpers, long mostWaitingBytes) {
    this.helpers = helpers;
    this.mostWaitingBytes = mostWaitingBytes;
  }

  /** While they are all busy, a block is compressed at once, as it is still in the cache. */
  private static Executor helpers() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            HELPERS,
            HELPERS,
            1,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(2 * HELPERS),
            Background.threads("compress"),
            new ThreadPoolExecutor.CallerRunsPolicy());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static final class Block {
    final ByteSink bytes;
    final ByteSink room;
    final Receiver receiver;
    final FutureTask<ByteBuffer> compression;

    Block(ByteSink bytes, ByteSink room, Compressor compressor, Receiver receiver) {
      this.bytes = bytes;
      this.room = room;
      this.receiver = receiver;
      compression = new FutureTask<>(() -> compressor.compress(bytes, room));
    }
  }

  public ByteSink emptyBuffer() {
    return spare.isEmpty() ? new ByteSink(0) : spare.pop();
  }

  /** Takes the buffer from the caller. */
  public void add(ByteSink bytes, Compressor compressor, Receiver receiver) throws IOException {
    Block block = new Block(bytes, emptyBuffer(), compressor, receiver);
    waiting.add(block);
    waitingBytes += bytes.array().length;
    if (bytes.size() >= LEAST_SHARED_BYTES) {
      helpers.execute(block.compression);
    } else {
      block.compression.run();
    }
    while (!waiting.isEmpty()
        && (waitingBytes > mostWaitingBytes || waiting.peek().compression.isDone())) {
      handOnFirst();
    }
  }

  /** Hands on all blocks, and gives up the memory. */
  public void drain() throws IOException {
    while (!waiting.isEmpty()) {
      handOnFirst();
    }
    spare.clear();
  }

  private void handOnFirst() throws IOException {
    Block first = waiting.peek();
    // A task that has begun elsewhere ignores run().
    for (Iterator<Block> blocks = waiting.iterator();
        blocks.hasNext() && !first.compression.isDone(); ) {
      blocks.next().compression.run();
    }
    try {
      first.receiver.accept(first.bytes, first.compression.get());
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    waiting.remove();
    waitingBytes -= first.bytes.array().length;
    keep(first.bytes);
    keep(first.room);
  }

  private void keep(ByteSink buffer) {
    if (spare.size() < MOST_SPARE_BUFFERS) {
      buffer.truncate(0);
      spare.push(buffer);
    }
  }

  /** Each waiting block's room is taken to be as large as the block. */
  public long memory() {
    long bytes = 2 * waitingBytes;
    for (ByteSink buffer : spare) {
      bytes += buffer.array().length;
    }
    return bytes;
  }
}
