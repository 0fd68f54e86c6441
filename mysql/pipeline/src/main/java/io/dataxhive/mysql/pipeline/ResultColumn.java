package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;
import static java.util.stream.Collectors.joining;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.SqlQuoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of the query, and how its values reach MySQL. Every value travels as text, because DataX
 * keeps only milliseconds of a time and moves it between zones, and Hive's driver cannot hand over
 * bytes.
 */
final class ResultColumn {
  private static final Pattern UNNAMED = Pattern.compile("_c\\d+|_o__c\\d+|\\$f\\d+");
  private static final Pattern TYPE =
      Pattern.compile(
          "boolean|tinyint|smallint|int|bigint|float|double|string|binary|date|timestamp"
              + "|decimal\\(\\d+,\\d+\\)|(?:var)?char\\((\\d+)\\)");

  /** At four bytes a character, more VARCHAR than this may not fit in an InnoDB row. */
  private static final int MOST_VARCHAR_CHARACTERS = 1000;

  final String name;
  final String hiveType;
  final String mysqlType;

  private ResultColumn(String name, String hiveType, String mysqlType) {
    this.name = name;
    this.hiveType = hiveType;
    this.mysqlType = mysqlType;
  }

  /** From each column's name and Hive type, in order. */
  static List<ResultColumn> of(List<String[]> described) {
    List<ResultColumn> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int varcharLeft = MOST_VARCHAR_CHARACTERS;
    for (String[] column : described) {
      checkName(column[0], columns.size() + 1);
      if (!names.add(column[0])) {
        throw duplicate(column[0]);
      }
      Matcher type = TYPE.matcher(column[1]);
      if (!type.matches()) {
        throw badJob(
            "The column \"%s\" is of type %s, which MySQL cannot hold. %s",
            column[0],
            column[1],
            column[1].matches("array|map|struct|uniontype")
                ? "Select its parts, or join them into a string, for example with concat_ws."
                : "Convert it in the query, for example with CAST(... AS string).");
      }
      String mysqlType = mysqlType(column[1]);
      if (type.group(1) != null && Integer.parseInt(type.group(1)) <= varcharLeft) {
        varcharLeft -= Integer.parseInt(type.group(1));
        mysqlType = "varchar(" + type.group(1) + ")";
      }
      columns.add(new ResultColumn(column[0], column[1], mysqlType));
    }
    return columns;
  }

  static LoadException duplicate(String name) {
    return badJob("The query has two columns named \"%s\". Rename one with AS.", name);
  }

  private static void checkName(String name, int position) {
    if (UNNAMED.matcher(name).matches()) {
      throw badJob("Column %d of the query has no name. Add one with AS.", position);
    }
    if (name.matches("_col\\d+")) {
      throw badJob(
          "Column %d of the query has no name, or the same name as another column. Name it with"
              + " AS.",
          position);
    }
    if (name.equals("dt")) {
      throw badJob(
          "The query has a column \"dt\", which is the name of the pipeline's partition column."
              + " Leave it out, or rename it with AS.");
    }
    if (!name.matches("[\\p{L}\\p{M}\\d_]{1,64}") || name.codePoints().anyMatch(c -> c > 0xFFFF)) {
      throw badJob(
          "The column name \"%s\" cannot pass through Parquet, DataX and MySQL. Rename it with AS,"
              + " in up to 64 letters, digits and _.",
          name);
    }
  }

  private static String mysqlType(String hiveType) {
    switch (hiveType.replaceFirst("\\(.*", "")) {
      case "boolean":
        return "tinyint(1)";
      case "float":
        // MySQL shows only six digits of a FLOAT.
        return "double";
      case "string":
        return "longtext";
      case "char":
      case "varchar":
        return "mediumtext";
      case "binary":
        return "longblob";
      case "timestamp":
        return "datetime(6)";
      default:
        return hiveType;
    }
  }

  static String names(List<ResultColumn> columns) {
    return columns.stream().map(ResultColumn::quoted).collect(joining(", "));
  }

  String quoted() {
    return SqlQuoting.name(name);
  }

  /** The HiveQL that gives the value as text. */
  String asText() {
    if (hiveType.startsWith("decimal")) {
      // DataX keeps its digits. Hive 3's cast passes through decimal(38,18), and gives NULL.
      return quoted();
    }
    String text = "CAST(" + quoted() + " AS string)";
    switch (hiveType) {
      case "boolean":
        return "CAST(CAST(" + quoted() + " AS int) AS string)";
      case "binary":
        return "hex(" + quoted() + ")";
      case "date":
        // Hive 3's vectorized cast to text shifts dates before 1583 to the Julian calendar.
        return "substr(CAST(CAST(" + quoted() + " AS timestamp) AS string), 1, 10)";
      case "timestamp":
        // MySQL would silently round nanoseconds. It refuses this text, and names the column.
        return String.format(
            "if(length(%1$s) > 26, concat('finer than a microsecond: ', %1$s), %1$s)", text);
      default:
        return text;
    }
  }

  /** A type into which DataX writes the text unchanged. */
  String stagingType() {
    if (hiveType.equals("binary")) {
      return "longtext";
    }
    return hiveType.matches("date|timestamp") ? "tinytext" : mysqlType;
  }

  /** The SQL that turns the staged value into the final one. */
  String fromStaging() {
    return hiveType.equals("binary") ? "UNHEX(" + quoted() + ")" : quoted();
  }
}
