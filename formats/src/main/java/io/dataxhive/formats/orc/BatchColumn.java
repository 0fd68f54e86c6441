package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.writer.TreeWriter;
import org.apache.orc.impl.writer.WriterContext;

/** What all columns share: the bits that mark nulls, the row index and the statistics. */
abstract class BatchColumn implements TreeWriter {
  final ColumnStatisticsImpl groupStatistics;

  /** The stripe's row groups; the last may still be filling. */
  final List<RowGroup> groups = new ArrayList<>();

  private final TypeDescription type;
  private final WriterContext context;
  private final ColumnStatisticsImpl stripeStatistics;
  private final ColumnStatisticsImpl fileStatistics;
  private final Streams file;
  private final List<BlockStream> streams = new ArrayList<>();
  private final PresentStream presentStream;
  private final IntList present = new IntList();
  private boolean inGroup;

  /** An entry of the row index. */
  static final class RowGroup {
    final OrcProto.RowIndexEntry.Builder entry = OrcProto.RowIndexEntry.newBuilder();
    final List<LongSupplier> valuePositions = new ArrayList<>();
    final int firstRow;

    RowGroup(int firstRow) {
      this.firstRow = firstRow;
    }
  }

  BatchColumn(TypeDescription type, Streams file) throws IOException {
    this.type = type;
    this.file = file;
    context = file.context;
    groupStatistics = newStatistics();
    stripeStatistics = newStatistics();
    fileStatistics = newStatistics();
    presentStream = new PresentStream(context.createStream(name(Kind.PRESENT)));
  }

  private ColumnStatisticsImpl newStatistics() {
    return ColumnStatisticsImpl.create(type, context.getProlepticGregorian());
  }

  final BlockStream stream(Kind kind) throws IOException {
    BlockStream stream = file.open(name(kind));
    streams.add(stream);
    return stream;
  }

  private StreamName name(Kind kind) {
    return new StreamName(type.getId(), kind);
  }

  /** Takes the values at these positions, none of them null. */
  abstract void write(ColumnVector vector, int[] positions, int count) throws IOException;

  /** Records where the next value will go. */
  abstract void recordPosition(List<LongSupplier> positions);

  /** Brings {@link #groupStatistics} up to date. */
  void endGroup() throws IOException {}

  /** How the stripe's values are encoded. */
  OrcProto.ColumnEncoding.Builder encoding() {
    return OrcProto.ColumnEncoding.newBuilder().setKind(OrcProto.ColumnEncoding.Kind.DIRECT_V2);
  }

  @Override
  public final void writeBatch(ColumnVector vector, int offset, int length) throws IOException {
    currentGroup();
    present.reserve(length);
    int[] positions = present.values;
    int stride = vector.isRepeating ? 0 : 1;
    int count = 0;
    if (vector.noNulls) {
      for (; count < length; count++) {
        positions[count] = (offset + count) * stride;
      }
    } else {
      for (int i = 0; i < length; i++) {
        positions[count] = (offset + i) * stride;
        count += vector.isNull[(offset + i) * stride] ? 0 : 1;
      }
    }
    presentStream.add(length, positions, count, offset);

    if (count < length) {
      groupStatistics.setNull();
    }
    groupStatistics.increment(count);

    write(vector, positions, count);
  }

  private RowGroup currentGroup() {
    if (!inGroup) {
      RowGroup group = new RowGroup(presentStream.rows());
      recordPosition(group.valuePositions);
      groups.add(group);
      inGroup = true;
    }
    return groups.get(groups.size() - 1);
  }

  /** A field of a struct that is null throughout a row group has had no rows in it. */
  @Override
  public final void createRowIndexEntry() throws IOException {
    RowGroup group = currentGroup();
    endGroup();
    group.entry.setStatistics(groupStatistics.serialize());
    stripeStatistics.merge(groupStatistics);
    groupStatistics.reset();
    inGroup = false;
  }

  @Override
  public void flushStreams() throws IOException {
    presentStream.write(groups);
    for (BlockStream stream : streams) {
      stream.flush();
    }
  }

  @Override
  public void writeStripe(int requiredIndexEntries) throws IOException {
    file.queue.drain();
    OrcProto.RowIndex.Builder index = OrcProto.RowIndex.newBuilder();
    for (RowGroup group : groups) {
      group.valuePositions.forEach(position -> group.entry.addPositions(position.getAsLong()));
      index.addEntry(group.entry);
    }
    streams.forEach(BlockStream::endStripe);
    groups.clear();

    context.writeIndex(name(Kind.ROW_INDEX), index);
    context.setEncoding(type.getId(), null, encoding().build());
    stripeStatistics.updateByteCount(context.getPhysicalWriter().getFileBytes(type.getId(), null));
    context.writeStatistics(name(Kind.STRIPE_STATISTICS), stripeStatistics.serialize());
    fileStatistics.merge(stripeStatistics);
    stripeStatistics.reset();
  }

  @Override
  public final void writeFileStatistics() throws IOException {
    context.writeStatistics(name(Kind.FILE_STATISTICS), fileStatistics.serialize());
  }

  @Override
  public final void getCurrentStatistics(ColumnStatistics[] all) {
    all[type.getId()] = fileStatistics;
  }

  @Override
  public long estimateMemory() {
    long bytes = presentStream.memory();
    for (BlockStream stream : streams) {
      bytes += stream.memory();
    }
    return bytes;
  }

  /** No file holds this figure. */
  @Override
  public final long getRawDataSize() {
    return 0;
  }

  /** Only encryption needs this. */
  @Override
  public final void prepareStripe(int stripe) {}

  @Override
  public final void writeRootBatch(VectorizedRowBatch batch, int offset, int length) {
    throw new UnsupportedOperationException("The root is a struct");
  }

  @Override
  public final void addStripeStatistics(StripeStatistics[] statistics) {
    throw new UnsupportedOperationException("Whole stripes go to ORC's own columns");
  }
}
