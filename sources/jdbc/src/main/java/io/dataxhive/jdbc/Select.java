package io.dataxhive.jdbc;

/** One query of a scan. */
final class Select {
  final String sql;

  /** Its text from FROM on, if it only lists stored columns of a base table; else null. */
  final String plainFrom;

  Select(String sql, String plainFrom) {
    this.sql = sql;
    this.plainFrom = plainFrom;
  }
}
