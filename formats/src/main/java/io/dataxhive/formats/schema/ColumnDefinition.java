package io.dataxhive.formats.schema;

import io.dataxhive.api.util.SqlQuoting;
import java.util.Locale;
import org.apache.orc.TypeDescription;

/** A column that a job wants its table to have. */
public final class ColumnDefinition {
  /** The width of the metastore's column for comments. */
  private static final int LONGEST_COMMENT = 256;

  private final Column column;
  private final String comment;
  private final int maxLength;

  /** {@code maxLength} is the most characters that the source allows in a string, or 0. */
  public ColumnDefinition(String name, String hiveType, String comment, int maxLength) {
    this.column =
        new Column(
            name,
            hiveType
                .trim()
                .replaceAll("\\s*([,:()<>])\\s*", "$1")
                .replaceFirst("(?i)^integer$", "int"));
    // PostgreSQL, which may hold the metastore, cannot store the character 0.
    String text = comment.replace('\0', ' ');
    int end = Math.min(text.length(), LONGEST_COMMENT);
    this.comment =
        text.substring(
            0, end > 0 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
    this.maxLength = maxLength;
  }

  public ColumnDefinition(String name, String hiveType) {
    this(name, hiveType, "", 0);
  }

  /**
   * The name in Hive of a source's column. HiveQL cannot name one with a dot or a colon, and Hive
   * splits its lists of columns at commas.
   */
  public static String hiveName(String sourceName) {
    return sourceName.trim().toLowerCase(Locale.ROOT).replaceAll("[.:,\\p{Cntrl}]", "_");
  }

  public ColumnDefinition withType(String hiveType) {
    return new ColumnDefinition(name(), hiveType, comment, 0);
  }

  public String name() {
    return column.name();
  }

  public TypeDescription type() {
    return column.type();
  }

  /** As the metastore spells it: ORC would put an unusual field name in backticks. */
  public String hiveType() {
    return type().toString().replace("`", "");
  }

  /** Empty if it has none. */
  public String comment() {
    return comment;
  }

  int maxLength() {
    return maxLength;
  }

  /** As in CREATE TABLE. */
  public String toSql() {
    return SqlQuoting.name(name())
        + " "
        + type()
        + (comment.isEmpty() ? "" : " COMMENT " + SqlQuoting.hiveString(comment));
  }
}
