package io.dataxhive.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.codec.BlockQueue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GzipStreamTest {
  private static final int HEADER_BYTES = 10;

  static IntStream seeds() {
    return IntStream.range(0, 16);
  }

  /** The seed is also the number of writes, which are empty, small or large, and may be noise. */
  @ParameterizedTest
  @MethodSource("seeds")
  void allWritesReadBackFromOneMember(int seed) throws IOException {
    Random random = new Random(seed);
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream gzip = new GzipStream(file, new BlockQueue(Long.MAX_VALUE))) {
      for (int write = 0; write < seed; write++) {
        byte[] bytes = new byte[1 + random.nextInt(new int[] {1, 300, 300_000}[random.nextInt(3)])];
        int spread = random.nextBoolean() ? 3 : 256;
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) random.nextInt(spread);
        }
        sent.write(bytes, 1, bytes.length - 1);
        gzip.write(bytes, 1, bytes.length - 1);
        if (random.nextInt(4) == 0) {
          gzip.flush();
        }
      }
    }
    byte[] stored = file.toByteArray();
    assertThat(new GZIPInputStream(new ByteArrayInputStream(stored)))
        .hasBinaryContent(sent.toByteArray());
    assertThat(
            new InflaterInputStream(
                new ByteArrayInputStream(stored, HEADER_BYTES, stored.length), new Inflater(true)))
        .hasBinaryContent(sent.toByteArray());
  }
}
