package io.dataxhive.formats.codec;

import io.dataxhive.formats.convert.ValueLimits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.orc.TypeDescription;

/** How the files of one load are encoded. */
public interface FileFormat extends ValueLimits, Serializable {
  /** What a file's name must end in for Hive to read it. */
  default String extension() {
    return "";
  }

  /** Turns a column's value into what Hive reads back, where the job or table lets them differ. */
  default ValueLimits changes() {
    return NONE;
  }

  /**
   * Starts a file.
   *
   * @param number the bucket, or in a table without buckets the writer
   * @param memory about how many bytes the file may hold, which sizes its buffers
   */
  Encoder open(FSDataOutputStream out, TypeDescription schema, int number, long memory)
      throws IOException;

  /** Whether {@link #join} gives a file that reads as its parts do. */
  default boolean canJoin() {
    return false;
  }

  /** Makes one file of several that this format wrote. */
  default void join(FileSystem fs, List<Path> files, FSDataOutputStream out) throws IOException {
    concatenate(fs, files, out);
  }

  static void concatenate(FileSystem fs, List<Path> files, OutputStream out) throws IOException {
    for (Path file : files) {
      try (InputStream in = fs.open(file)) {
        IOUtils.copyBytes(in, out, 1 << 16);
      }
    }
  }
}
