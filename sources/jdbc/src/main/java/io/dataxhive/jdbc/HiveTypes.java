package io.dataxhive.jdbc;

/** Picks the Hive type for a range of numbers. */
final class HiveTypes {
  private static final int MOST_DIGITS = 38;

  private HiveTypes() {}

  /** The narrowest type for integers of that many bits. */
  static String integer(int bits, boolean signed) {
    int needed = signed ? bits : bits + 1;
    if (needed <= Short.SIZE) {
      return needed <= Byte.SIZE ? "tinyint" : "smallint";
    }
    return needed <= Integer.SIZE ? "int" : needed <= Long.SIZE ? "bigint" : "decimal(20,0)";
  }

  static String bits(int count) {
    return count == 1 ? "boolean" : integer(count, false);
  }

  /**
   * A precision of 0 is no limit. PostgreSQL and Oracle allow a scale below 0, or above the
   * precision.
   */
  static String decimal(int precision, int scale) {
    int fraction = Math.max(0, scale);
    int digits = Math.max(0, precision - scale) + fraction;
    return precision <= 0 || digits > MOST_DIGITS
        ? "string"
        : "decimal(" + digits + "," + fraction + ")";
  }
}
