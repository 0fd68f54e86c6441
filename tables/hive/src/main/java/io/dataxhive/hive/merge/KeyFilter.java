package io.dataxhive.hive.merge;

/** A Bloom filter of keys' hashes, which touches one word of memory for each. */
final class KeyFilter {
  private static final int KEYS_PER_WORD = 4;
  private static final int MOST_WORDS = 1 << 22;

  private final long[] words;

  KeyFilter(long mostKeys) {
    words =
        new long[(int) Math.min(MOST_WORDS, Long.highestOneBit(2 * mostKeys / KEYS_PER_WORD + 1))];
  }

  private int word(long hash) {
    return (int) (hash >>> 24) & words.length - 1;
  }

  private static long bits(long hash) {
    return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
  }

  void add(long hash) {
    words[word(hash)] |= bits(hash);
  }

  boolean mayHold(long hash) {
    return (words[word(hash)] & bits(hash)) == bits(hash);
  }
}
