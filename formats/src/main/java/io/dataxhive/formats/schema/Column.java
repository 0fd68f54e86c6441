package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.orc.TypeDescription;

/** A column of a table, which may be a partition column. */
public final class Column implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern FIELD_NAME = Pattern.compile("([<,])\\s*([^<>,:`]+?)\\s*:");

  /** Parsers, converters and encoders all recurse once for each level. */
  private static final int MOST_LEVELS = 100;

  /** The attribute of a string type that names the floating-point type that it replaces. */
  private static final String DECLARED_TYPE_ATTRIBUTE = "datax-hive.declared.type";

  private final String name;
  private final TypeDescription type;
  private final boolean required;
  private final String defaultSql;

  public Column(String name, String hiveType, boolean required, String defaultSql) {
    this.name = name;
    this.type = parseType(name, hiveType);
    this.required = required;
    this.defaultSql = defaultSql;
  }

  public Column(String name, String hiveType) {
    this(name, hiveType, false, null);
  }

  private static TypeDescription parseType(String name, String hiveType) {
    requireShallow("Column \"" + name + "\"", hiveType, '<', '>');
    // ORC's parser wants odd field names quoted, no zone after the type's name, and a scale.
    String type =
        FIELD_NAME
            .matcher(hiveType)
            .replaceAll("$1`$2`:")
            .replaceAll("zone\\('[^']*'\\)", "zone")
            .replaceAll("(?i)decimal\\s*\\(\\s*(\\d+)\\s*\\)", "decimal($1,0)");
    try {
      return TypeDescription.fromString(type);
    } catch (IllegalArgumentException e) {
      throw LoadException.badJob(
          "Column \"%s\" has the type \"%s\", which is no Hive column type.", name, hiveType);
    }
  }

  /** Refuses the text of a type or schema whose brackets are nested too deeply to be parsed. */
  public static void requireShallow(String subject, String text, char opening, char closing) {
    int depth = 0;
    for (char c : text.toCharArray()) {
      depth += c == opening ? 1 : c == closing ? -1 : 0;
      if (depth > MOST_LEVELS) {
        throw LoadException.badJob(
            "%s is nested more deeply than the limit of %d levels. Flatten it, or keep its deeper"
                + " parts as JSON in a string.",
            subject, MOST_LEVELS);
      }
    }
  }

  /** The columns as one struct, which is the schema of a batch. */
  public static TypeDescription struct(List<Column> columns) {
    TypeDescription struct = TypeDescription.createStruct();
    columns.forEach(column -> struct.addField(column.name, column.type.clone()));
    return struct;
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }

  /** Replaces a float or double type with a string type that stores each number's own digits. */
  public Column withNumbersAsText() {
    if (type.getCategory() != TypeDescription.Category.FLOAT
        && type.getCategory() != TypeDescription.Category.DOUBLE) {
      return this;
    }
    Column column = new Column(name, "string", required, defaultSql);
    column.type.setAttribute(DECLARED_TYPE_ATTRIBUTE, type.toString());
    return column;
  }

  /** Whether {@link #withNumbersAsText} created {@code type}. */
  public static boolean isNumberAsText(TypeDescription type) {
    return type.getAttributeValue(DECLARED_TYPE_ATTRIBUTE) != null;
  }

  /** Returns the name of {@code type} as it was before {@link #withNumbersAsText}. */
  public static String getDeclaredType(TypeDescription type) {
    return isNumberAsText(type) ? type.getAttributeValue(DECLARED_TYPE_ATTRIBUTE) : type.toString();
  }

  public String name() {
    return name;
  }

  public TypeDescription type() {
    return type;
  }

  /** Whether the column is NOT NULL. */
  public boolean required() {
    return required;
  }

  /** The DEFAULT clause as HiveQL, or null. */
  public String defaultSql() {
    return defaultSql;
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
