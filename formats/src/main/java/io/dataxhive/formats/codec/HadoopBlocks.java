package io.dataxhive.formats.codec;

import io.airlift.compress.Decompressor;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Expands the blocks in which Hadoop frames Snappy, LZ4 and LZO. The libraries' own streams take a
 * block that is cut short for the end of the data.
 */
public final class HadoopBlocks extends InputStream {
  private final DataInputStream in;
  private final Decompressor codec;
  private byte[] block = new byte[0];
  private int position;

  public HadoopBlocks(InputStream compressed, Decompressor codec) {
    this.in = new DataInputStream(compressed);
    this.codec = codec;
  }

  /** A block is its length, and then chunks, each after its compressed length. */
  private boolean hasBytes() throws IOException {
    while (position == block.length) {
      int first = in.read();
      if (first < 0) {
        return false;
      }
      block = new byte[first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort()];
      position = 0;
      for (int filled = 0; filled < block.length; ) {
        byte[] chunk = new byte[in.readInt()];
        in.readFully(chunk);
        filled += codec.decompress(chunk, 0, chunk.length, block, filled, block.length - filled);
      }
    }
    return true;
  }

  @Override
  public int read() throws IOException {
    return hasBytes() ? block[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (!hasBytes()) {
      return -1;
    }
    int count = Math.min(length, block.length - position);
    System.arraycopy(block, position, into, start, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
