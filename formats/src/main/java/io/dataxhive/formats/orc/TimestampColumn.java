package io.dataxhive.formats.orc;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Timestamps of no zone: the seconds from 2015, and the nanoseconds. */
final class TimestampColumn extends BatchColumn {
  private static final long BASE_SECOND = Instant.parse("2015-01-01T00:00:00Z").getEpochSecond();
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final int CODE_BITS = 3;

  private final RleV2Encoder seconds;
  private final RleV2Encoder fractions;

  TimestampColumn(TypeDescription type, Streams file) throws IOException {
    super(type, file);
    seconds = new RleV2Encoder(stream(Kind.DATA), true);
    fractions = new RleV2Encoder(stream(Kind.SECONDARY), false);
  }

  @Override
  void write(ColumnVector vector, int[] positions, int count) throws IOException {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    for (int i = 0; i < count; i++) {
      long millis = times.time[positions[i]];
      int nanos = times.nanos[positions[i]];
      // Before 1970 this rounds up, which ORC's readers expect and undo.
      seconds.add(millis / 1000 - BASE_SECOND);
      fractions.add(withoutZeros(nanos));
      groupStatistics.updateTimestamp(millis, nanos % NANOS_PER_MILLI);
    }
  }

  /** Two or more zeros at the end give way to their number, less one, in the lowest bits. */
  private static long withoutZeros(int nanos) {
    if (nanos == 0 || nanos % 100 != 0) {
      return (long) nanos << CODE_BITS;
    }
    boolean wholeMillis = nanos % NANOS_PER_MILLI == 0;
    int zeros = wholeMillis ? 6 : 2;
    int digits = wholeMillis ? nanos / NANOS_PER_MILLI : nanos / 100;
    for (; digits % 10 == 0; digits /= 10) {
      zeros++;
    }
    return (long) digits << CODE_BITS | zeros - 1;
  }

  @Override
  void recordPosition(List<LongSupplier> positions) {
    seconds.recordPosition(positions);
    fractions.recordPosition(positions);
  }

  @Override
  void endGroup() throws IOException {
    seconds.endRun();
    fractions.endRun();
  }
}
