package io.dataxhive.hive.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.RowLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;

class OrderedBytesTest {
  private static byte[] bytes(String type, String value) {
    RowLayout layout = RowLayout.byPosition(TestRow.columns("c " + type));
    RowConverter converter =
        new RowConverter(layout, layout.columns(), ValueRules.standard(), ValueLimits.NONE);
    VectorizedRowBatch batch = Batches.create(converter.schema(), 1);
    converter.append(TestRow.of(value), batch);
    ByteSink out = new ByteSink(0);
    OrderedBytes.put(converter.schema().getChildren().getFirst(), batch.cols[0], 0, out);
    return Arrays.copyOf(out.array(), out.size());
  }

  private static <T> void assertOrder(String type, Supplier<T> any, Comparator<T> order) {
    for (int i = 0; i < 30; i++) {
      T one = any.get();
      T other = any.get();
      assertThat(
              Integer.signum(
                  Arrays.compareUnsigned(
                      bytes(type, one.toString()), bytes(type, other.toString()))))
          .as("%s %s and %s", type, one, other)
          .isEqualTo(Integer.signum(order.compare(one, other)));
    }
  }

  @Property(seed = "1", tries = 20)
  void bytesSortAsTheValuesDo(@ForAll long seed) {
    Random random = new Random(seed);
    assertOrder("bigint", () -> random.nextLong() >> random.nextInt(64), Long::compare);
    assertOrder(
        "double",
        () -> random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9)),
        Double::compare);
    for (int scale : new int[] {0, 4}) {
      assertOrder(
          "decimal(38," + scale + ")",
          () ->
              new BigDecimal(
                  new BigInteger(random.nextInt(1, 100), random)
                      .multiply(BigInteger.valueOf(random.nextInt(-1, 2))),
                  scale),
          BigDecimal::compareTo);
    }
    assertOrder(
        "timestamp",
        () ->
            LocalDateTime.ofEpochSecond(
                random.nextInt(-2, 3), random.nextInt(3) * 499_999_999, ZoneOffset.UTC),
        LocalDateTime::compareTo);
    assertOrder(
        "string",
        () ->
            random
                .ints(random.nextInt(4), 0, 3)
                .mapToObj(i -> "\0a\u00e9".substring(i, i + 1))
                .collect(Collectors.joining()),
        String::compareTo);
  }

  @Test
  void aMessageShowsTheValue() {
    Map.of(
            "int",
            "-7",
            "decimal(30,2)",
            "-12.50",
            "date",
            "2027-01-02",
            "timestamp",
            "1969-01-02 03:04:05.6",
            "double",
            "-1.5")
        .forEach(
            (type, value) ->
                assertThat(
                        OrderedBytes.show(
                            TypeDescription.fromString(type), ByteBuffer.wrap(bytes(type, value))))
                    .isEqualTo(value));
  }

  @Property(seed = "1", tries = 200)
  void statisticsNeverRuleOutAKeyThatLiesBetweenThem(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> sorted =
        Stream.generate(
                () ->
                    "abcdefghij".substring(0, random.nextInt(10))
                        + "\0 z".substring(random.nextInt(4)))
            .limit(3)
            .sorted()
            .toList();
    ByteSink key = new ByteSink(0);
    key.put(bytes("string", sorted.get(1)));
    OrderedBytes.putLong(random.nextLong(), key);
    KeyPrefixes prefixes = new KeyPrefixes(1);
    prefixes.add(ByteBuffer.wrap(key.array(), 0, key.size()));

    assertThat(prefixes.mayHold(sorted.get(0).getBytes(UTF_8), sorted.get(2).getBytes(UTF_8)))
        .isTrue();
    assertThat(prefixes.mayHold("{".getBytes(UTF_8), "~".getBytes(UTF_8))).isFalse();
  }
}
