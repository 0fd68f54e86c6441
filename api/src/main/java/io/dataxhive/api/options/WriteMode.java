package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import java.util.Locale;

/** What a load does with the data that is already there. */
public enum WriteMode {
  APPEND,
  OVERWRITE,
  NON_CONFLICT,

  /** It replaces and removes rows by their key, as {@link KeyOptions} says. */
  MERGE;

  /** The refusal of {@link #NON_CONFLICT}. */
  public static LoadException holdsRows(String target) {
    return LoadException.conflict(
        "%s holds rows, and writeMode is nonConflict. Use \"append\" to add to them, or"
            + " \"overwrite\" to replace them.",
        target);
  }

  public static WriteMode of(Options options) {
    if ("truncate".equalsIgnoreCase(options.text("writeMode", null))) {
      throw LoadException.badJob(
          "writeMode \"truncate\" is refused: in hdfswriter it spares other jobs' files, which a"
              + " table load cannot. Use \"overwrite\" to replace everything in the partition or"
              + " table.");
    }
    refuseModeByKey(options);
    String mode = options.choice("writeMode", null, "append", "overwrite", "nonConflict");
    return mode.equals("nonConflict") ? NON_CONFLICT : valueOf(mode.toUpperCase(Locale.ROOT));
  }

  public static void refuseModeByKey(Options options) {
    if (KeyOptions.namesModeByKey(options)) {
      throw LoadException.badJob(
          "writeMode \"%s\" changes rows by key, which only DataX's hivewriter does. Use that"
              + " plugin, or load another table and MERGE from it.",
          options.text("writeMode", null));
    }
  }
}
