package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.Encoder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;

/** Makes one ACID file of plain ORC files, which were written before their write id was known. */
final class AcidOrcWrapper {
  /** Without a table's properties, which could end a stripe early. */
  private static final OrcFormat DEFAULTS = new OrcFormat(Collections.emptyMap());

  private final AcidOrcFormat format;
  private final FileSystem fs;
  private final List<Path> files;
  private final int number;

  AcidOrcWrapper(AcidOrcFormat format, FileSystem fs, List<Path> files, int number) {
    this.format = format;
    this.fs = fs;
    this.files = files;
    this.number = number;
  }

  void writeTo(FSDataOutputStream out) throws IOException {
    Set<List<Object>> encodings = new HashSet<>();
    TypeDescription widest = TypeDescription.createStruct();
    OrcFile.WriterOptions options = DEFAULTS.options(widest, Long.MAX_VALUE, false);
    int largestBuffer = 0;
    for (Path file : files) {
      try (Reader reader = OrcJoiner.open(fs, file)) {
        encodings.add(
            Arrays.asList(
                reader.getSchema(),
                reader.getCompressionKind(),
                reader.getRowIndexStride(),
                reader.getFileVersion()));
        options
            .compress(reader.getCompressionKind())
            .rowIndexStride(reader.getRowIndexStride())
            .version(reader.getFileVersion());
        largestBuffer = Math.max(largestBuffer, reader.getCompressionSize());
        if (reader.getSchema().getMaximumId() > widest.getMaximumId()) {
          widest = reader.getSchema();
        }
      }
    }
    options.setSchema(AcidOrcFormat.events(widest)).bufferSize(largestBuffer).enforceBufferSize();
    if (encodings.size() == 1) {
      nestStripes(out, options);
    } else {
      encodeAgain(out, options, widest);
    }
  }

  private void nestStripes(FSDataOutputStream out, OrcFile.WriterOptions options)
      throws IOException {
    StripeNester nester = new StripeNester(out, options);
    options
        .setSchema(AcidOrcFormat.events(TypeDescription.createStruct()))
        .stripeSize(Integer.MAX_VALUE)
        .physicalWriter(nester);
    Encoder ids = format.encoder(OrcEncoder.ofRows(out, options, 0), number);
    VectorizedRowBatch rows = new VectorizedRowBatch(0);
    for (Path file : files) {
      try (Reader reader = OrcJoiner.open(fs, file);
          // An empty range, so that it reads no stripe itself.
          RecordReaderImpl footers = (RecordReaderImpl) reader.rows(reader.options().range(0, 0));
          FSDataInputStream in = fs.open(file)) {
        Iterator<StripeStatistics> statistics = reader.getStripeStatistics().iterator();
        for (StripeInformation stripe : reader.getStripes()) {
          nester.nest(in, stripe, footers.readStripeFooter(stripe), statistics.next());
          for (long left = stripe.getNumberOfRows(); left > 0; left -= rows.size) {
            rows.size = (int) Math.min(left, VectorizedRowBatch.DEFAULT_SIZE);
            ids.write(rows);
          }
          ids.release();
        }
      }
    }
    ids.finish();
  }

  /** For a bucket, which is one file, with rows from before and after an ALTER TABLE. */
  private void encodeAgain(
      FSDataOutputStream out, OrcFile.WriterOptions options, TypeDescription schema)
      throws IOException {
    Encoder events = format.encoder(new OrcEncoder(out, options), number);
    for (Path file : files) {
      VectorizedRowBatch rows = schema.createRowBatch();
      try (Reader reader = OrcJoiner.open(fs, file);
          RecordReader records = reader.rows(reader.options().schema(schema))) {
        while (records.nextBatch(rows)) {
          events.write(rows);
        }
      }
    }
    events.finish();
  }
}
