package io.dataxhive.formats.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A null that was passed over never shows the value of a bad row, or of an earlier batch. */
class WideRowsTest {
  private static final int COLUMNS = 100;

  private final RowLayout layout =
      RowLayout.byPosition(
          IntStream.range(0, COLUMNS)
              .mapToObj(i -> new Column("c" + i, "bigint", i == COLUMNS - 1, null))
              .toList());
  private final RowConverter converter =
      new RowConverter(layout, layout.columns(), ValueRules.standard(), ValueLimits.NONE);

  /** The first columns are always null, and the last, which is NOT NULL, never. */
  private static Object[] values(Random random) {
    return IntStream.range(0, COLUMNS)
        .mapToObj(column -> random.nextInt(10, 90) < column ? (Object) random.nextLong() : null)
        .toArray();
  }

  private static List<Object> read(VectorizedRowBatch batch, int row) {
    return Arrays.stream(batch.cols)
        .map(LongColumnVector.class::cast)
        .map(vector -> vector.noNulls || !vector.isNull[row] ? (Object) vector.vector[row] : null)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 300})
  void batchesHoldJustTheGoodRows(int batchRows) {
    Random random = new Random(batchRows);
    VectorizedRowBatch batch = Batches.create(converter.schema(), batchRows);
    for (int round = 0; round < 20; round++) {
      List<List<Object>> good = new ArrayList<>();
      for (int size = 1 + random.nextInt(batchRows); batch.size < size; ) {
        Object[] values = values(random);
        if (random.nextInt(4) == 0) {
          int column = random.nextBoolean() ? random.nextInt(COLUMNS) : COLUMNS - 1;
          values[column] = column < COLUMNS - 1 ? "no number" : null;
          assertThatThrownBy(() -> converter.append(TestRow.of(values), batch))
              .isInstanceOf(BadRowException.class);
        } else {
          converter.append(TestRow.of(values), batch);
          good.add(Arrays.asList(values));
        }
      }
      Batches.markFullColumns(batch);
      assertThat(IntStream.range(0, batch.size).mapToObj(row -> read(batch, row))).isEqualTo(good);
      assertThat(batch.cols[COLUMNS - 1].noNulls).isTrue();
      batch.reset();
    }
  }
}
