package io.dataxhive.jdbc;

import static io.dataxhive.api.util.ClockChanges.MAX_SHIFT_SECONDS;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** For MySQL and MariaDB. */
final class MysqlWatermarkDialect extends WatermarkDialect {

  private static final int ER_TABLEACCESS_DENIED_ERROR = 1142;
  private static final String QUOTED_NAME = "`(?:[^`]|``)++`|\"(?:[^\"]|\"\")++\"";
  private static final String NAME = QUOTED_NAME + "|[^\\s,()`\"]++";
  private static final Pattern CASCADING_KEY =
      Pattern.compile(
          "\\s*CONSTRAINT (?:"
              + NAME
              + ") FOREIGN KEY \\((.*?)\\) REFERENCES .* ON (?:UPDATE CASCADE|\\w+ SET \\w+).*");
  private static final Pattern VIEW_TABLE =
      Pattern.compile("(?:from|join) \\(*(?:(?:" + QUOTED_NAME + ")\\.)?(" + QUOTED_NAME + ")");
  private static final Pattern SECONDARY_INDEX =
      Pattern.compile("\\s*((UNIQUE|FULLTEXT|SPATIAL) )?KEY .*");

  MysqlWatermarkDialect(SourceDatabase database) {
    super(database);
  }

  @Override
  String readServerId() throws SQLException {
    return Arrays.toString(database.query("SELECT @@hostname, @@port, @@server_id").get(0));
  }

  @Override
  String getCurrentTimestampSql() {
    return "NOW(6)";
  }

  @Override
  String formatLocalTime(String expression) {
    return "DATE_FORMAT(" + expression + ", '%Y-%m-%d %H:%i:%s')";
  }

  /** 0000-00-00 stands for no date too. */
  @Override
  String getUnsetCondition(String column) {
    return column + " IS NULL OR " + column + " = 0";
  }

  @Override
  boolean supportsEpochSeconds() {
    return true;
  }

  @Override
  String formatEpochSecond(String expression) {
    return "FLOOR(UNIX_TIMESTAMP(" + expression + "))";
  }

  /**
   * MySQL computes MAX on local date-times, and may resolve one in the repeated hour to the later
   * instant, so a watermark just after a clock change is lowered by that change. The server also
   * compares local date-times, so the bound is the lowest that any later instant has.
   */
  @Override
  String getLowerBound(long watermark, long lookbackSeconds) {
    String clockChange =
        String.format(
            Locale.ROOT,
            "GREATEST(0, %2$d + TIMESTAMPDIFF(SECOND, FROM_UNIXTIME(%1$d), FROM_UNIXTIME(%1$d -"
                + " %2$d)))",
            Math.max(MAX_SHIFT_SECONDS, watermark),
            MAX_SHIFT_SECONDS);
    return String.format(
        Locale.ROOT,
        "LEAST(FROM_UNIXTIME(%1$s), FROM_UNIXTIME(%1$s + %2$d) - INTERVAL %2$d SECOND)",
        "GREATEST(0, " + (watermark - lookbackSeconds) + " - " + clockChange + ")",
        MAX_SHIFT_SECONDS);
  }

  /** A derived table loses the instant, so there the earlier occurrence matches too. */
  @Override
  String getRepeatedTimeCondition(String column, int shiftSeconds, boolean isStored) {
    // From MariaDB 11.7, FROM_UNIXTIME returns a TIMESTAMP, which compares as an instant.
    String shifted =
        "CAST(%1$s AS DATETIME(6)) = CAST(FROM_UNIXTIME(UNIX_TIMESTAMP(%1$s) + %2$d) AS"
            + " DATETIME(6))";
    String later = String.format(Locale.ROOT, shifted, column, -shiftSeconds);
    return isStored
        ? later
        : later + " OR " + String.format(Locale.ROOT, shifted, column, shiftSeconds);
  }

  @Override
  List<Relation> listRelations() throws SQLException {
    return database
        .query(
            "SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_SCHEMA = DATABASE() FROM"
                + " information_schema.TABLES WHERE TABLE_SCHEMA NOT IN ('information_schema',"
                + " 'performance_schema', 'mysql', 'sys') ORDER BY 1, 2")
        .stream()
        .map(row -> new Relation(row[0], row[1], "1".equals(row[2])))
        .collect(Collectors.toList());
  }

  /** MariaDB's information_schema hides foreign keys from a login that may only SELECT. */
  @Override
  SourceDefinition readDefinition(String schema, String name) throws SQLException {
    String databaseName = schema != null ? schema : queryValue("SELECT DATABASE()");
    String[] created;
    try {
      created =
          database
              .query(
                  "SHOW CREATE TABLE " + database.quote(databaseName) + "." + database.quote(name))
              .get(0);
    } catch (SQLException e) {
      if (e.getErrorCode() != ER_TABLEACCESS_DENIED_ERROR) {
        throw e;
      }
      return SourceDefinition.unreadable();
    }
    SourceDefinition definition = new SourceDefinition();
    // Only the row of a view has a character set and a collation.
    if (created.length > 2) {
      definition.viewQuery = created[1];
      definition.fingerprint.append(created[1]);
      definition.isReadable = canSeeTablesOf(created[1]);
      return definition;
    }
    addColumnsAndConstraints(created[1], definition);
    // Adding a partition resets CREATE_TIME too, and changes no row.
    database
        .query(
            "SELECT CREATE_TIME FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND"
                + " TABLE_NAME = ? AND CREATE_OPTIONS NOT LIKE '%partitioned%'",
            databaseName, name)
        .forEach(row -> definition.fingerprint.append(row[0]));
    return definition;
  }

  /** A view reads with its definer's rights, also from tables that the login cannot list. */
  private boolean canSeeTablesOf(String createView) throws SQLException {
    Set<String> names =
        listRelations().stream().map(relation -> relation.name).collect(Collectors.toSet());
    for (Matcher table = VIEW_TABLE.matcher(createView); table.find(); ) {
      if (!names.contains(QualifiedName.unquote(table.group(1), UnaryOperator.identity()))) {
        return false;
      }
    }
    return true;
  }

  /** Stops before the table options, whose AUTO_INCREMENT changes with every insert. */
  static void addColumnsAndConstraints(String createTable, SourceDefinition definition) {
    for (String line : createTable.split(",?\n")) {
      if (line.startsWith(")")) {
        return;
      }
      if (!SECONDARY_INDEX.matcher(line).matches()) {
        definition.fingerprint.append(line).append('\n');
      }
      Matcher key = CASCADING_KEY.matcher(line);
      if (key.matches()) {
        for (Matcher column = Pattern.compile(NAME).matcher(key.group(1)); column.find(); ) {
          definition.cascadingColumns.add(
              QualifiedName.unquote(column.group(), UnaryOperator.identity()));
        }
      }
    }
  }
}
