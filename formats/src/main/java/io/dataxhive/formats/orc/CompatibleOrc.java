package io.dataxhive.formats.orc;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.time.ZoneOffset;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Keeps the files of today's ORC library right for the readers inside Hive 2 and 3. */
final class CompatibleOrc {
  private CompatibleOrc() {}

  static final class Options extends OrcFile.WriterOptions {
    /** Whether old days reach the writer renumbered, so that only the footer must say so. */
    private final boolean julian;

    Options(Properties properties, Configuration conf, boolean forHive2, boolean julian) {
      super(properties, conf);
      this.julian = julian;
      if (forHive2) {
        // Hive 2.1 fails on any later writer version.
        writerVersion(OrcFile.WriterVersion.HIVE_13083);
        // Output makes the older kind of bloom filter from this one.
        bloomFilterVersion(OrcFile.BloomFilterVersion.UTF8);
      }
    }
  }

  /** Adds the statistics that older readers need, and leaves out the streams that break them. */
  static class Output extends PhysicalFsWriter {
    /** No zone is further from UTC. */
    private static final long WIDEST_OFFSET_MILLIS = ZoneOffset.MAX.getTotalSeconds() * 1000L;

    private final TypeDescription schema;
    private final boolean forHive2;
    private final boolean julian;

    Output(FSDataOutputStream out, OrcFile.WriterOptions options) throws IOException {
      super(out, options, new WriterEncryptionVariant[0]);
      schema = options.getSchema();
      forHive2 = options.getWriterVersion() == OrcFile.WriterVersion.HIVE_13083;
      julian = options instanceof Options && ((Options) options).julian;
    }

    @Override
    public void writeFileFooter(OrcProto.Footer.Builder footer) throws IOException {
      if (julian) {
        footer.setCalendar(OrcProto.CalendarKind.JULIAN_GREGORIAN);
      }
      super.writeFileFooter(footer);
    }

    @Override
    public void writeIndex(StreamName name, OrcProto.RowIndex.Builder index) throws IOException {
      for (int i = 0; i < index.getEntryCount(); i++) {
        OrcProto.ColumnStatistics group = index.getEntry(i).getStatistics();
        if (group.hasStringStatistics()
            || group.hasTimestampStatistics()
            || group.hasDoubleStatistics()) {
          fillInBounds(index.getEntryBuilder(i).getStatisticsBuilder());
        }
      }
      super.writeIndex(name, index);
    }

    @Override
    public void writeStatistics(StreamName name, OrcProto.ColumnStatistics.Builder statistics) {
      fillInBounds(statistics);
      super.writeStatistics(name, statistics);
    }

    /** An older reader takes a missing minimum to mean "all null", and skips the rows. */
    private void fillInBounds(OrcProto.ColumnStatistics.Builder statistics) {
      // Past 1,024 bytes ORC records only bounds, which came with ORC 1.6.
      OrcProto.StringStatistics strings = statistics.getStringStatistics();
      if (strings.hasLowerBound()) {
        statistics.getStringStatisticsBuilder().setMinimumBytes(strings.getLowerBoundBytes());
      }
      if (strings.hasUpperBound()) {
        statistics.getStringStatisticsBuilder().setMaximumBytes(strings.getUpperBoundBytes());
      }
      // Before ORC-135 a reader knows only these two, and means instants in its own zone by them.
      OrcProto.TimestampStatistics times = statistics.getTimestampStatistics();
      if (forHive2 && times.hasMinimumUtc()) {
        statistics
            .getTimestampStatisticsBuilder()
            .setMinimum(times.getMinimumUtc() - WIDEST_OFFSET_MILLIS)
            .setMaximum(times.getMaximumUtc() + WIDEST_OFFSET_MILLIS);
      }
      // A first value of NaN stays the minimum and the maximum. Only newer readers look at the sum.
      OrcProto.DoubleStatistics doubles = statistics.getDoubleStatistics();
      if (Double.isNaN(doubles.getSum())) {
        statistics
            .getDoubleStatisticsBuilder()
            .setMinimum(Double.NEGATIVE_INFINITY)
            .setMaximum(Double.POSITIVE_INFINITY);
      }
    }

    /**
     * Hive 2.1's RecordReaderImpl takes a BLOOM_FILTER_UTF8 stream for the column's nulls, so the
     * same bits go into the older stream. It would look up a timestamp by its own zone's instant,
     * and newer readers use no timestamp's filter in a file of this writer version.
     */
    @Override
    public void writeBloomFilter(StreamName name, OrcProto.BloomFilterIndex.Builder filters)
        throws IOException {
      if (!forHive2) {
        super.writeBloomFilter(name, filters);
      } else if (schema.findSubtype(name.getColumn()).getCategory()
          != TypeDescription.Category.TIMESTAMP) {
        OrcProto.BloomFilterIndex.Builder older = OrcProto.BloomFilterIndex.newBuilder();
        filters.getBloomFilterList().forEach(filter -> older.addBloomFilter(withLongs(filter)));
        super.writeBloomFilter(
            new StreamName(name.getColumn(), OrcProto.Stream.Kind.BLOOM_FILTER), older);
      }
    }

    private static OrcProto.BloomFilter.Builder withLongs(OrcProto.BloomFilter filter) {
      OrcProto.BloomFilter.Builder older = filter.toBuilder().clearUtf8Bitset();
      LongBuffer bits =
          filter
              .getUtf8Bitset()
              .asReadOnlyByteBuffer()
              .order(ByteOrder.LITTLE_ENDIAN)
              .asLongBuffer();
      while (bits.hasRemaining()) {
        older.addBitset(bits.get());
      }
      return older;
    }
  }
}
