package io.dataxhive.hive.acid;

import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.metastore.Partitions;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.TransactionManager;
import java.util.Collection;
import java.util.Collections;
import org.apache.hadoop.fs.Path;

/** A job's hold on a transactional table: what all of its commits to that table share. */
public final class AcidTable implements AutoCloseable {
  private final TableClient client;
  private final WritePlan plan;
  private final Path stagingParent;
  private final long lockWaitSeconds;
  private TransactionManager transactions;

  public AcidTable(TableClient client, WritePlan plan, Path stagingParent, long lockWaitSeconds) {
    this.client = client;
    this.plan = plan;
    this.stagingParent = stagingParent;
    this.lockWaitSeconds = lockWaitSeconds;
  }

  public TableClient client() {
    return client;
  }

  public WritePlan plan() {
    return plan;
  }

  public Partitions partitions() {
    return client.partitions(plan);
  }

  /** Its heartbeat starts with the first use, so that a dry run has none. */
  public synchronized TransactionManager transactions() {
    if (transactions == null) {
      // A lock may queue behind a statement that waits for a dead job's guard.
      transactions =
          new TransactionManager(
              client.metastore(),
              client.schema().name(),
              lockWaitSeconds,
              () -> recovery().cleanUpEndedWrites());
    }
    return transactions;
  }

  public AcidRecovery recovery() {
    return new AcidRecovery(client, transactions(), partitions()::find, stagingParent);
  }

  Staging staging(long writeId) {
    return new Staging(client.storage(), AcidRecovery.stagingOf(writeId, stagingParent));
  }

  /** Refuses a user who may not write to the staging's directory, or to the static partition. */
  public void requireWritable() {
    client.storage().requireWritable(stagingParent);
    if (plan.staticPartition().isPresent()) {
      partitions()
          .locate(Collections.singleton(plan.scope()))
          .values()
          .forEach(client.storage()::requireWritable);
    }
  }

  /** The same as {@link #requireNoConflict(Collection)}, for a static partition. */
  public void requireNoConflict() {
    plan.staticPartition().map(Collections::singleton).ifPresent(this::requireNoConflict);
  }

  /** In writeMode nonConflict, refuses partitions that hold rows. */
  public void requireNoConflict(Collection<PartitionName> partitions) {
    if (plan.mode() != WriteMode.NON_CONFLICT) {
      return;
    }
    Snapshot snapshot = client.snapshot();
    partitions()
        .locate(partitions)
        .forEach(
            (partition, location) -> {
              if (containsRows(location, snapshot)) {
                throw WriteMode.holdsRows(client.schema().describe(partition));
              }
            });
  }

  /** Whether the partition at {@code location} has a committed row that is not deleted. */
  public boolean containsRows(Path location, Snapshot snapshot) {
    return new AcidDirectory(client.storage(), location, snapshot).holdsRows(this::countRows);
  }

  /** Rows are never deleted from other formats, so there it is enough that a file has some. */
  private long countRows(Path file) {
    return client.schema().storage().fileType() == FileType.ORC
        ? OrcRows.count(client.storage(), file)
        : 1;
  }

  @Override
  public synchronized void close() {
    if (transactions != null) {
      transactions.close();
    }
  }
}
