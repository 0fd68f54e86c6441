package io.dataxhive.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Hadoop's LineRecordReader drops U+FEFF from the start of a file, even if a value starts so. */
final class ByteOrderMark {
  private static final byte[] BYTES = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private ByteOrderMark() {}

  /** Writes a mark for readers to drop, if the file's first bytes are about to be another. */
  static void protect(byte[] first, int length, OutputStream out) throws IOException {
    if (ByteBuffer.wrap(first, 0, Math.min(length, BYTES.length)).equals(ByteBuffer.wrap(BYTES))) {
      out.write(BYTES);
    }
  }

  /** Reads up to three bytes, and returns whether they were a mark. */
  static boolean skip(InputStream in) throws IOException {
    for (byte expected : BYTES) {
      if (in.read() != (expected & 0xFF)) {
        return false;
      }
    }
    return true;
  }

  /** Returns how many bytes it has passed over. The stream must support marks. */
  static int skipIfPresent(InputStream in) throws IOException {
    in.mark(BYTES.length);
    if (skip(in)) {
      return BYTES.length;
    }
    in.reset();
    return 0;
  }
}
