package io.dataxhive.api.source;

import java.util.List;

/** Takes one value of a {@link SourceRow}, in the form that costs least to make. */
public interface ValueSink {
  void putNull();

  void putBoolean(boolean value);

  void putLong(long value);

  void putFloat(float value);

  void putDouble(double value);

  void putDecimal(long unscaled, int scale);

  /** A number with too many digits for a long. */
  void putNumber(String digits);

  /**
   * PostgreSQL's money: {@code formatted} as the server prints it, and {@code amount} as digits.
   */
  default void putMoney(String formatted, String amount) {
    putText(formatted);
  }

  /** Text. The bytes are valid only during the call. */
  void putUtf8(byte[] bytes, int start, int length);

  /** Text, or a value that only text can hold, such as the date "infinity". */
  void putText(String text);

  void putBytes(byte[] bytes);

  /** A day of the proleptic calendar, as in java.time. */
  void putDay(long epochDay);

  /** A day and time of no zone, as the seconds that it would be in UTC. */
  void putWallClock(long seconds, int nanos);

  /** An instant, together with what the clocks of the job's zone showed at that instant. */
  void putInstant(long wallSeconds, int nanos, long epochSecond);

  /** MySQL's 0000-00-00, which stands for no date. */
  void putZeroDate(String text);

  void putList(SourceRow elements);

  void putMap(SourceRow keys, SourceRow values);

  /** A struct, or a union as one field that is named after its tag. */
  void putStruct(List<String> names, SourceRow fields);

  /** For a value that cannot be read, which makes its row a bad row. */
  void putUnreadable(String reason);
}
