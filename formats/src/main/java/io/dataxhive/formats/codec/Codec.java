package io.dataxhive.formats.codec;

import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdOutputStream;
import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;

/** Compression for text and Parquet, in pure Java so that no native Hadoop library is needed. */
public enum Codec {
  NONE(""),
  SNAPPY(null),
  GZIP(".gz"),
  BZIP2(".bz2"),
  ZSTD(".zst");

  private static final int BUFFER_BYTES = 64 * 1024;

  private final String extension;

  Codec(String extension) {
    this.extension = extension;
  }

  /** Finds the codec among those that {@code format} can use. */
  public static Codec named(String name, String format, Codec... allowed) {
    String wanted = name.trim().toUpperCase(Locale.ROOT).replace("UNCOMPRESSED", "NONE");
    return Arrays.stream(allowed)
        .filter(codec -> codec.name().equals(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                LoadException.badJob(
                    "%s files cannot be compressed with \"%s\". Choose from %s.",
                    format, name, Arrays.toString(allowed)));
  }

  /** Hive tells the codec of a text file by this. */
  public String extension() {
    return extension;
  }

  public OutputStream compressing(OutputStream out) throws IOException {
    switch (this) {
      case NONE:
        return out;
      case GZIP:
        return new GZIPOutputStream(out, BUFFER_BYTES);
      case ZSTD:
        return new ZstdOutputStream(out);
      case BZIP2:
        BZip2Codec bzip2 = new BZip2Codec();
        Configuration conf = new Configuration(false);
        conf.set("io.compression.codec.bzip2.library", "java-builtin");
        bzip2.setConf(conf);
        return bzip2.createOutputStream(out);
      default:
        throw new IllegalStateException(this + " compresses only whole blocks");
    }
  }

  /** Compresses one block on its own. The result may lie in {@code room}, which comes empty. */
  public ByteBuffer compress(ByteSink block, ByteSink room) throws IOException {
    if (this == NONE) {
      return ByteBuffer.wrap(block.array(), 0, block.size());
    }
    if (this == SNAPPY) {
      SnappyCompressor snappy = new SnappyCompressor();
      room.extend(snappy.maxCompressedLength(block.size()));
      int length = snappy.compress(block.array(), 0, block.size(), room.array(), 0, room.size());
      return ByteBuffer.wrap(room.array(), 0, length);
    }
    ByteArrayOutputStream compressed = new ByteArrayOutputStream(block.size() / 2);
    try (OutputStream out = compressing(compressed)) {
      out.write(block.array(), 0, block.size());
    }
    return ByteBuffer.wrap(compressed.toByteArray());
  }
}
