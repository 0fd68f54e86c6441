package io.dataxhive.bench;

/** Takes the values of generated rows. Each value is a Long or a String, or null. */
public interface Values {
  /** A date or timestamp is epoch milliseconds, and a decimal is its digits. */
  void row(Object... values);
}
