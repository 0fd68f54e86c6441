package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.util.LockWait;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.hive.acid.AcidCommit;
import io.dataxhive.hive.acid.AcidCommitter;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.Transaction;
import io.dataxhive.hive.read.TableFiles;
import io.dataxhive.runtime.table.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gives a full ACID table a delete delta and a delta, and an insert-only table a new base, in each
 * partition that changes. Its lock keeps out other jobs by key, overwrites, updates and deletes.
 */
public final class TransactionalTarget extends MergeTarget {
  private final AcidCommitter committer;
  private final boolean writesBases;
  private final long lockWaitSeconds;
  private AcidCommit commit;
  private LockWait retries;

  public TransactionalTarget(
      TableClient client, AcidCommitter committer, TableOptions table, KeyOptions options) {
    super(client, table.write().partition(), options);
    this.committer = committer;
    writesBases = client.schema().kind() == TableKind.INSERT_ONLY;
    lockWaitSeconds = table.lockWaitSeconds();
  }

  @Override
  public void check() {
    committer.checkPermissions();
  }

  @Override
  public boolean begin() {
    commit = committer.lock().orElse(null);
    return commit != null;
  }

  /** The label's lock is released only during a backoff, after which {@link #begin} runs again. */
  @Override
  public boolean isCommittedByOtherJob() {
    return commit == null;
  }

  @Override
  TableFiles list() {
    return list(client.snapshot());
  }

  @Override
  TableFiles beginAttempt() {
    while (writesBases && client.snapshot().hasOpenWriteBelow(Long.MAX_VALUE)) {
      stepBack("an open write, whose rows a new base would hide");
    }
    return list(commit.beginReading(partitionNames()));
  }

  /** It frees the lock meanwhile, as the other writer may be waiting for that. */
  private void stepBack(String rival) {
    commit.close();
    retries = retries == null ? new LockWait(client.schema().name(), lockWaitSeconds) : retries;
    retries.pause(rival);
    if (!begin()) {
      throw LoadException.conflict(
          "Another job with this label has landed in %s while this one waited.",
          client.schema().name());
    }
  }

  @Override
  boolean commit(
      TableFiles scanned, List<PartitionChange> changes, ChangeWriter writer, Summary summary) {
    List<DataFile> files = new ArrayList<>();
    if (!changes.isEmpty()) {
      OutputFileFactory output = commit.startWriting();
      if (writesBases && wouldHideRows(scanned)) {
        stepBack("a writer that keeps adding rows");
        return false;
      }
      for (PartitionChange change : changes) {
        files.addAll(writer.write(change, file -> writesBases, output));
        if (!writesBases) {
          commit.delete(change.name, change.removed);
        }
      }
    }
    try {
      committer.commit(PartitionChange.names(changes), files, summary);
      return true;
    } catch (LoadException e) {
      if (!Transaction.isWriteConflict(e)) {
        throw e;
      }
      stepBack("a writer that has updated or deleted in the same partition");
      return false;
    }
  }

  /** No lock keeps inserts out, and a base hides all that have a lower write id. */
  private boolean wouldHideRows(TableFiles scanned) {
    TableFiles now = list();
    return commit.hasOpenWriteBelow(now.writes()) || !now.isSameAs(scanned);
  }

  /** The lock is still held. */
  @Override
  Optional<TableFiles> listAfterCommit() {
    return Optional.of(list());
  }

  @Override
  public void close() {
    committer.close();
  }
}
