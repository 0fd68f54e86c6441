package io.dataxhive.formats.codec;

/** Says whether any of the values that a reader looks for may lie between two bounds. */
public interface RangeTest {
  boolean mayHold(long least, long greatest);

  /** For text, in the order of its bytes in UTF-8. */
  boolean mayHold(byte[] least, byte[] greatest);
}
