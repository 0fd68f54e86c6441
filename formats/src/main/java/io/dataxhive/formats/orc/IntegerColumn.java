package io.dataxhive.formats.orc;

import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Whole numbers and days. */
final class IntegerColumn extends BatchColumn {
  private final RleV2Encoder data;
  private final boolean holdsDays;

  IntegerColumn(TypeDescription type, Streams file) throws IOException {
    super(type, file);
    data = new RleV2Encoder(stream(Kind.DATA), true);
    holdsDays = type.getCategory() == TypeDescription.Category.DATE;
  }

  @Override
  void write(ColumnVector vector, int[] positions, int count) throws IOException {
    long[] values = ((LongColumnVector) vector).vector;
    if (vector.isRepeating && !holdsDays && count > 0 && values[0] == (int) values[0]) {
      // As in four of an ACID file's own columns. ORC would miss an overflow of a wider product.
      data.addRepeats(values[0], count);
      groupStatistics.updateInteger(values[0], count);
      return;
    }
    for (int i = 0; i < count; i++) {
      long value = values[positions[i]];
      data.add(value);
      if (holdsDays) {
        groupStatistics.updateDate((int) value);
      } else {
        groupStatistics.updateInteger(value, 1);
      }
    }
  }

  @Override
  void recordPosition(List<LongSupplier> positions) {
    data.recordPosition(positions);
  }

  @Override
  void endGroup() throws IOException {
    data.endRun();
  }
}
