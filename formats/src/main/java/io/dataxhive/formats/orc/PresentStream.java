package io.dataxhive.formats.orc;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.orc.impl.OutStream;
import org.apache.orc.impl.RunLengthByteWriter;

/** Which rows of a column's stripe hold a value. A stripe without nulls costs nothing. */
final class PresentStream {
  private final OutStream out;
  private BitSet nulls = new BitSet();
  private int rows;

  PresentStream(OutStream out) {
    this.out = out;
  }

  /** Adds {@code length} rows, of which {@code count} have values: {@code offset} is the first. */
  void add(int length, int[] positions, int count, int offset) {
    if (count < length) {
      nulls.set(rows, rows + length);
      for (int i = 0; i < count; i++) {
        nulls.clear(rows + positions[i] - offset);
      }
    }
    rows += length;
  }

  int rows() {
    return rows;
  }

  /** Writes the stripe's bits, and gives each row group its position among them. */
  void write(List<BatchColumn.RowGroup> groups) throws IOException {
    if (nulls.isEmpty()) {
      out.suppress();
    } else {
      byte[] bits = Arrays.copyOf(nulls.toByteArray(), (rows - 1) / Byte.SIZE + 1);
      RunLengthByteWriter byteRle = new RunLengthByteWriter(out);
      int written = 0;
      for (BatchColumn.RowGroup group : groups) {
        written = write(bits, written, group.firstRow / Byte.SIZE, byteRle);
        byteRle.getPosition(group.entry::addPositions);
        group.entry.addPositions(group.firstRow % Byte.SIZE);
      }
      write(bits, written, bits.length, byteRle);
      byteRle.flush();
    }
    nulls = new BitSet();
    rows = 0;
  }

  /** ORC sets the bit of a value, and starts at a byte's highest. */
  private static int write(byte[] nullBits, int from, int to, RunLengthByteWriter byteRle)
      throws IOException {
    for (int i = from; i < to; i++) {
      byteRle.write((byte) (Integer.reverse(~nullBits[i]) >> Integer.SIZE - Byte.SIZE));
    }
    return to;
  }

  long memory() {
    return nulls.length() / Byte.SIZE;
  }
}
