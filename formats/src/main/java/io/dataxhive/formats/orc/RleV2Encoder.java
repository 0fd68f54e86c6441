package io.dataxhive.formats.orc;

import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.orc.impl.PositionRecorder;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.SerializationUtils;

/**
 * ORC's second run-length encoding. One pass tells the usual blocks, which are rising or of even
 * width; those with many repeats are split at them, and those with outliers go to ORC's own writer.
 */
final class RleV2Encoder {
  private static final int LONGEST_RUN = 512;
  private static final int LEAST_REPEATS = 3;
  private static final int MOST_SHORT_REPEATS = 10;
  private static final int DIRECT = 1;
  private static final int DELTA = 3;

  /** A block has outliers if fewer than a tenth of its values use one of the top bits. */
  private static final int TOP_BITS = 4;

  private static final SerializationUtils WIDTHS = new SerializationUtils();

  private final BlockStream out;
  private final boolean signed;
  private final ByteSink run = new ByteSink(0);
  private final long[] values = new long[LONGEST_RUN];
  private int size;
  private RunLengthIntegerWriterV2 thorough;

  RleV2Encoder(BlockStream out, boolean signed) {
    this.out = out;
    this.signed = signed;
  }

  void add(long value) throws IOException {
    values[size++] = value;
    if (size == LONGEST_RUN) {
      endRun();
    }
  }

  void addRepeats(long value, int count) throws IOException {
    for (int left = count; left > 0; ) {
      int taken = Math.min(left, LONGEST_RUN - size);
      Arrays.fill(values, size, size + taken, value);
      size += taken;
      left -= taken;
      if (size == LONGEST_RUN) {
        endRun();
      }
    }
  }

  /** Only after {@link #endRun}. */
  void recordPosition(List<LongSupplier> positions) {
    out.recordPosition(positions);
    positions.add(() -> 0);
  }

  void endRun() throws IOException {
    if (size > 0) {
      run.truncate(0);
      encode(0, size, true);
      out.write(run.array(), 0, run.size());
      size = 0;
    }
  }

  private long stored(long value) {
    return signed ? ByteSink.zigzag(value) : value;
  }

  private void encode(int from, int to, boolean mayHaveRepeats) throws IOException {
    int count = to - from;
    long firstDelta = count > 1 ? values[from + 1] - values[from] : 0;
    long allBits = stored(values[from]);
    long deltaBits = 0;
    long unevenDeltas = 0;
    int changes = 0;
    for (int i = from + 1; i < to; i++) {
      long delta = values[i] - values[i - 1];
      allBits |= stored(values[i]);
      deltaBits |= delta;
      unevenDeltas |= delta ^ firstDelta;
      changes += (int) ((delta | -delta) >>> Long.SIZE - 1);
    }
    // Deltas between wider values may have overflowed.
    boolean deltasHold = count > 2 && width(allBits) < Long.SIZE - 1;
    boolean rises = deltasHold && deltaBits >= 0;
    int width = WIDTHS.getClosestAlignedFixedBits(width(rises ? deltaBits : allBits));
    if (deltasHold && unevenDeltas == 0) {
      putDeltaHeader(0, from, to);
    } else if (mayHaveRepeats && changes * (width(allBits) + 3 * Byte.SIZE) < count * width) {
      encodeAroundRepeats(from, to);
    } else if (!rises && hasOutliers(from, to, width(allBits))) {
      encodeThoroughly(from, to);
    } else if (rises && firstDelta == 0) {
      // The first delta gives a run its direction, and not all readers take 0 for rising.
      int last = endOfRepeats(from, to) - 1;
      encode(from, last, false);
      encode(last, to, false);
    } else if (rises) {
      // The code of width 1 is taken by even deltas.
      putDeltaHeader(WIDTHS.encodeBitWidth(Math.max(2, width)), from, to);
      for (int i = to - 1; i >= from + 2; i--) {
        values[i] -= values[i - 1];
      }
      pack(from + 2, to, Math.max(2, width));
    } else {
      putHeader(DIRECT, WIDTHS.encodeBitWidth(width), count);
      for (int i = from; i < to; i++) {
        values[i] = stored(values[i]);
      }
      pack(from, to, width);
    }
  }

