package io.dataxhive.formats.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteDictionaryTest {
  /** Enough long values that some share a hash, and short ones that differ only in length. */
  @Test
  void numbersValuesAsAMapDoes() {
    Random random = new Random(1);
    ByteDictionary dictionary = new ByteDictionary();
    Map<ByteBuffer, Integer> expected = new HashMap<>();
    for (int i = 0; i < 800_000; i++) {
      byte[] padded = new byte[2 + random.nextInt(16)];
      for (int at = 0; at < padded.length; at++) {
        padded[at] = (byte) (random.nextInt(5) - 2);
      }
      ByteBuffer value = ByteBuffer.wrap(padded, 1, padded.length - 2);
      expected.putIfAbsent(value, expected.size());

      int id = dictionary.add(padded, 1, padded.length - 2);

      assertThat(id).isEqualTo(expected.get(value));
    }
    expected.forEach(
        (value, id) ->
            assertThat(
                    ByteBuffer.wrap(
                        dictionary.array(), dictionary.start(id), dictionary.length(id)))
                .isEqualTo(value));
  }
}
