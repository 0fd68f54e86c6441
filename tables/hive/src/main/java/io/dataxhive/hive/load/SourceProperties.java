package io.dataxhive.hive.load;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.runtime.table.TargetTableSpec;
import java.util.Collections;
import java.util.Map;

/** The table properties that record a table's source, and the checks of a job against them. */
final class SourceProperties {
  static final String ORIGIN = "datax-hive.source";
  static final String ZONE = "datax-hive.time.zone";

  private SourceProperties() {}

  /** Returns no entry for a source without instants. */
  static Map<String, String> getZoneProperty(TargetTableSpec spec) {
    return spec.getZoneOffsets()
        .map(offsets -> Collections.singletonMap(ZONE, offsets))
        .orElse(Collections.emptyMap());
  }

  /** Without "timeZone" the source gives local date-times, which the JVM's zone would shift. */
  static void requireZoneForInstantColumns(TargetTableSpec spec, TableSchema table) {
    if (!spec.hasSource() || spec.hasExplicitTimeZone()) {
      return;
    }
    for (Column column : table.columns()) {
      if (column.type().toString().contains("with local time zone")) {
        throw LoadException.badJob(
            "Column \"%s\" of %s holds instants. Set \"timeZone\" to the zone of the source's"
                + " times.",
            column.name(), table.name());
      }
    }
  }

  /** Rejects a table that records another source or zone. */
  static void requireSameSource(TargetTableSpec spec, TableSchema table) {
    Map<String, String> recorded = table.storage().properties();
    String origin = spec.getOrigin().orElse("");
    if (spec.isSelectedByPattern()
        && !recorded.getOrDefault(ORIGIN, origin).equals(origin)
        // A metastore in latin1 stores other characters as question marks.
        && !recorded.get(ORIGIN).equals(origin.replaceAll("[^\\x00-\\xFF]", "?"))) {
      throw LoadException.conflict(
          "%s was created for the source %s, not for %s. Give the writer's \"table\" another"
              + " pattern or, if the source has moved, change the table's property %s.",
          table.name(), recorded.get(ORIGIN), origin, ORIGIN);
    }
    String offsets = spec.getZoneOffsets().orElse(null);
    if (offsets != null && !recorded.getOrDefault(ZONE, offsets).equals(offsets)) {
      throw LoadException.conflict(
          "%s shows instants at the offset %s, but this job would show them at %s. Set"
              + " \"timeZone\" to the table's zone, or recreate the table.",
          table.name(), recorded.get(ZONE), offsets);
    }
  }
}
