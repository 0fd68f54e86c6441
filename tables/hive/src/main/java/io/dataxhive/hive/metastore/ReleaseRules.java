package io.dataxhive.hive.metastore;

import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.parquet.ParquetCalendar;
import java.time.ZoneId;
import java.util.function.Supplier;

/** Tells from a metastore how the Hive beside it reads files. */
public final class ReleaseRules {
  private ReleaseRules() {}

  public static ParquetCalendar calendar(Metastore metastore) {
    if (metastore.isHive2()) {
      return ParquetCalendar.HIVE_2;
    }
    return metastore.capabilities().has(Capability.HYBRID_PARQUET_CALENDAR)
        ? ParquetCalendar.HYBRID
        : ParquetCalendar.PROLEPTIC_GREGORIAN;
  }

  public static ReadRules forReading(Metastore metastore, Supplier<ZoneId> serverZone) {
    Capabilities server = metastore.capabilities();
    if (!metastore.isHive2() && server.has(Capability.HIVE_4_READERS)) {
      return new ReadRules(true, metastore.conf(), serverZone);
    }
    boolean orcByPosition =
        metastore.isHive2()
            ? !server.has(Capability.ORC_COLUMNS_BY_NAME)
            : server.has(Capability.ORC_COLUMNS_BY_POSITION);
    return ReadRules.beforeHive4(metastore.isHive2(), orcByPosition, metastore.conf(), serverZone);
  }
}
