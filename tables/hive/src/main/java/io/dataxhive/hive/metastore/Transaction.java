package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.LockWait;
import io.dataxhive.formats.schema.PartitionName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.NoSuchTxnException;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;

/** One metastore transaction on one table. */
public final class Transaction {
  private static final long COMMIT_PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(2);

  /** A lock on it holds up only what locks the whole table. */
  private static final PartitionName NO_PARTITION =
      new PartitionName(
          Collections.singletonList("datax-hive"), Collections.singletonList("writer"));

  private final TransactionManager manager;
  private final Metastore metastore;
  private final TableName table;
  private final long id;
  private long writeId;
  private boolean checksConflicts;

  Transaction(TransactionManager manager, long id, long writeId) {
    this.manager = manager;
    this.metastore = manager.metastore;
    this.table = manager.table;
    this.id = id;
    this.writeId = writeId;
    manager.heartbeat.add(id);
  }

  /**
   * Locks {@code scope}, and only then takes a write id: one taken before a wait could end up below
   * another job's new base, which would hide this job's rows. No lock stops readers.
   *
   * @param exclusiveWrite whether to keep out updates, deletes and other jobs that ask for this
   * @param label the key of a label, whose other loads are kept out too, or null
   */
  public static Transaction begin(
      TransactionManager manager, PartitionName scope, boolean exclusiveWrite, String label) {
    return locked(manager, transaction -> transaction.acquire(scope, exclusiveWrite, label));
  }

  /** Keeps every other statement and job off the table, as ALTER TABLE does. */
  static Transaction beginAlter(TransactionManager manager) {
    LockComponent table =
        manager.component(PartitionName.NONE, LockType.EXCLUSIVE, DataOperationType.NO_TXN);
    return locked(manager, transaction -> transaction.await(Collections.singletonList(table)));
  }

  /** Takes the locks of Hive's SELECT. Hive 3's cleaner heeds only those on a partition itself. */
  public static Transaction beginRead(TransactionManager manager, Set<PartitionName> partitions) {
    List<LockComponent> components =
        Stream.concat(Stream.of(PartitionName.NONE), partitions.stream())
            .distinct()
            .map(scope -> manager.component(scope, LockType.SHARED_READ, DataOperationType.SELECT))
            .collect(Collectors.toList());
    return locked(manager, transaction -> transaction.await(components));
  }

  private static Transaction locked(TransactionManager manager, Consumer<Transaction> lock) {
    Transaction transaction = new Transaction(manager, manager.open(), 0);
    try {
      lock.accept(transaction);
    } catch (RuntimeException e) {
      transaction.abort();
      throw e;
    }
    return transaction;
  }

  /** For a write whose lock another transaction holds. */
  public static Transaction beginWithoutLock(TransactionManager manager) {
    Transaction transaction = new Transaction(manager, manager.open(), 0);
    // Never waited for: it only lets a later job find the transaction, should this one die.
    transaction.request(
        Collections.singletonList(
            manager.component(NO_PARTITION, LockType.SHARED_READ, DataOperationType.NO_TXN)));
    return transaction;
  }

  private void acquire(PartitionName scope, boolean exclusiveWrite, String label) {

    // NO_TXN records no write: that comes with recordWrite(), once there is a write id to record.
    List<LockComponent> components = new ArrayList<>();
    LockComponent data =
        manager.component(
            scope,
            exclusiveWrite ? LockType.SHARED_WRITE : LockType.SHARED_READ,
            DataOperationType.NO_TXN);
    components.add(
        exclusiveWrite && metastore.capabilities().has(Capability.EXCLUSIVE_WRITE_LOCK)
            ? RawClient.exclusiveWrite(data)
            : data);
    if (label != null) {
      // On a table of that name, which cannot exist, so that it holds up nobody else.
      LockComponent claim =
          manager.component(PartitionName.NONE, LockType.EXCLUSIVE, DataOperationType.NO_TXN);
      claim.setTablename("label:" + label);
      components.add(claim);
    }
    await(components);
  }

  private void await(List<LockComponent> components) {
    LockWait wait = manager.newWait();
    // Only a writer cleans up after a job whose transaction it aborts.
    boolean writes = components.get(0).getOperationType() != DataOperationType.SELECT;
    LockResponse first = request(components);
    LockResponse lock = first;
    while (lock.getState() == LockState.WAITING) {
      String holders = manager.holders(writes);
      manager.whileWaiting.run();
      wait.pause(holders);
      lock = metastore.call("lock " + table, client -> client.checkLock(first.getLockid()));
    }
    if (lock.getState() != LockState.ACQUIRED) {
      throw LoadException.transientConflict(
          "The metastore refused a lock on %s, held by %s. Run the job again when that has ended.",
          table, manager.holders(writes));
    }
  }

  private LockResponse request(List<LockComponent> components) {
    return manager.request(id, manager.newAgent(), components);
  }

  public long id() {
    return id;
  }

  public long writeId() {
    return writeId;
  }

