package io.dataxhive.hive.acid;

import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.TransactionManager;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds what dead jobs have left in a transactional table, and undoes what did not commit. */
public final class AcidRecovery {
  private static final String STAGING_PREFIX = ".datax-hive-write-";
  private static final Pattern STAGING_NAME =
      Pattern.compile(Pattern.quote(STAGING_PREFIX) + "\\d{1,18}");

  private final TableClient client;
  private final Storage storage;
  private final TransactionManager transactions;
  private final PartitionLocator partitions;
  private final Path stagingParent;

  AcidRecovery(
      TableClient client,
      TransactionManager transactions,
      PartitionLocator partitions,
      Path stagingParent) {
    this.client = client;
    this.storage = client.storage();
    this.transactions = transactions;
    this.partitions = partitions;
    this.stagingParent = stagingParent;
  }

  /** Staging belongs to its job for as long as the write id in its name is open. */
  static Path stagingOf(long writeId, Path parent) {
    return new Path(parent, STAGING_PREFIX + writeId);
  }

  /**
   * Aborts the transactions of dead jobs, and cleans up after them. Returns whether that worked.
   */
  public boolean cleanUpAfterDeadJobs() {
    return cleanUp(true);
  }

  /** Cleans up only after writes that have already ended. */
  void cleanUpEndedWrites() {
    cleanUp(false);
  }

  private boolean cleanUp(boolean abortsDeadJobs) {
    return Cleanup.attempt(
        "clean up after dead jobs in " + stagingParent,
        () -> {
          List<Path> stagings = listStagings();
          if (stagings.isEmpty()) {
            return;
          }
          if (abortsDeadJobs) {
            transactions.clearDeadHolders();
          }
          Snapshot snapshot = client.snapshot();
          stagings.forEach(staging -> recover(staging, snapshot));
        });
  }

  private List<Path> listStagings() {
    return storage.list(stagingParent).stream()
        .map(FileStatus::getPath)
        .filter(path -> STAGING_NAME.matcher(path.getName()).matches())
        .collect(Collectors.toList());
  }

  private static long getWriteId(Path staging) {
    return Long.parseLong(staging.getName().substring(STAGING_PREFIX.length()));
  }

  /** Returns the staging directories that remain although their writes have ended. */
  public List<Path> listOrphanedStagings() {
    // In this order, a job that commits and cleans up in between is not listed.
    Snapshot snapshot = client.snapshot();
    List<Path> stagings = listStagings();
    stagings.removeIf(staging -> !snapshot.hasEnded(getWriteId(staging)));
    return stagings;
  }

  private void recover(Path staging, Snapshot snapshot) {
    long writeId = getWriteId(staging);
    Optional<RenamePlan> renames =
        RenamePlan.load(
            storage,
            new Staging(storage, staging),
            Column.names(client.schema().partitionColumns()),
            partitions);
    boolean ended =
        snapshot.hasEnded(writeId) || renames.filter(plan -> plan.isAborted(snapshot)).isPresent();
    if (ended && renames.map(plan -> plan.recover(snapshot)).orElse(true)) {
      new CleanerGuard(transactions, storage, staging).liftForDeadJob();
      renames.ifPresent(RenamePlan::delete);
      storage.delete(staging);
    }
  }
}
