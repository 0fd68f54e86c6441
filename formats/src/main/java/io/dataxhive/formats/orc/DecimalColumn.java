package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.WideDecimal;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Decimals: the digits of each as a zigzag varint, and its scale. */
final class DecimalColumn extends BatchColumn {
  private final BlockStream digits;
  private final RleV2Encoder scales;
  private final int scale;
  private final ByteSink batch = new ByteSink(0);
  private final WideDecimal wide = new WideDecimal();

  DecimalColumn(TypeDescription type, Streams file) throws IOException {
    super(type, file);
    digits = stream(Kind.DATA);
    scales = new RleV2Encoder(stream(Kind.SECONDARY), true);
    scale = type.getScale();
  }

  @Override
  void write(ColumnVector vector, int[] positions, int count) throws IOException {
    batch.truncate(0);
    if (vector instanceof Decimal64ColumnVector) {
      long[] values = ((Decimal64ColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        long value = values[positions[i]];
        batch.putSigned(value);
        groupStatistics.updateDecimal64(value, scale);
      }
      scales.addRepeats(scale, count);
    } else {
      for (int i = 0; i < count; i++) {
        put(((DecimalColumnVector) vector).vector[positions[i]]);
      }
    }
    digits.write(batch.array(), 0, batch.size());
  }

  private void put(HiveDecimalWritable value) throws IOException {
    wide.set(value, value.scale());
    long sign = wide.high() >> Long.SIZE - 1;
    long high = (wide.high() << 1 | wide.low() >>> Long.SIZE - 1) ^ sign;
    long low = wide.low() << 1 ^ sign;
    for (; high != 0; high >>>= 7) {
      batch.put((int) low | 0x80);
      low = low >>> 7 | high << Long.SIZE - 7;
    }
    batch.putVarint(low);
    scales.add(value.scale());
    groupStatistics.updateDecimal(value);
  }

  @Override
  void recordPosition(List<LongSupplier> positions) {
    digits.recordPosition(positions);
    scales.recordPosition(positions);
  }

  @Override
  void endGroup() throws IOException {
    scales.endRun();
  }
}
