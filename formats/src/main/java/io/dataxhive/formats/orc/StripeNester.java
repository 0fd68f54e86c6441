package io.dataxhive.formats.orc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.StreamName;

/**
 * Writes an ORC file whose last column is a struct of another file's columns, without decoding
 * those. ORC's writer sees that struct as empty; each stripe that it ends gets the streams of one
 * of the other file's. Positions in a row index count from their stream's start, so they stay true.
 */
final class StripeNester extends CompatibleOrc.Output {
  private final TypeDescription schema;

  /** The struct's column id, which is also how far the ids of the nested columns shift. */
  private final int shift;

  private final List<ColumnStatisticsImpl> fileStatistics = new ArrayList<>();
  private final Set<StreamName> knownStreams = new HashSet<>();
  private OrcProto.StripeFooter nested;

  /** The schema in {@code options} is the whole file's. */
  StripeNester(FSDataOutputStream out, OrcFile.WriterOptions options) throws IOException {
    super(out, options);
    schema = options.getSchema();
    shift = schema.getChildren().get(schema.getChildren().size() - 1).getId();
    for (int id = shift + 1; id <= schema.getMaximumId(); id++) {
      fileStatistics.add(ColumnStatisticsImpl.create(schema.findSubtype(id), true));
    }
  }

  /** Takes the columns of the next stripe, for which ORC's writer must get as many rows. */
  void nest(
      FSDataInputStream in,
      StripeInformation stripe,
      OrcProto.StripeFooter footer,
      StripeStatistics statistics)
      throws IOException {
    nested = footer;
    Set<StreamName> absent = new HashSet<>(knownStreams);
    long offset = stripe.getOffset();
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      // ORC's writer describes the struct itself, which was the root.
      if (stream.getColumn() > 0) {
        StreamName name = new StreamName(stream.getColumn() + shift, stream.getKind());
        byte[] bytes = new byte[Math.toIntExact(stream.getLength())];
        in.readFully(offset, bytes);
        receiver(name).output(ByteBuffer.wrap(bytes));
        knownStreams.add(name);
        absent.remove(name);
      }
      offset += stream.getLength();
    }
    // PhysicalFsWriter would list an earlier stripe's stream, such as PRESENT, as empty.
    absent.forEach(name -> receiver(name).suppress());
    for (int id = shift + 1; id <= schema.getMaximumId(); id++) {
      OrcProto.ColumnStatistics column = statistics.getColumn(id - shift);
      writeStatistics(
          new StreamName(id, OrcProto.Stream.Kind.STRIPE_STATISTICS), column.toBuilder());
      fileStatistics
          .get(id - shift - 1)
          .merge(ColumnStatisticsImpl.deserialize(schema.findSubtype(id), column));
    }
  }

  private OutputReceiver receiver(StreamName name) {
    return createDataStream(name);
  }

  @Override
  public void finalizeStripe(
      OrcProto.StripeFooter.Builder footer, OrcProto.StripeInformation.Builder entry)
      throws IOException {
    footer.addAllColumns(nested.getColumnsList().subList(1, nested.getColumnsCount()));
    if (nested.hasWriterTimezone()) {
      footer.setWriterTimezone(nested.getWriterTimezone());
    }
    super.finalizeStripe(footer, entry);
  }

  @Override
  public void writeFileFooter(OrcProto.Footer.Builder footer) throws IOException {
    for (int i = 0; i < fileStatistics.size(); i++) {
      writeStatistics(
          new StreamName(shift + 1 + i, OrcProto.Stream.Kind.FILE_STATISTICS),
          fileStatistics.get(i).serialize());
    }
    super.writeFileFooter(footer.clearTypes().addAllTypes(OrcUtils.getOrcTypes(schema)));
  }
}
