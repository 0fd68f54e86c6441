package io.dataxhive.hive.acid;

import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.hive.metastore.Capability;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The lock and the write id of one commit. An append has one metastore transaction for both. An
 * overwrite writes in a further one, opened under the lock, because TxnHandler.commitTxn aborts a
 * transaction that was already open while another overwrite committed.
 */
final class WriteTransaction {
  private final AcidTable table;
  private final Transaction lockHolder;

  /** Transactions that write nothing, and end after the writer. */
  private final List<Transaction> supporting = new ArrayList<>();

  private final boolean adopted;
  private Transaction writer;
  private String directoryName;
  private long stagingWriteId;

  private WriteTransaction(AcidTable table, Transaction lockHolder, boolean adopted) {
    this.table = table;
    this.lockHolder = lockHolder;
    this.writer = lockHolder;
    this.adopted = adopted;
  }

  /** Waits for the lock. {@code labelKey} may be null. */
  static WriteTransaction lock(AcidTable table, PartitionName scope, String labelKey) {
    boolean exclusiveWrite = table.plan().mode() != WriteMode.APPEND;
    return new WriteTransaction(
        table, Transaction.begin(table.transactions(), scope, exclusiveWrite, labelKey), false);
  }

  /** For an append whose transaction another library has opened, and will end. */
  static WriteTransaction adopt(AcidTable table, String agent, long writeId) {
    return new WriteTransaction(table, table.transactions().adopt(agent, writeId), true);
  }

  /**
   * Takes the snapshot of a merge. Hive aborts its writer if a write that commits from now on
   * updates or deletes in the same partition.
   */
  Snapshot beginReading(Collection<PartitionName> partitions) {
    lockHolder.keepFromCleaner(partitions);
    if (merges()) {
      openWriter();
      writer.checkConflictsAtCommit();
    }
    Snapshot snapshot = table.client().snapshot();
    lockHolder.keepFromCleaner(snapshot);
    return snapshot;
  }

  void allocateWriteId() {
    if (!replaces()) {
      stagingWriteId = adopted ? writer.writeId() : writer.takeWriteId();
      directoryName = AcidLayout.deltaName(stagingWriteId);
    } else if (hasVisibilityIds()) {
      allocateForVisibilityId();
      stagingWriteId = writer.writeId();
    } else {
      // Hive 3 may get its base only after the writer's commit. The lock holder's lower write id
      // stays open until then, as the compactor touches nothing above an open write.
      stagingWriteId = lockHolder.takeWriteId();
      directoryName = AcidLayout.baseName(beginWriter());
    }
  }

  /**
   * Hive 4's AcidUtils.isValidBase shows an uncommitted base that has the lowest open write id,
   * unless its name holds its transaction. But a base of such a name stays hidden after its commit
   * while an older write is open. In that case two more open ids hide a base of the usual name, so
   * that either of them may be aborted.
   */
  private void allocateForVisibilityId() {
    long writeId = beginWriter();
    if (table.client().snapshot().hasOpenWriteBelow(writeId)) {
      lockHolder.takeWriteId();
      directoryName = AcidLayout.baseName(beginWriter());
    } else {
      directoryName = AcidLayout.baseName(writeId, writer.id());
    }
  }

  private long beginWriter() {
    openWriter();
    return writer.takeWriteId();
  }

  private void openWriter() {
    Transaction next = Transaction.beginWithoutLock(table.transactions());
    supporting.add(writer);
    writer = next;
  }

  /** Whether another write may still commit below the writer's id, where its base would hide it. */
  boolean hasOpenWriteBelow(Snapshot snapshot) {
    long[] own =
        Stream.concat(supporting.stream(), Stream.of(writer))
            .mapToLong(Transaction::writeId)
            .filter(id -> id > 0)
            .sorted()
            .toArray();
    return snapshot.hasOpenWriteBelow(own[0]) || writer.writeId() - own[0] >= own.length;
  }

  /** Whether it deletes rows from a full ACID table. */
  boolean merges() {
    return table.plan().mode() == WriteMode.MERGE;
  }

  /** Whether it writes a base, and not a delta. */
  boolean replaces() {
    return !adopted && table.plan().mode() == WriteMode.OVERWRITE;
  }

  boolean hasVisibilityIds() {
    return table.client().metastore().capabilities().has(Capability.VISIBILITY_TRANSACTION_ID);
  }

  boolean isAdopted() {
    return adopted;
  }

  Transaction writer() {
    return writer;
  }

  String directoryName() {
    return directoryName;
  }

  /** The write id that stays open for as long as the staging is needed. */
  long stagingWriteId() {
    return stagingWriteId;
  }

  /** Fails if someone has aborted the holder of the lock. */
  void requireLock() {
    lockHolder.requireOpen();
  }

  /** Fails if someone has aborted one, as another overwrite may then have committed meanwhile. */
  void requireSupportingOpen() {
    supporting.forEach(Transaction::requireOpen);
  }

  /** Ends all transactions, where the writer's has not committed. */
  void abort() {
    // Their write ids may be what hides the base of a writer that is still open.
    if (!adopted && writer.abort()) {
      release();
    }
  }

  /**
   * Ends all transactions, where none has a write id. Hive would keep aborted ones on its lists.
   */
  void endUnused() {
    if (!adopted) {
      writer.release();
      release();
    }
  }

  /** Frees the lock, once the writer's transaction has ended. */
  void release() {
    supporting.forEach(Transaction::release);
  }

  /** Leaves an adopted transaction to the library that has opened it. */
  void stopHeartbeat() {
    if (adopted) {
      writer.stopHeartbeat();
    }
  }
}
