package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.convert.ByteSink;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A temporary file for what does not fit in memory. It is made with the first chunk. */
public final class SpillFile implements AutoCloseable {
  private FileChannel file;
  private boolean closed;

  /** Returns where the chunk starts. */
  synchronized long append(ByteSink chunk) {
    if (closed) {
      throw LoadException.aborted();
    }
    try {
      if (file == null) {
        // On Unix this unlinks the file at once, so not even a kill leaves it behind.
        file =
            FileChannel.open(
                Files.createTempFile("datax-hive-", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      long position = file.position();
      for (ByteBuffer bytes = ByteBuffer.wrap(chunk.array(), 0, chunk.size());
          bytes.hasRemaining(); ) {
        file.write(bytes);
      }
      return position;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  synchronized ByteBuffer read(long position, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, position + bytes.position()) < 0) {
          throw new EOFException("the temporary file is too short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    bytes.flip();
    return bytes;
  }

  private static LoadException failure(IOException cause) {
    return LoadException.cluster(
        "keep rows in "
            + System.getProperty("java.io.tmpdir")
            + " (free some space there, or set java.io.tmpdir)",
        cause);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (file != null) {
      Cleanup.attempt("remove a temporary file", file::close);
    }
  }
}
