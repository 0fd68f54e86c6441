package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.BlockQueue;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.writer.StreamOptions;

/**
 * A stream of one column. ORC's own must compress a block before it can go on, as the row index
 * names compressed offsets. This one looks them up at the end of the stripe.
 */
final class BlockStream {
  private static final int HEADER_BYTES = 3;

  private final PhysicalWriter.OutputReceiver stripe;
  private final StreamOptions options;
  private final BlockQueue queue;
  private final int blockBytes;
  private ByteSink block = new ByteSink(0);

  /** Where each block that has left the queue ends. */
  private final List<Long> ends = new ArrayList<>();

  private int blocks;
  private long queuedBytes;

  BlockStream(PhysicalWriter.OutputReceiver stripe, StreamOptions options, BlockQueue queue) {
    this.stripe = stripe;
    this.options = options;
    this.queue = queue;
    blockBytes = options.getBufferSize();
  }

  void write(byte[] bytes, int start, int length) throws IOException {
    int written = 0;
    while (length - written > blockBytes - block.size()) {
      int fits = blockBytes - block.size();
      block.put(bytes, start + written, fits);
      written += fits;
      endBlock();
      block = queue.emptyBuffer();
    }
    block.put(bytes, start + written, length - written);
  }

  /** The positions are known once the queue has been drained, and until {@link #endStripe}. */
  void recordPosition(List<LongSupplier> positions) {
    int number = blocks;
    int offset = block.size();
    if (options.getCodec() == null) {
      positions.add(() -> startOf(number) + offset);
    } else {
      positions.add(() -> startOf(number));
      positions.add(() -> offset);
    }
  }

  private long startOf(int number) {
    return number == 0 ? 0 : ends.get(number - 1);
  }

  void flush() throws IOException {
    if (block.size() > 0) {
      endBlock();
    }
    block = new ByteSink(0);
  }

  private void endBlock() throws IOException {
    blocks++;
    queuedBytes += block.size();
    queue.add(block, this::compress, this::store);
  }

  private ByteBuffer compress(ByteSink plain, ByteSink room) throws IOException {
    if (options.getCodec() == null) {
      return ByteBuffer.wrap(plain.array(), 0, plain.size());
    }
    room.extend(HEADER_BYTES + plain.size());
    ByteBuffer out = ByteBuffer.wrap(room.array(), HEADER_BYTES, plain.size());
    // A codec serves one thread at a time.
    CompressionKind kind = options.getCodec().getKind();
    CompressionCodec codec = OrcCodecPool.getCodec(kind);
    boolean shrank =
        codec.compress(
            ByteBuffer.wrap(plain.array(), 0, plain.size()), out, null, options.getCodecOptions());
    OrcCodecPool.returnCodec(kind, codec);
    int length = shrank ? out.position() - HEADER_BYTES : plain.size();
    room.truncate(0);
    room.putLittleEndian(length << 1 | (shrank ? 0 : 1), HEADER_BYTES);
    if (!shrank) {
      room.put(plain.array(), 0, length);
    }
    return ByteBuffer.wrap(room.array(), 0, HEADER_BYTES + length);
  }

  private void store(ByteSink plain, ByteBuffer compressed) throws IOException {
    stripe.output(ByteBuffer.wrap(Arrays.copyOf(compressed.array(), compressed.limit())));
    ends.add(startOf(ends.size()) + compressed.limit());
    queuedBytes -= plain.size();
  }

  /** Leaves the stream out of this stripe. */
  void suppress() {
    stripe.suppress();
  }

  void endStripe() {
    ends.clear();
    blocks = 0;
  }

  long memory() {
    return block.array().length + queuedBytes + startOf(ends.size());
  }
}
