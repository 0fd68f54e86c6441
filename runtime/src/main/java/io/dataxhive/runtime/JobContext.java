package io.dataxhive.runtime;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.source.Source;
import io.dataxhive.api.source.TableScan;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.KeyedLoad;
import io.dataxhive.runtime.table.TargetOptions;
import io.dataxhive.runtime.table.TargetTableSpec;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all tables of a job share. It plans the {@link TableLoad} of each. */
final class JobContext {
  private static final Logger LOG = LoggerFactory.getLogger(JobContext.class);

  final TargetOptions options;
  final JobSettings settings;

  /** Null if the reader is another project's. */
  final Source source;

  /** Empty if tasks read the source themselves. */
  final Optional<RecordInput> records;

  final Catalog catalog;
  final BadRowsFile badRowsFile;

  /** errorLimit's "record" applies to all tables together. */
  final AtomicLong badRowCount = new AtomicLong();

  private final boolean isDryRun;
  private final TimeZone zone;
  private final boolean roundsDecimals;
  private volatile boolean hasChangedSchema;

  JobContext(
      TargetOptions options,
      JobSettings settings,
      Source source,
      Optional<RecordInput> records,
      Catalog catalog,
      boolean isDryRun) {
    this.options = options;
    this.settings = settings;
    this.source = source;
    this.records = records;
    this.catalog = catalog;
    this.isDryRun = isDryRun;
    zone = options.getRaw().timeZone().orElse(TimeZone.getDefault());
    roundsDecimals = TableOptions.roundDecimals(options.getRaw());
    badRowsFile = new BadRowsFile(options.getRaw());
  }

  /**
   * Creates or alters a table as its options allow, and plans its load.
   *
   * @param scan null if the reader is another project's
   * @return empty in a dry run whose table would first have to be created or altered
   */
  Optional<TableLoad> planLoad(TargetOptions table, TableScan scan) {
    if (scan == null && table.isMirror()) {
      throw LoadException.badJob(
          "writeMode \"mirror\" needs jdbcreader or hivereader, as it deletes every row that"
              + " another reader has dropped. Use one of those, or \"upsert\".");
    }
    ColumnMapping mapping = scan == null ? null : new ColumnMapping(scan, table, records);
    TargetTableSpec spec =
        mapping == null
            ? new TargetTableSpec(table::getTypedColumns)
            : mapping.createTableSpec(source.hasTablePatterns());
    List<String> schemaChanges = catalog.prepareTable(table, spec, isDryRun);
    for (String statement : schemaChanges) {
      LOG.info(isDryRun ? "The job would run:\n{};" : "The job has run:\n{};", statement);
    }
    if (!schemaChanges.isEmpty()) {
      if (isDryRun) {
        return Optional.empty();
      }
      hasChangedSchema = true;
    }
    if (!table.getKeyOptions().isPresent()) {
      return Optional.of(
          new TableLoad(this, table, mapping, schemaChanges, catalog.planLoad(table)));
    }
    KeyedLoad load = catalog.planKeyedLoad(table, spec.getChangeSource());
    return Optional.of(
        mapping == null
            ? new TableLoad(this, table, null, schemaChanges, load)
            : new KeyedTableLoad(this, table, mapping, schemaChanges, load));
  }

  /** Whether a table has been created or altered, which a failure does not undo. */
  boolean hasChangedSchema() {
    return hasChangedSchema;
  }

  /** The result is for one thread. */
  ValueRules createValueRules() {
    return new ValueRules(
            (TimeZone) zone.clone(),
            Charset.forName(settings.getColumnSetting("encoding", "UTF-8")),
            settings.getCustomDatePatterns())
        .withRoundDecimals(roundsDecimals);
  }

  void requireWithinBadRowLimit() {
    if (badRowCount.get() > settings.getMaxBadRowCount()) {
      throw LoadException.badRows(
          "The job has met more bad rows than errorLimit allows, so it stops. Correct the data, or"
              + " raise the limit.");
    }
  }
}
