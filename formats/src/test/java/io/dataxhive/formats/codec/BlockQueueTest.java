package io.dataxhive.formats.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.formats.convert.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BlockQueueTest {
  private static final int MOST_WAITING_BYTES = 1 << 20;
  private static final int LARGEST_BLOCK = 200_000;

  static Stream<Named<Executor>> helpers() {
    return Stream.of(
        Named.of("one for each block", work -> new Thread(work).start()),
        Named.of("always busy", work -> {}));
  }

  private static ByteSink fill(ByteSink block, Random random, int length) {
    for (int i = 0; i < length; i++) {
      block.put(random.nextInt(4));
    }
    return block;
  }

  @ParameterizedTest
  @MethodSource("helpers")
  void blocksComeOutInOrderWithinTheMemory(Executor helpers) throws IOException {
    Random random = new Random(1);
    BlockQueue queue = new BlockQueue(helpers, MOST_WAITING_BYTES);
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    for (int i = 0; i < 200; i++) {
      int length = random.nextInt(random.nextBoolean() ? 100 : LARGEST_BLOCK);
      ByteSink block = fill(queue.emptyBuffer(), random, length);
      assertThat(block.size()).isEqualTo(length);
      var alone = Codec.SNAPPY.compress(block, new ByteSink(0));
      expected.write(alone.array(), 0, alone.limit());
      queue.add(
          block,
          Codec.SNAPPY::compress,
          (plain, compressed) -> received.write(compressed.array(), 0, compressed.limit()));
      assertThat(queue.memory()).isLessThan(2 * MOST_WAITING_BYTES + 10 * LARGEST_BLOCK);
    }
    queue.drain();
    assertThat(received.toByteArray()).isEqualTo(expected.toByteArray());
    assertThat(queue.memory()).isZero();
  }

  @ParameterizedTest
  @MethodSource("helpers")
  void aFailureReachesTheCaller(Executor helpers) {
    BlockQueue queue = new BlockQueue(helpers, MOST_WAITING_BYTES);
    Error failure = new OutOfMemoryError();
    assertThatThrownBy(
            () -> {
              queue.add(
                  fill(queue.emptyBuffer(), new Random(1), LARGEST_BLOCK),
                  (block, room) -> {
                    throw failure;
                  },
                  (plain, compressed) -> {});
              queue.drain();
            })
        .isInstanceOf(IOException.class)
        .hasCauseReference(failure);
  }
}
