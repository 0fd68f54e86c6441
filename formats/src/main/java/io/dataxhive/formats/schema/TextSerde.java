package io.dataxhive.formats.schema;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The SerDes by which the lines of a text file can be written and read. */
public enum TextSerde {
  DELIMITED("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Settings.DELIMITED),
  MULTI_DELIMITED("org.apache.hadoop.hive.serde2.MultiDelimitSerDe", Settings.DELIMITED),
  CONTRIB_MULTI_DELIMITED(
      "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe", Settings.DELIMITED),
  CSV("org.apache.hadoop.hive.serde2.OpenCSVSerde", "(separator|quote|escape)Char"),
  JSON("org.apache.hadoop.hive.serde2.JsonSerDe", Settings.JSON),
  HCATALOG_JSON("org.apache.hive.hcatalog.data.JsonSerDe", Settings.JSON);

  /** Hive hands a SerDe its own class among the table's properties, under this name. */
  public static final String PROPERTY = "serialization.lib";

  private static final class Settings {
    static final String OF_LINES =
        "skip\\.(header|footer)\\.line\\.count|textinputformat\\.record\\.delimiter"
            + "|serialization\\.encoding";
    static final String DELIMITED =
        ".*\\.delim|(hive\\.)?serialization\\.(?!ddl|lib).*|timestamp\\.formats";
    static final String JSON = "json\\.binary\\.format|timestamp\\.formats";
  }

  private final String className;
  private final Pattern settings;

  TextSerde(String className, String settings) {
    this.className = className;
    this.settings = Pattern.compile(settings + "|" + Settings.OF_LINES);
  }

  public static Optional<TextSerde> find(String className) {
    return Arrays.stream(values()).filter(serde -> serde.className.equals(className)).findFirst();
  }

  /** That of a text table with these properties. */
  public static TextSerde of(Map<String, String> properties) {
    return find(properties.get(PROPERTY)).orElse(DELIMITED);
  }

  public String className() {
    return className;
  }

  /** Whether this SerDe or TextInputFormat splits or reads lines by the property. */
  public boolean readsBy(String property) {
    return settings.matcher(property).matches();
  }

  public boolean isMultiDelimited() {
    return this == MULTI_DELIMITED || this == CONTRIB_MULTI_DELIMITED;
  }

  public boolean isJson() {
    return this == JSON || this == HCATALOG_JSON;
  }
}
