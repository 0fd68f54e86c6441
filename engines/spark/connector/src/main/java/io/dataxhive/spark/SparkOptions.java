package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.hive.distributed.EngineOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;

/** The options of a write, with what the Spark session says where they are silent. */
final class SparkOptions {
  /** Spark passes on the options that it reads itself. */
  private static final List<String> SPARKS_OWN = Arrays.asList("checkpointLocation", "queryName");

  private final Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  SparkOptions(Map<String, String> options) {
    add(options);
  }

  /** The argument of save() or start() arrives as "path". */
  private void add(Map<String, String> options) {
    given.putAll(options);
    String path = given.remove("path");
    if (path == null) {
      return;
    }
    if (path.contains("/")) {
      throw LoadException.badJob(
          "The format datax-hive writes tables, not paths. Name one, as in save(\"ods.orders\").");
    }
    if (!given.computeIfAbsent("table", none -> path).equalsIgnoreCase(path)) {
      throw LoadException.badJob(
          "The table is named twice: as \"%s\", and in the option \"table\" as \"%s\". Remove one.",
          path, given.get("table"));
    }
  }

  SparkOptions with(Map<String, String> overrides) {
    SparkOptions copy = new SparkOptions(given);
    copy.add(overrides);
    return copy;
  }

  SparkOptions withTable(String database, String table) {
    SparkOptions copy = new SparkOptions(given);
    copy.given.put("database", database);
    copy.given.put("table", table);
    return copy;
  }

  Options parsed() {
    return new Options(given);
  }

  TableName table() {
    return TableOptions.tableName(parsed(), "default");
  }

  /** The zone in which Spark's instants become Hive's days and times. */
  TimeZone zone() {
    // TimeZone would read an id such as UTC+8 as GMT.
    return parsed()
        .timeZone()
        .orElseGet(
            () ->
                TimeZone.getTimeZone(
                    DateTimeUtils.getZoneId(SQLConf.get().sessionLocalTimeZone()).normalized()));
  }

  /** Unless "confDir" describes a cluster, it is the one that Spark is set up for. */
  Map<String, Object> forCore() {
    Map<String, Object> options = EngineOptions.of(given, SPARKS_OWN);
    if (!parsed().has("confDir")) {
      Map<String, String> settings = sparksHadoopSettings();
      settings.putAll(new Options(options).settings("hadoopConfig"));
      options.put("hadoopConfig", settings);
    }
    return options;
  }

  private static Map<String, String> sparksHadoopSettings() {
    Configuration conf = SparkSession.active().sessionState().newHadoopConf();
    Map<String, String> settings = new HashMap<>();
    for (Map.Entry<String, String> setting : conf) {
      String[] sources = conf.getPropertySources(setting.getKey());
      boolean isDefault = sources != null && sources[sources.length - 1].endsWith("-default.xml");
      if (!isDefault && !setting.getKey().startsWith("spark.")) {
        settings.put(setting.getKey(), setting.getValue());
      }
    }
    return settings;
  }
}