  private void encodeAroundRepeats(int from, int to) throws IOException {
    int pending = from;
    for (int start = from, end; start < to; start = end) {
      end = endOfRepeats(start, to);
      if (end - start >= LEAST_REPEATS) {
        if (pending < start) {
          encode(pending, start, false);
        }
        putRepeats(start, end);
        pending = end;
      }
    }
    if (pending < to) {
      encode(pending, to, false);
    }
  }

  private int endOfRepeats(int from, int to) {
    int end = from + 1;
    while (end < to && values[end] == values[from]) {
      end++;
    }
    return end;
  }

  private void putRepeats(int from, int to) {
    if (to - from > MOST_SHORT_REPEATS) {
      putDeltaHeader(0, from, to);
      return;
    }
    int bytes = (width(stored(values[from]) | 1) + Byte.SIZE - 1) / Byte.SIZE;
    run.put(bytes - 1 << 3 | to - from - LEAST_REPEATS);
    run.putBigEndian(stored(values[from]), bytes);
  }

  private static int width(long bits) {
    return Long.SIZE - Long.numberOfLeadingZeros(bits);
  }

  private boolean hasOutliers(int from, int to, int width) {
    if (width <= Byte.SIZE) {
      return false;
    }
    int wide = 0;
    for (int i = from; i < to; i++) {
      wide += (int) (-(stored(values[i]) >>> width - TOP_BITS) >>> Long.SIZE - 1);
    }
    return wide * 10 < to - from;
  }

  private void putHeader(int kind, int widthCode, int count) {
    run.putBigEndian(kind << 14 | widthCode << 9 | count - 1, Short.BYTES);
  }

  private void putDeltaHeader(int widthCode, int from, int to) {
    putHeader(DELTA, widthCode, to - from);
    run.putVarint(stored(values[from]));
    run.putSigned(values[from + 1] - values[from]);
  }

  /** The width divides a byte, or is some whole bytes. */
  private void pack(int from, int to, int width) {
    int next = run.extend(((to - from) * width + Byte.SIZE - 1) / Byte.SIZE);
    byte[] bytes = run.array();
    if (width >= Byte.SIZE) {
      int valueBytes = width / Byte.SIZE;
      for (int shift = width - Byte.SIZE; shift >= 0; shift -= Byte.SIZE, next++) {
        for (int i = from; i < to; i++) {
          bytes[next + (i - from) * valueBytes] = (byte) (values[i] >>> shift);
        }
      }
      return;
    }
    for (int i = from; i < to; ) {
      long packed = 0;
      for (int shift = Byte.SIZE - width; shift >= 0 && i < to; shift -= width) {
        packed |= values[i++] << shift;
      }
      bytes[next++] = (byte) packed;
    }
  }

  private void encodeThoroughly(int from, int to) throws IOException {
    if (thorough == null) {
      thorough = new RunLengthIntegerWriterV2(new IntoRun(), signed, true);
    }
    for (int i = from; i < to; i++) {
      thorough.write(values[i]);
    }
    thorough.flush();
  }

  /** Lets ORC's writer end a run without ending the stream's compression block. */
  private final class IntoRun extends PositionedOutputStream {
    @Override
    public void write(int next) {
      run.put(next);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      run.put(bytes, start, length);
    }

    @Override
    public void getPosition(PositionRecorder recorder) {
      throw new UnsupportedOperationException("No row group starts within a run");
    }

    @Override
    public long getBufferSize() {
      return run.size();
    }

    @Override
    public void changeIv(Consumer<byte[]> change) {
      throw new UnsupportedOperationException("The stream is not encrypted");
    }
  }
}
