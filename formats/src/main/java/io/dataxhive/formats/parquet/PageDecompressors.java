package io.dataxhive.formats.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.Decompression;
import io.dataxhive.formats.codec.HadoopBlocks;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's codecs in pure Java, as the library's own need native code. */
final class PageDecompressors implements CompressionCodecFactory {
  /** Fills all of {@code page}. */
  private interface Expansion {
    void expand(byte[] compressed, byte[] page) throws IOException;
  }

  private final Map<CompressionCodecName, BytesInputDecompressor> made = new HashMap<>();

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return made.computeIfAbsent(codec, name -> new PageDecompressor(expansion(name)));
  }

  /** Null for pages that are not compressed. */
  private static Expansion expansion(CompressionCodecName codec) {
    switch (codec) {
      case UNCOMPRESSED:
        return null;
      case SNAPPY:
        return ofBlock(new SnappyDecompressor());
      case ZSTD:
        return ofBlock(new ZstdDecompressor());
      case LZ4_RAW:
        return ofBlock(new Lz4Decompressor());
      case GZIP:
        return ofStream(in -> new GZIPInputStream(in, 8192));
      case LZ4:
        return ofStream(in -> new HadoopBlocks(in, new Lz4Decompressor()));
      case LZO:
        return ofStream(in -> new HadoopBlocks(in, new LzoDecompressor()));
      default:
        throw LoadException.badJob(
            "It is compressed with %s, which is not supported. Rewrite it with Snappy, gzip or"
                + " Zstandard.",
            codec);
    }
  }

  private static Expansion ofBlock(Decompressor codec) {
    return (compressed, page) -> {
      if (codec.decompress(compressed, 0, compressed.length, page, 0, page.length) != page.length) {
        throw new EOFException("a page is shorter than its header says");
      }
    };
  }

  private static Expansion ofStream(Decompression codec) {
    return (compressed, page) -> {
      try (DataInputStream in =
          new DataInputStream(codec.of(new ByteArrayInputStream(compressed)))) {
        in.readFully(page);
        // This read also has gzip compare its checksum.
        if (in.read() >= 0) {
          throw new IOException("a page is longer than its header says");
        }
      }
    };
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("PageQueue compresses pages");
  }

  @Override
  public void release() {}

  private static final class PageDecompressor implements BytesInputDecompressor {
    private final Expansion codec;

    PageDecompressor(Expansion codec) {
      this.codec = codec;
    }

    @Override
    public BytesInput decompress(BytesInput stored, int length) throws IOException {
      if (codec == null) {
        return stored;
      }
      byte[] page = new byte[length];
      if (length > 0) {
        byte[] compressed = new byte[(int) stored.size()];
        new DataInputStream(stored.toInputStream()).readFully(compressed);
        codec.expand(compressed, page);
      }
      return BytesInput.from(page);
    }

    @Override
    public void decompress(ByteBuffer stored, int storedLength, ByteBuffer page, int length) {
      throw new UnsupportedOperationException("pages are read on the heap");
    }

    @Override
    public void release() {}
  }
}
