package io.dataxhive.formats.codec;

import java.time.ZoneId;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** What Hive's readers take from their release and their settings, and not from a file. */
public final class ReadRules {
  private final boolean hive4;
  private final boolean hive2;
  private final boolean orcByPosition;
  private final Configuration conf;
  private final Supplier<ZoneId> serverZone;

  /** {@code serverZone} is asked for only where a value depends on it. */
  public ReadRules(boolean hive4, Configuration conf, Supplier<ZoneId> serverZone) {
    this(hive4, false, hive4, conf, serverZone);
  }

  private ReadRules(
      boolean hive4,
      boolean hive2,
      boolean orcByPosition,
      Configuration conf,
      Supplier<ZoneId> serverZone) {
    this.hive4 = hive4;
    this.hive2 = hive2;
    this.orcByPosition = orcByPosition;
    this.conf = conf;
    this.serverZone = serverZone;
  }

  /** For Hive 2 and 3, whose releases differ in how they match the columns of ORC. */
  public static ReadRules beforeHive4(
      boolean hive2, boolean orcByPosition, Configuration conf, Supplier<ZoneId> serverZone) {
    return new ReadRules(false, hive2, orcByPosition, conf, serverZone);
  }

  public Configuration conf() {
    return conf;
  }

  /** The zone of HiveServer2's JVM, in which it shows instants whose file names no zone. */
  public ZoneId serverZone() {
    return serverZone.get();
  }

  /** Hive 2 and 4 take old days as Julian, unless their file says otherwise. Hive 3 never does. */
  public boolean convertsCalendars() {
    return hive4 || hive2;
  }

  /** Hive 3 reads the text 2027-02-30 as 2 March, and a decimal with spaces around it as NULL. */
  public boolean parsesAsHive3() {
    return !hive4;
  }

  public boolean matchesOrcByPosition(Map<String, String> properties) {
    return isOn("orc.force.positional.evolution", properties, orcByPosition);
  }

  /** For a switch that is on by default in Hive 4, and that says what Hive 2 does too. */
  public boolean isOnExceptInHive3(String setting, Map<String, String> properties) {
    return isOn(setting, properties, hive4 || hive2);
  }

  /** A table's property wins over the site files. */
  private boolean isOn(String setting, Map<String, String> properties, boolean otherwise) {
    return properties.containsKey(setting)
        ? Boolean.parseBoolean(properties.get(setting))
        : conf.getBoolean(setting, otherwise);
  }
}
