package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.BlockQueue;
import java.io.IOException;
import org.apache.orc.OrcFile;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.impl.SerializationUtils;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.writer.WriterContext;

/** Opens the streams of one file, which share a queue. */
final class Streams {
  final WriterContext context;
  final BlockQueue queue;
  private final OrcFile.CompressionStrategy strategy;

  Streams(WriterContext context, OrcFile.CompressionStrategy strategy, BlockQueue queue) {
    this.context = context;
    this.strategy = strategy;
    this.queue = queue;
  }

  BlockStream open(StreamName name) throws IOException {
    PhysicalWriter file = context.getPhysicalWriter();
    return new BlockStream(
        file.createDataStream(name),
        SerializationUtils.getCustomizedCodec(file.getStreamOptions(), strategy, name.getKind()),
        queue);
  }
}
