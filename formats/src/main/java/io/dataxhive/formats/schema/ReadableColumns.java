package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Rejects the column names and types that the metastore accepts but Hive cannot read. */
public final class ReadableColumns {
  /** VirtualColumn.getRegistry: in a query, these shadow a table's columns of the same names. */
  private static final List<String> SHADOWED_NAMES =
      Arrays.asList("row__id", "input__file__name", "block__offset__inside__file");

  private static final String SHADOWED_NAME_IN_HIVE_4 = "row__is__deleted";

  /** The remaining names in VirtualColumn, from Hive 2.1 to 4.2. CREATE TABLE rejects them. */
  private static final List<String> OTHER_VIRTUAL_NAMES =
      Arrays.asList(
          SHADOWED_NAME_IN_HIVE_4,
          "row__offset__inside__block",
          "raw__data__size",
          "grouping__id",
          "partition__spec__id",
          "partition__hash",
          "partition__projection",
          "file__path",
          "row__position",
          "snapshot__id");

  /** ORC's SchemaEvolution.checkAcidSchema takes a struct of these fields for an ACID event. */
  private static final List<String> ACID_EVENT_FIELDS =
      Arrays.asList(
          "operation", "originaltransaction", "bucket", "rowid", "currenttransaction", "row");

  /** Parquet's MessageTypeParser, with which Hive parses a schema, splits at these characters. */
  private static final Pattern PARQUET_SEPARATOR = Pattern.compile("[\\s,;{}()=]");

  /** One token of Hive's TypeInfoParser. */
  private static final Pattern STRUCT_FIELD_NAME = Pattern.compile("[\\p{L}\\p{Nd}_. $]+");

  private static final int MAX_CHAR_LENGTH = 255;
  private static final int MAX_VARCHAR_LENGTH = 65_535;
  private static final String RENAME_ADVICE =
      "Rename it with AS in the reader's \"column\", or in the writer's \"column\". With"
          + " \"tables\", put this table in \"excludeTables\" and load it with a job of its own.";

  private ReadableColumns() {}

  /** For every load: rejects an existing table whose values Hive would not return. */
  public static void requireReadable(TableSchema table, BooleanSupplier isHive4) {
    for (String name : Column.names(listAllColumns(table))) {
      if (SHADOWED_NAMES.contains(name)
          || name.equals(SHADOWED_NAME_IN_HIVE_4) && isHive4.getAsBoolean()) {
        throw LoadException.badJob(
            "Hive cannot read column \"%s\" of %s, as one of its virtual columns has that name."
                + " Rename it in the table and in the job, or drop the table and load it again with"
                + " another name for that column.",
            name, table.name());
      }
    }
    if (table.kind() == TableKind.FULL_ACID) {
      requireNoAcidEventSchema(table);
    }
  }

  /**
   * For a table that a job is about to create or alter.
   *
   * @param table the table as it would be
   * @param newColumns the columns that the job adds or retypes
   */
  public static void requireCreatable(TableSchema table, List<ColumnDefinition> newColumns) {
    boolean isParquet = table.storage().fileType() == FileType.PARQUET;
    for (ColumnDefinition column : newColumns) {
      String name = column.name();
      if (name.isEmpty() || !name.equals(ColumnDefinition.hiveName(name))) {
        throw LoadException.badJob(
            "Hive cannot read a column whose name is blank or contains a dot, colon, comma or"
                + " control character, as \"%s\" does. %s",
            name, RENAME_ADVICE);
      }
      if (SHADOWED_NAMES.contains(name) || OTHER_VIRTUAL_NAMES.contains(name)) {
        throw LoadException.badJob(
            "Hive reserves the column name \"%s\" for a virtual column. %s", name, RENAME_ADVICE);
      }
      if (!Column.names(table.partitionColumns()).contains(name)) {
        requireParquetName(isParquet, name);
      } else if (!column.type().getCategory().isPrimitive()) {
        throw LoadException.badJob(
            "Hive cannot partition by column \"%s\" of type %s. Partition by a primitive column.",
            name, column.type());
      }
      requireParsableType(name, column.type(), isParquet);
    }
    if (table.storage().fileType() == FileType.ORC) {
      requireNoAcidEventSchema(table);
    }
  }

  private static List<Column> listAllColumns(TableSchema table) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.addAll(table.partitionColumns());
    return columns;
  }

  private static void requireNoAcidEventSchema(TableSchema table) {
    List<String> names = Column.names(table.columns());
    if (names.size() == ACID_EVENT_FIELDS.size() && names.containsAll(ACID_EVENT_FIELDS)) {
      throw LoadException.badJob(
          "ORC readers take the columns of %s, %s, for the fields of an ACID event. Rename one of"
              + " them, or use Parquet.",
          table.name(), names);
    }
  }

  private static void requireParquetName(boolean isParquet, String name) {
    if (isParquet && PARQUET_SEPARATOR.matcher(name).find()) {
      throw LoadException.badJob(
          "Hive cannot read a Parquet column or field whose name contains a space or one of ,;{}()="
              + " as \"%s\" does. Rename it in the reader's \"column\", or use ORC.",
          name);
    }
  }

  private static void requireParsableType(String column, TypeDescription type, boolean isParquet) {
    Category category = type.getCategory();
    if (category == Category.CHAR || category == Category.VARCHAR) {
      int maxLength = category == Category.CHAR ? MAX_CHAR_LENGTH : MAX_VARCHAR_LENGTH;
      if (type.getMaxLength() < 1 || type.getMaxLength() > maxLength) {
        throw newTypeError(column, "the length of " + type + " is not between 1 and " + maxLength);
      }
    } else if (category == Category.MAP && !type.getChildren().get(0).getCategory().isPrimitive()) {
      throw newTypeError(column, "the key of " + type + " is not a primitive type");
    } else if (category == Category.STRUCT) {
      requireParsableFields(column, type.getFieldNames(), isParquet);
    }
    if (!category.isPrimitive()) {
      type.getChildren().forEach(child -> requireParsableType(column, child, isParquet));
    }
  }

  private static void requireParsableFields(String column, List<String> fields, boolean isParquet) {
    if (fields.isEmpty()) {
      throw newTypeError(column, "a struct has no fields");
    }
    Set<String> seen = new HashSet<>();
    for (String field : fields) {
      if (!STRUCT_FIELD_NAME.matcher(field).matches()) {
        throw newTypeError(
            column,
            "the struct field \""
                + field
                + "\" has other characters than letters, digits, spaces and _.$");
      }
      if (!seen.add(field.toLowerCase(Locale.ROOT))) {
        throw newTypeError(column, "a struct has two fields named \"" + field + "\"");
      }
      requireParquetName(isParquet, field);
    }
  }

  private static LoadException newTypeError(String column, String reason) {
    return LoadException.badJob(
        "Hive cannot read the type of column \"%s\": %s. Give it another type, such as string, in"
            + " \"columnTypes\".",
        column, reason);
  }
}
