package io.dataxhive.formats.orc;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;

/** Copies the stripes of several ORC files into one, without decoding them. */
final class OrcJoiner {
  private OrcJoiner() {}

  /** OrcFile.mergeFiles would open its own file systems, as the JVM's user and not the job's. */
  static void join(OrcFormat format, FileSystem fs, List<Path> files, FSDataOutputStream out)
      throws IOException {
    OrcEncoder joined = null;
    int largestBuffer = 0;
    for (Path file : files) {
      try (Reader reader = open(fs, file)) {
        largestBuffer = Math.max(largestBuffer, reader.getCompressionSize());
      }
    }
    for (Path file : files) {
      try (Reader reader = open(fs, file);
          FSDataInputStream in = fs.open(file)) {
        if (joined == null) {
          joined =
              new OrcEncoder(
                  out,
                  format
                      .options(reader.getSchema(), Long.MAX_VALUE, true)
                      .bufferSize(largestBuffer)
                      .enforceBufferSize());
        }
        Iterator<StripeStatistics> statistics = reader.getStripeStatistics().iterator();
        for (StripeInformation stripe : reader.getStripes()) {
          byte[] bytes = new byte[Math.toIntExact(stripe.getLength())];
          in.readFully(stripe.getOffset(), bytes);
          joined
              .writer()
              .appendStripe(
                  bytes, 0, bytes.length, stripe, new StripeStatistics[] {statistics.next()});
        }
      }
    }
    joined.finish();
  }

  static Reader open(FileSystem fs, Path file) throws IOException {
    return OrcFile.createReader(
        file,
        OrcFile.readerOptions(fs.getConf())
            .filesystem(fs)
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }
}
