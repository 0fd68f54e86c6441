package io.dataxhive.api.source;

import java.util.List;
import java.util.stream.Collectors;

/** A column of a source, with the Hive type that holds all of its values. */
public final class SourceColumn {
  private final String name;
  private final String hiveType;
  private final int maxLength;
  private final boolean instant;
  private final String comment;

  private SourceColumn(
      String name, String hiveType, int maxLength, boolean instant, String comment) {
    this.name = name;
    this.hiveType = hiveType;
    this.maxLength = maxLength;
    this.instant = instant;
    this.comment = comment;
  }

  public static SourceColumn of(String name, String hiveType) {
    return new SourceColumn(name, hiveType, 0, false, "");
  }

  /** {@code maxLength} counts characters, and is 0 if there is no limit. */
  public static SourceColumn ofText(String name, long maxLength) {
    return new SourceColumn(
        name, "string", maxLength > Character.MAX_VALUE ? 0 : (int) maxLength, false, "");
  }

  public static SourceColumn ofInstant(String name) {
    return new SourceColumn(name, "timestamp", 0, true, "");
  }

  public SourceColumn asArray() {
    return new SourceColumn(name, "array<" + hiveType + ">", 0, instant, comment);
  }

  public SourceColumn withComment(String text) {
    return new SourceColumn(name, hiveType, maxLength, instant, text == null ? "" : text);
  }

  /** The label that the server gives it. */
  public String name() {
    return name;
  }

  public String hiveType() {
    return hiveType;
  }

  /** The most characters that a text may have, or 0. */
  public int maxLength() {
    return maxLength;
  }

  /** Whether its values depend on the zone in which they are shown. */
  public boolean holdsInstants() {
    return instant;
  }

  /** Empty if it has none. */
  public String comment() {
    return comment;
  }

  public static List<String> names(List<SourceColumn> columns) {
    return columns.stream().map(SourceColumn::name).collect(Collectors.toList());
  }
}
