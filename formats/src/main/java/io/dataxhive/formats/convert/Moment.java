package io.dataxhive.formats.convert;

/** An instant from a source, with the way in which that source showed it. */
public interface Moment {
  long epochMillis();

  /** The whole fraction of the second, including the milliseconds of {@link #epochMillis}. */
  default int getNanoOfSecond() {
    return (int) Math.floorMod(epochMillis(), 1000L) * 1_000_000;
  }

  WallClock clock();

  /** Whether the source meant a day, whatever time the instant has. */
  boolean isDay();

  /** The instant as a text column is to hold it. */
  String text();
}
