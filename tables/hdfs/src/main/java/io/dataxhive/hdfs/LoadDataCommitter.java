package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionClause;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.directory.DirectoryCommitter;
import io.dataxhive.runtime.table.Summary;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings a job's files into a table through HiveServer2. */
final class LoadDataCommitter implements Committer {
  private final FileOptions options;
  private final Storage storage;
  private final HiveServer server;
  private final SqlPartition partition;

  /** Stages the files; in a landing directory, it also publishes them for Hive to take. */
  private final DirectoryCommitter pathCommitter;

  /** Applies the write mode to a plain table's directory. Null if there is nothing to apply. */
  private final DirectoryCommitter tableCommitter;

  /** Whether the files can simply be put where Hive reads them. */
  private final boolean inPlace;

  private Staging staging;
  private boolean abandoned;

  LoadDataCommitter(
      FileOptions options,
      Cluster cluster,
      HiveServer server,
      SqlPartition partition,
      WritePlan plan) {
    this.options = options;
    this.storage = new Storage(cluster);
    this.server = server;
    this.partition = partition;
    inPlace = partition.ownsPath && !partition.table.isTransactional();
    tableCommitter =
        partition.worksInDirectory()
            ? options.newCommitter(
                cluster, new SqlDirectory(storage, partition, options.oldFilePrefix()), plan)
            : null;
    pathCommitter =
        inPlace
            ? tableCommitter
            : options.newCommitter(
                cluster,
                new BareDirectory(storage, options.path, options.oldFilePrefix()),
                plan.withMode(WriteMode.APPEND));
  }

  @Override
  public void checkPermissions() {
    pathCommitter.checkPermissions();
    // Where the partition's directory is missing, LOAD DATA creates it as Hive's user.
    if (tableCommitter != null && !inPlace && storage.exists(partition.location())) {
      tableCommitter.checkPermissions();
    }
  }

  @Override
  public void checkData() {
    if (!partition.ownsPath) {
      pathCommitter.checkData();
    }
    if (tableCommitter != null) {
      tableCommitter.checkData();
    } else if (options.mode == WriteMode.NON_CONFLICT
        && !server
            .run(
                "look for rows in " + partition.describe(),
                "SELECT 1 FROM "
                    + SqlQuoting.table(partition.table.name())
                    + PartitionClause.where(partition.name)
                    + " LIMIT 1")
            .isEmpty()) {
      throw WriteMode.holdsRows(partition.describe());
    }
  }

  @Override
  public Optional<OutputFileFactory> begin() {
    if (tableCommitter != null) {
      partition.requireSameFileSystem();
    }
    OutputFileFactory output = pathCommitter.openStaging();
    staging = output.staging();
    if (tableCommitter != null && !inPlace) {
      tableCommitter.openStaging();
    }

    checkData();
    return Optional.of(output);
  }

  @Override
  public void commit(List<DataFile> files, Summary summary) {
    server.reconnectIfLost();
    if (inPlace || files.isEmpty() && tableCommitter != null) {
      tableCommitter.commit(files, summary);
      return;
    }
    checkData();
    if (files.isEmpty()) {
      loadNothing();
    } else if (tableCommitter == null) {
      offerToHive(files).run(this::abandon);
    } else {
      loadWithPublishLock(offerToHive(files));
    }
    Set<PartitionName> loaded = Collections.singleton(partition.name);
    summary.add(loaded, files);
    if (options.replacesAll()) {
      summary.addReplaced(loaded);
    }
  }

  private void loadNothing() {
    partition.requireTable();
    partition.add();
    if (partition.table.isTransactional() && options.mode == WriteMode.OVERWRITE) {
      server.run(
          "empty " + partition.describe(),
          server.isVersion("[0-3]") ? "TRUNCATE TABLE " + partition.sql : insertNothing());
    }
  }

  /** Hive 4's TRUNCATE leaves a base without a data file, which Trino does not see. */
  private String insertNothing() {
    String where = PartitionClause.where(partition.name);
    return "INSERT OVERWRITE TABLE "
        + partition.sql
        + Column.names(partition.table.columns()).stream()
            .map(SqlQuoting::name)
            .collect(Collectors.joining(", ", " SELECT ", " FROM "))
        + SqlQuoting.table(partition.table.name())
        + (where.isEmpty() ? " WHERE" : where + " AND")
        + " 1 = 0";
  }

  /**
   * Hive takes the files from the staging, or from a landing directory to which they first move.
   */
  private LoadData offerToHive(List<DataFile> files) {
    if (partition.ownsPath) {
      return new LoadData(
          options,
          storage,
          server,
          partition,
          files,
          staging.directory(partition.name),
          staging.root().suffix("-kept"));
    }
    pathCommitter.commit(files, new Summary());
    return new LoadData(options, storage, server, partition, files, options.path, options.path);
  }

  /** Hive's own OVERWRITE deletes first, so the old files go only after a plain load. */
  private void loadWithPublishLock(LoadData load) {
    AtomicBoolean loaded = new AtomicBoolean();
    try {
      tableCommitter.commitMovedBy(
          load.files(),
          () -> {
            load.run(this::abandon);
            loaded.set(true);
          });
    } catch (LoadException e) {
      if (!loaded.get() && abandoned) {
        throw new LoadException(
            LoadException.Kind.UNKNOWN_OUTCOME,
            "The connection was lost during LOAD DATA into "
                + partition.describe()
                + ", which Hive may still complete. The next job on the table rolls back whatever"
                + " arrives, so wait until Hive has ended the statement, and then run this job"
                + " again.",
            e);
      }
      if (!loaded.get() || e.kind() == LoadException.Kind.UNKNOWN_OUTCOME) {
        throw e;
      }
      // Its journal brings the old files back before the new ones leave.
      tableCommitter.close();
      throw load.failed(e);
    }
  }

  private void abandon() {
    abandoned = true;
    Stream.of(pathCommitter, tableCommitter)
        .filter(Objects::nonNull)
        .forEach(DirectoryCommitter::abandon);
  }

  @Override
  public void close() {
    pathCommitter.close();
    if (tableCommitter != null) {
      tableCommitter.close();
    }
  }
}
