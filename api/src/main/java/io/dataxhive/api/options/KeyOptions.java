package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options of a job that changes rows by their key. */
public final class KeyOptions {
  public static final String PRIMARY_KEY = "primaryKey";
  public static final String VERSION_COLUMN = "versionColumn";
  public static final String DELETE_WHEN = "deleteWhen";
  public static final List<String> KEYS =
      Collections.unmodifiableList(Arrays.asList(PRIMARY_KEY, VERSION_COLUMN, DELETE_WHEN));

  private static final Pattern CONDITION =
      Pattern.compile("(?s)([^=<>!]+?)\\s*==?\\s*(?:'([^']*)'|\"([^\"]*)\"|([^='\"]+))");

  /** The values of "writeMode" that go by key. */
  public enum Mode {
    UPSERT,
    DELETE,
    MIRROR
  }

  private final Mode mode;
  private final List<String> primaryKey = new ArrayList<>();
  private final List<String> columns;
  private final String versionColumn;
  private final boolean mayEmptyTable;
  private final boolean evolvesSchema;
  private final ZoneId zone;
  private String deleteColumn;
  private String deleteValue;

  private KeyOptions(Options options) {
    options.requireNoVariables(PRIMARY_KEY, VERSION_COLUMN, DELETE_WHEN);
    mode = Mode.valueOf(options.text("writeMode", null).toUpperCase(Locale.ROOT));
    for (String names : options.texts(PRIMARY_KEY)) {
      Stream.of(names.split(","))
          .map(TableName::normalize)
          .filter(name -> !primaryKey.contains(name))
          .forEach(primaryKey::add);
    }
    columns = TableOptions.columnNames(options);
    versionColumn =
        options.has(VERSION_COLUMN)
            ? TableName.normalize(options.text(VERSION_COLUMN, null))
            : null;
    mayEmptyTable = options.has("minRows");
    evolvesSchema = SchemaOptions.evolveSchema(options);
    zone = options.timeZone().map(TimeZone::toZoneId).orElse(null);
    if (options.has(DELETE_WHEN)) {
      readCondition(options.text(DELETE_WHEN, null));
    }
    if (mode == Mode.DELETE
        && (evolvesSchema || options.flag("createTable", false) || deleteColumn != null)) {
      throw LoadException.badJob(
          "writeMode \"delete\" only removes the rows of the keys that it gets. Remove"
              + " \"createTable\", \"evolveSchema\" and \"deleteWhen\", or use \"upsert\".");
    }
  }

  private void readCondition(String text) {
    Matcher condition = CONDITION.matcher(text);
    if (!condition.matches()) {
      throw LoadException.badJob(
          "The key \"deleteWhen\" is \"%s\". Write one column and one value, as in op=D.", text);
    }
    deleteColumn = TableName.normalize(condition.group(1));
    deleteValue =
        Stream.of(2, 3, 4).map(condition::group).filter(Objects::nonNull).findFirst().get().trim();
  }

  public static boolean namesModeByKey(Options options) {
    return options.text("writeMode", "").matches("(?i)upsert|delete|mirror");
  }

  /** Empty for a job in another mode, which may not have these keys. */
  public static Optional<KeyOptions> of(Options options) {
    if (namesModeByKey(options)) {
      return Optional.of(new KeyOptions(options));
    }
    if (!options.text("writeMode", "").equalsIgnoreCase("truncate")) {
      options.choice(
          "writeMode", null, "append", "overwrite", "nonConflict", "upsert", "delete", "mirror");
    }
    for (String key : KEYS) {
      if (!options.texts(key).isEmpty()) {
        throw LoadException.badJob(
            "The key \"%s\" needs the writeMode upsert, delete or mirror. Use one of those, or"
                + " remove the key.",
            key);
      }
    }
    return Optional.empty();
  }

  public Mode mode() {
    return mode;
  }

  /** Empty if the job names none. */
  public List<String> primaryKey() {
    return Collections.unmodifiableList(primaryKey);
  }

  /** The names in "column", if any. */
  public List<String> columns() {
    return Collections.unmodifiableList(columns);
  }

  public Optional<String> versionColumn() {
    return Optional.ofNullable(versionColumn);
  }

  public Optional<String> deleteColumn() {
    return Optional.ofNullable(deleteColumn);
  }

  public String deleteValue() {
    return deleteValue;
  }

  /** Whether "minRows" has taken over the check that a mirror's source has any rows. */
  public boolean mayEmptyTable() {
    return mayEmptyTable;
  }

  public boolean evolvesSchema() {
    return evolvesSchema;
  }

  /** The job's "timeZone". */
  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }
}
