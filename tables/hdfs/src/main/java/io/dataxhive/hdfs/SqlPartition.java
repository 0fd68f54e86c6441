package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.PartitionClause;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.metastore.HiveTable;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The partition that a job loads, or its table if that has none, as HiveServer2 shows it. */
final class SqlPartition {
  final TableSchema table;
  final PartitionName name;

  /** Whether "path" lies in the table's directory. */
  final boolean pathInTable;

  /** Whether "path" is the table's or the partition's own, rather than a landing directory. */
  final boolean ownsPath;

  /** The table and partition as a statement names them. */
  final String sql;

  private final HiveServer server;
  private final Storage storage;
  private final WriteMode mode;
  private final FileLayout written;

  /** Where Hive reads the partition, or will, by the name that Hive has for the file system. */
  private final Path locationForHive;

  /** The partition's location as the job first saw it described, or else chose it. */
  private final Path firstLocation;

  private Path location;
  private boolean isManaged;

  /** The partition, or a table without partitions, as last seen. Empty if it was not added. */
  private Optional<Description> lastSeen;

  /** {@code pathNamesPartition} is whether {@code path} has a value for each partition column. */
  SqlPartition(
      HiveServer server,
      Storage storage,
      Description description,
      HiveTable hiveTable,
      WritePlan plan,
      Path path,
      boolean pathNamesPartition) {
    this.server = server;
    this.storage = storage;
    table = hiveTable.schema();
    name = plan.scope();
    mode = plan.mode();
    written = plan.fileLayout();
    sql = SqlQuoting.table(table.name()) + PartitionClause.of(name);
    observe(description, hiveTable);

    pathInTable = isWithin(path, table.location());
    firstLocation =
        registeredLocation()
            .orElse(pathInTable && pathNamesPartition ? path : name.under(table.location()));
    boolean inPartition = isWithin(path, firstLocation);
    boolean belowTable = isWithin(firstLocation, table.location());
    ownsPath = pathInTable || inPartition;
    // The job may know the file system only by the name in its own path.
    location =
        inPartition || pathInTable && belowTable
            ? new Path(path, firstLocation.toUri().getPath())
            : firstLocation;
    locationForHive =
        belowTable ? new Path(table.location(), firstLocation.toUri().getPath()) : firstLocation;
  }

  private boolean isWithin(Path path, Path directory) {
    return FileSystemAlias.isWithin(path, directory, storage);
  }

  private void observe(Description description, HiveTable now) {
    isManaged = description.isManaged();
    lastSeen = name.isNone() ? Optional.of(description) : description.ofPartition(server, sql);
    if (!name.isNone()) {
      lastSeen.ifPresent(
          found -> now.requireFits(written, Collections.singletonMap(name, found.storage())));
    }
  }

  private Optional<Path> registeredLocation() {
    return lastSeen.map(found -> new Path(found.storage().getLocation()));
  }

  /**
   * Asks Hive again, and fails if it would now misread or miss the job's files. Returns whether the
   * table still exists.
   */
  boolean refresh() {
    Optional<Description> description = Description.ofTable(server, table.name());
    if (!description.isPresent()) {
      return false;
    }
    HiveTable now = description.get().table(table.name());
    now.schema().requireFits(written);
    observe(description.get(), now);
    Optional<Path> moved =
        registeredLocation()
            .filter(path -> !path.equals(firstLocation) && !path.equals(locationForHive));
    if (moved.isPresent() && worksInDirectory()) {
      throw LoadException.transientConflict(
          "%s was moved to %s while the job ran. The rows did not land. Run the job again.",
          describe(), moved.get());
    }
    location = moved.orElse(location);
    return true;
  }

  /** The same for a job that cannot go on without the table. */
  void requireTable() {
    if (!refresh()) {
      throw LoadException.conflict(
          "The table %s was dropped or renamed while the job ran. The rows did not land.",
          table.name());
    }
  }

  /** Whether the job itself adds or removes files where Hive reads them. */
  boolean worksInDirectory() {
    return !table.isTransactional() && (ownsPath || mode != WriteMode.APPEND);
  }

  /** Where Hive reads the partition, or will. */
  Path location() {
    return location;
  }

  /** Fails if the job has only taken its own name for the file system to mean Hive's. */
  void requireSameFileSystem() {
    if (!Objects.equals(location.toUri().getAuthority(), locationForHive.toUri().getAuthority())) {
      FileSystemAlias.requireSame(location, locationForHive, storage, server);
    }
  }

  /** Adds the partition, unless it was there at the last look. */
  void add() {
    // Without a location, Hive records the new partition as having no rows.
    add(!table.isTransactional());
  }

  /** LOAD DATA sees to the statistics, and a location takes further privileges. */
  void addForLoadData() {
    add(worksInDirectory());
  }

  private void add(boolean withLocation) {
    if (!lastSeen.isPresent()) {
      server.run(
          "add " + describe(),
          "ALTER TABLE "
              + SqlQuoting.table(table.name())
              + " ADD IF NOT EXISTS"
              + PartitionClause.of(name)
              + (withLocation
                  ? " LOCATION " + SqlQuoting.hiveString(locationForHive.toString())
                  : ""));
    }
  }

  /** What LOAD DATA would do. Figures that a user has set are never trusted for an answer. */
  void markStatisticsStale() {
    String action = "mark the statistics of " + describe() + " as stale";
    Runnable mark =
        () -> server.run(action, "ALTER TABLE " + sql + " UPDATE STATISTICS SET ('numRows'='-1')");
    boolean accurate = lastSeen.filter(Description::claimsAccurateStatistics).isPresent();
    if (isManaged || accurate && server.isVersion("[0-2]")) {
      mark.run();
    } else if (accurate) {
      // Later versions only plan by an external table's figures, so the job may lack the privilege.
      Cleanup.attempt(action, mark::run);
    }
  }

  String describe() {
    return table.describe(name);
  }
}
