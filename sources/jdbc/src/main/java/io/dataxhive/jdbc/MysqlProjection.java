package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.ValueSink;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Rewrites a MySQL query's select list, for columns whose plain values are ambiguous. */
final class MysqlProjection {
  private static final int MAX_COLUMN_NAME_LENGTH = 64;

  /**
   * A subquery or view of MySQL passes on only local time, in which one hour a year comes twice.
   */
  private static final String NEGATED_IF_REPEATED =
      " * IF(%1$s IN (FROM_UNIXTIME(UNIX_TIMESTAMP(%1$s) - 3600),"
          + " FROM_UNIXTIME(UNIX_TIMESTAMP(%1$s) + 3600)), -1, 1)";

  /** The expression that fetches a column. */
  enum Conversion {
    NONE("%s"),

    /** Changing the session's zone instead would change what the job's own conditions mean. */
    EPOCH_MICROS("CAST(UNIX_TIMESTAMP(%1$s) * 1000000 AS SIGNED)"),

    /**
     * MariaDB sends a stored BIT as bits and a computed one as decimal digits, and in a view both
     * have the same metadata.
     */
    BIT_NUMBER("CAST(%s AS UNSIGNED)"),

    /** The drivers' getters shift a local date-time that does not exist in the JVM's zone. */
    DATETIME_TEXT("CAST(%s AS CHAR)");

    private final String format;

    Conversion(String format) {
      this.format = format;
    }
  }

  private MysqlProjection() {}

  /**
   * Returns the SQL of {@code select} with {@code conversions} applied to the columns {@code
   * labels}. {@code hasExpressions} is whether the server reports any of them as computed.
   */
  static String rewrite(
      SourceDatabase database,
      Select select,
      List<String> labels,
      List<Conversion> conversions,
      boolean hasExpressions)
      throws SQLException {
    if (conversions.stream().allMatch(Conversion.NONE::equals)) {
      return select.sql;
    }
    // Only WITH can name columns by position, and MySQL 5 lacks it.
    boolean needsAliases = !areValidColumnNames(labels);
    boolean isPlain = select.plainFrom != null && !needsAliases && !hasExpressions;
    boolean keepsInstants = isPlain || MysqlCatalog.isMariaDb(database);
    StringJoiner names = new StringJoiner(", ");
    StringJoiner list = new StringJoiner(", ");
    for (int i = 0; i < labels.size(); i++) {
      String label = database.quote(labels.get(i));
      String name = needsAliases ? "c" + i : label;
      boolean isAmbiguous = conversions.get(i) == Conversion.EPOCH_MICROS && !keepsInstants;
      String format = conversions.get(i).format + (isAmbiguous ? NEGATED_IF_REPEATED : "");
      names.add(name);
      list.add(String.format(format, name) + " AS " + label);
    }
    if (isPlain) {
      return "SELECT " + list + select.plainFrom;
    }
    return needsAliases
        ? String.format(
            "WITH datax_rows (%s) AS (%s\n) SELECT %s FROM datax_rows", names, select.sql, list)
        : String.format("SELECT %s FROM (%s\n) datax_rows", list, select.sql);
  }

  /**
   * Returns the conversion for the BIT column {@code label}. One that the job's own query computes
   * is rejected: when MariaDB materializes the derived table, it may store the digits as bits.
   */
  static Conversion getBitConversion(String label, boolean isExpression) {
    if (isExpression) {
      throw LoadException.badJob(
          "The source computes \"%s\" as a BIT value, which it sends in no certain form. Add"
              + " \"+ 0\" to that expression.",
          label);
    }
    return Conversion.BIT_NUMBER;
  }

  private static boolean areValidColumnNames(List<String> labels) {
    return labels.stream()
            .filter(
                label -> label.length() <= MAX_COLUMN_NAME_LENGTH && label.matches("(?s).*[^ ]"))
            .map(label -> label.toLowerCase(Locale.ROOT))
            .distinct()
            .count()
        == labels.size();
  }

  /**
   * Puts a value of {@link Conversion#EPOCH_MICROS}. Negative microseconds may be an hour off,
   * which matters unless {@code zone} repeats that hour too.
   */
  static void putInstant(long micros, ShownZone zone, ValueSink sink) {
    long second = Math.abs(micros) / PacketRow.MICROS_PER_SECOND;
    if (micros == 0) {
      sink.putZeroDate("0000-00-00 00:00:00");
    } else if (micros < 0 && !zone.repeatsHourOf(second)) {
      sink.putUnreadable(
          "the time lies in the hour that the server's clocks repeat, and MySQL tells the two apart"
              + " only in a table's own column; read it with \"table\", or remove \"timeZone\"");
    } else {
      int microOfSecond = (int) (Math.abs(micros) % PacketRow.MICROS_PER_SECOND);
      zone.put(second, microOfSecond * PacketRow.NANOS_PER_MICRO, sink);
    }
  }
}