  /**
   * Makes every later overwrite, TRUNCATE or ALTER wait for this transaction, without waiting
   * itself: a queued lock holds others up too. Returns false if such a statement may be running
   * already.
   */
  public boolean holdOffOverwrites(PartitionName scope) {
    return request(
                Collections.singletonList(
                    manager.component(scope, LockType.SHARED_WRITE, DataOperationType.NO_TXN)))
            .getState()
        == LockState.ACQUIRED;
  }

  /** Hive 3's cleaner heeds only locks on a partition itself, but also those that still wait. */
  public void keepFromCleaner(Collection<PartitionName> partitions) {
    Partitions.inBatches(
        partitions.stream()
            .filter(partition -> !partition.isNone())
            .map(
                partition ->
                    manager.component(partition, LockType.SHARED_READ, DataOperationType.NO_TXN))
            .collect(Collectors.toList()),
        this::request);
  }

  /** Where Hive's cleaner goes by write ids, it heeds neither locks nor open transactions. */
  public void keepFromCleaner(Snapshot snapshot) {
    metastore.tryRaw(
        Capability.MIN_HISTORY_WRITE_ID,
        "keep the cleaner from " + table,
        client -> client.addToMinHistory(id, table, snapshot.minOpenWriteId()));
  }

  public long takeWriteId() {
    writeId =
        metastore.call(
            "get a write id for " + table,
            client -> client.allocateTableWriteId(id, table.database(), table.table()));
    return writeId;
  }

  /** Fails if someone has aborted the transaction, and so freed its lock. */
  public void requireOpen() {
    metastore.run("keep transaction " + id + " alive", client -> client.heartbeat(id, 0));
  }

  /**
   * Records where this transaction writes, which must precede the first file there: Hive forgets an
   * aborted transaction with no such record, and its files then count as committed.
   */
  public void recordWrite(Collection<PartitionName> partitions, boolean replaces) {
    DataOperationType operation = replaces ? DataOperationType.UPDATE : DataOperationType.INSERT;
    Partitions.inBatches(
        partitions.stream()
            .filter(partition -> !partition.isNone())
            .map(PartitionName::path)
            .collect(Collectors.toList()),
        batch ->
            metastore.run(
                "record the partitions of transaction " + id,
                client ->
                    client.addDynamicPartitions(
                        id, writeId, table.database(), table.table(), batch, operation)));
    if (partitions.contains(PartitionName.NONE)) {

      // Only a lock request records a whole table. The first lock is held, so this need not be.
      request(
          Collections.singletonList(
              manager.component(PartitionName.NONE, LockType.SHARED_READ, operation)));
    }
  }

  /** Asks again until there is an answer: the server takes a repeated commit as the same one. */
  public void commit() {
    long start = System.nanoTime();
    for (boolean answered = false; !answered; ) {
      try {
        sendCommit("commit transaction " + id);
        answered = true;
      } catch (LoadException e) {
        if (e.getCause() instanceof TxnAbortedException) {
          throw e;
        }
        if (e.getCause() instanceof NoSuchTxnException
            || System.nanoTime() - start > COMMIT_PATIENCE_NANOS) {
          manager.mayBeLeftOpen();
          throw new LoadException(
              LoadException.Kind.UNKNOWN_OUTCOME,
              e.getMessage()
                  + ". Either all rows landed or none did. With a \"label\", just run the job"
                  + " again; without, first look in "
                  + table
                  + " for write id "
                  + writeId
                  + ".",
              e.getCause());
        }
        Background.pause(1000, "commit transaction " + id);
      }
    }
    stopHeartbeat();
  }

  /** Makes its commit fail if a writer that heeds no lock, as Trino, has come between. */
  public void checkConflictsAtCommit() {
    checksConflicts = true;
  }

  private void sendCommit(String action) {
    if (!checksConflicts) {
      metastore.run(action, client -> client.commitTxn(id));
      return;
    }
    metastore
        .raw(action, client -> client.commitUnlessInConflict(id))
        .ifPresent(
            refusal -> {
              throw new LoadException(
                  LoadException.Kind.CONFLICT,
                  "Could not " + action + ": " + LoadException.summarize(refusal),
                  refusal);
            });
  }

  /** Whether a commit failed as another transaction has updated or deleted in its partitions. */
  public static boolean isWriteConflict(LoadException failure) {
    return failure.getCause() instanceof TxnAbortedException
        && String.valueOf(failure.getCause().getMessage()).contains("write conflict");
  }

  /** Returns whether the metastore was told. */
  public boolean abort() {
    return manager.abort(id);
  }

  /** Ends a transaction that has written nothing. */
  public void release() {
    stopHeartbeat();
    if (!Cleanup.attempt(
        "end transaction " + id,
        () -> metastore.run("reach the metastore", client -> client.commitTxn(id)))) {
      manager.mayBeLeftOpen();
    }
  }

  /** For a transaction that has ended, perhaps through the library that opened it. */
  public void stopHeartbeat() {
    manager.heartbeat.remove(id);
  }
}
