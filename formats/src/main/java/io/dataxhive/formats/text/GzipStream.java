package io.dataxhive.formats.text;

import io.dataxhive.formats.codec.BlockQueue;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Gzip that is deflated on all cores, a write at a time. The file is still a single member, as some
 * readers stop without a word at the end of the first.
 */
final class GzipStream extends OutputStream {
  private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, 0};
  private static final byte[] EMPTY_LAST_BLOCK = {3, 0};

  /** How far back deflate can refer. */
  private static final int WINDOW_BYTES = 32 * 1024;

  private final OutputStream out;
  private final BlockQueue queue;
  private final CRC32 checksum = new CRC32();
  private byte[] window = {};
  private long size;

  GzipStream(OutputStream out, BlockQueue queue) throws IOException {
    this.out = out;
    this.queue = queue;
    out.write(HEADER);
  }

  @Override
  public void write(int next) throws IOException {
    write(new byte[] {(byte) next});
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    checksum.update(bytes, start, length);
    size += length;
    byte[] before = window;
    window = Arrays.copyOfRange(bytes, start + Math.max(0, length - WINDOW_BYTES), start + length);
    ByteSink block = queue.emptyBuffer();
    block.put(bytes, start, length);
    queue.add(
        block,
        (plain, room) -> deflate(before, plain, room),
        (plain, deflated) -> out.write(deflated.array(), 0, deflated.limit()));
  }

  /** A flush ends the block at a whole byte, where the next can go on. */
  private static ByteBuffer deflate(byte[] before, ByteSink plain, ByteSink room) {
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      deflater.setDictionary(before);
      deflater.setInput(plain.array(), 0, plain.size());
      int length = 0;
      while (length == room.size()) {
        room.extend(WINDOW_BYTES + plain.size() / 2);
        length += deflater.deflate(room.array(), length, room.size() - length, Deflater.SYNC_FLUSH);
      }
      return ByteBuffer.wrap(room.array(), 0, length);
    } finally {
      deflater.end();
    }
  }

  @Override
  public void flush() throws IOException {
    queue.drain();
    out.flush();
  }

  @Override
  public void close() throws IOException {
    queue.drain();
    ByteSink end = new ByteSink(0);
    end.put(EMPTY_LAST_BLOCK);
    end.putLittleEndian(checksum.getValue(), Integer.BYTES);
    end.putLittleEndian(size, Integer.BYTES);
    out.write(end.array(), 0, end.size());
    out.close();
  }
}
