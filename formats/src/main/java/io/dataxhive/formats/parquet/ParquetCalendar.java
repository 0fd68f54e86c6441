package io.dataxhive.formats.parquet;

/** The calendar by which a reader counts the days of Parquet timestamps before October 1582. */
public enum ParquetCalendar {
  /**
   * As {@link #HYBRID}, but Hive 2 heeds nothing that a file says about itself. It also takes dates
   * and the times of ORC as Julian, and knows no zone's offsets from before 1900.
   */
  HIVE_2,
  /** Hive 2 and 4 change to the Julian calendar there. */
  HYBRID,
  /** Hive 3 does not. */
  PROLEPTIC_GREGORIAN
}
