package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.BlockQueue;
import io.dataxhive.formats.codec.Codec;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Compresses a file's pages before they reach Parquet's store. The store insists on compressing
 * each itself, so this is also its compressor, and answers with the result that is ready.
 */
final class PageQueue implements CompressionCodecFactory.BytesInputCompressor {
  final BlockQueue blocks;
  private final Codec codec;
  private ByteBuffer ready;

  /** Gives one page to the store. */
  interface Delivery {
    void of(BytesInput page) throws IOException;
  }

  PageQueue(Codec codec, BlockQueue blocks) {
    this.codec = codec;
    this.blocks = blocks;
  }

  /** Takes the buffer from the caller. */
  void add(ByteSink page, Delivery delivery) throws IOException {
    blocks.add(
        page,
        codec::compress,
        (plain, compressed) -> {
          ready = compressed;
          delivery.of(BytesInput.from(plain.array(), 0, plain.size()));
          ready = null;
        });
  }

  @Override
  public BytesInput compress(BytesInput page) {
    return BytesInput.from(ready);
  }

  @Override
  public CompressionCodecName getCodecName() {
    return codec == Codec.NONE
        ? CompressionCodecName.UNCOMPRESSED
        : CompressionCodecName.valueOf(codec.name());
  }

  @Override
  public void release() {}
}
