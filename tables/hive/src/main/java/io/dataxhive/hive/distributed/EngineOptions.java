package io.dataxhive.hive.distributed;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.options.WriteMode;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Turns an engine's flat options into those that a DataX job file would hold. */
public final class EngineOptions {
  private static final String SETTING = "hadoopConfig.";

  private EngineOptions() {}

  /** Refuses a key that is neither a load's nor among {@code enginesOwn}, which it keeps. */
  public static Map<String, Object> of(Map<String, String> given, Collection<String> enginesOwn) {
    Map<String, Object> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, String> settings = new HashMap<>();
    given.forEach(
        (key, value) -> {
          if (key.regionMatches(true, 0, SETTING, 0, SETTING.length())) {
            settings.put(key.substring(SETTING.length()), value);
          } else {
            options.put(key.trim(), value);
          }
        });
    if (!settings.isEmpty()) {
      options.put("hadoopConfig", settings);
    }
    // First, as such a job has further keys that are unknown here.
    WriteMode.refuseModeByKey(new Options(options));
    new Options(options)
        .requireKnown(
            enginesOwn, Collections.singleton("compress"), TableOptions.KEYS, ClusterOptions.KEYS);
    return options;
  }
}
