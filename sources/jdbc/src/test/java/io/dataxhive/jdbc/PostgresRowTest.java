package io.dataxhive.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.postgresql.util.ByteConverter;

class PostgresRowTest {
  /** The driver's own encoder makes the bytes that the server would send. */
  @Test
  void everyNumericKeepsItsDigits() {
    Random random = new Random(1);
    PostgresRow row =
        new PostgresRow(
            List.of(
                new PostgresColumn(
                    SourceColumn.of("n", "string"), PostgresType.NUMERIC, false, "")),
            null);
    for (int i = 0; i < 20_000; i++) {
      BigInteger digits =
          new BigInteger(random.nextInt(90), random)
              .multiply(BigInteger.TEN.pow(random.nextInt(9)));
      BigDecimal value =
          new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(24));
      byte[] bytes = ByteConverter.numeric(value);

      row.moveTo(
          ByteBuffer.allocate(6 + bytes.length)
              .putShort((short) 1)
              .putInt(bytes.length)
              .put(bytes)
              .array(),
          false);

      assertThat(number(row)).isEqualTo(value);
    }
  }

  /** What the row hands to either of a sink's two methods for decimals. */
  private static BigDecimal number(SourceRow row) {
    BigDecimal[] number = new BigDecimal[1];
    InvocationHandler sink =
        (self, method, given) ->
            number[0] =
                given.length == 2
                    ? BigDecimal.valueOf((long) given[0], (int) given[1])
                    : new BigDecimal((String) given[0]);
    row.put(
        0,
        (ValueSink)
            Proxy.newProxyInstance(
                ValueSink.class.getClassLoader(), new Class<?>[] {ValueSink.class}, sink));
    return number[0];
  }
}
