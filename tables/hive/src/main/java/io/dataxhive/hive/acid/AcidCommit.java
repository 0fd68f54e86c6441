package io.dataxhive.hive.acid;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.RowIdSet;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.hive.metastore.Capability;
import io.dataxhive.hive.metastore.Figures;
import io.dataxhive.hive.metastore.LayoutUpdate;
import io.dataxhive.hive.metastore.Partitions;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;

/**
 * One write to a transactional table, from its lock to its end. {@link #commit} lists the steps,
 * and the methods after it are those steps in order. Hive may act between any two steps, and the
 * job may die between any two.
 */
public final class AcidCommit implements AutoCloseable {
  private enum State {
    /** The lock is held, and there is no write id yet. */
    LOCKED,
    /** Files are staged or moved in, under a write id that readers skip. */
    WRITING,
    /** The metastore may have been asked to commit, and its answer is not known. */
    COMMITTING,
    /** The transaction has committed, but its one base has yet to move in. */
    AWAITING_RENAME,
    COMMITTED,
    CLOSED
  }

  private final AcidTable table;
  private final TableClient client;
  private final Storage storage;
  private final WriteTransaction transaction;
  private final Map<PartitionName, List<Path>> newFiles = new TreeMap<>();
  private State state = State.LOCKED;
  private StagedWrite staged;
  private Optional<Hive3Overwrite> hive3Overwrite = Optional.empty();

  /** Whether an overwrite was already running when this append asked to keep overwrites out. */
  private boolean racesOverwrite;

  private boolean eventsSent;

  private AcidCommit(AcidTable table, WriteTransaction transaction) {
    this.table = table;
    this.client = table.client();
    this.storage = client.storage();
    this.transaction = transaction;
  }

  /**
   * Waits for the lock on {@code scope}, and for that of a label if {@code labelKey} is not null.
   */
  public static AcidCommit lock(AcidTable table, PartitionName scope, String labelKey) {
    return new AcidCommit(table, WriteTransaction.lock(table, scope, labelKey));
  }

  /** For a transaction that Hive's streaming library has opened and locked as {@code agent}. */
  public static AcidCommit adopt(AcidTable table, String agent, long writeId) {
    return new AcidCommit(table, WriteTransaction.adopt(table, agent, writeId));
  }

  /** For a write that depends on the table's rows: takes the snapshot to read them by. */
  public Snapshot beginReading(Collection<PartitionName> partitions) {
    requireState(State.LOCKED);
    return transaction.beginReading(partitions);
  }

  /** After {@link #startWriting}: whether its base might hide a write that has yet to commit. */
  public boolean hasOpenWriteBelow(Snapshot snapshot) {
    return transaction.hasOpenWriteBelow(snapshot);
  }

  /** Stages the partition's delete delta. */
  public void delete(PartitionName partition, RowIdSet rows) {
    requireState(State.WRITING);
    staged.writeDeletes(partition, rows);
  }

  /** Takes a write id, and says where its files go. */
  public OutputFileFactory startWriting() {
    requireState(State.LOCKED);
    transaction.allocateWriteId();
    staged = new StagedWrite(table, transaction.stagingWriteId(), writeId());
    if (transaction.replaces() && !transaction.hasVisibilityIds()) {
      hive3Overwrite = Optional.of(new Hive3Overwrite(table));
    }
    state = State.WRITING;
    return staged.fileFactory();
  }

  public long writeId() {
    return transaction.writer().writeId();
  }

  /** For an adopted transaction, whose owner then commits it and calls {@link #afterCommit}. */
  public void beforeCommit(List<DataFile> files) {
    moveIn(planRenames(DataFile.partitionsOf(files), files));
    state = State.COMMITTING;
  }

  /** Gives each partition a base or delta of its files, and commits. */
  public void commit(Set<PartitionName> partitions, List<DataFile> files) {
    commit(partitions, files, Optional.empty());
  }

  void commit(Set<PartitionName> partitions, List<DataFile> files, Optional<AcidLabel> label) {
    RenamePlan renames = planRenames(partitions, files);
    // Once the lock is gone, another job may remove the staging.
    transaction.requireLock();
    if (!renames.followsCommit()) {
      moveIn(renames);
    }
    label.ifPresent(record -> record.aboutToCommit(writeId(), renames.targets()));
    transaction.requireSupportingOpen();
    commitTransaction(renames);
    if (renames.followsCommit()) {
      transaction.requireLock();
      renames.execute();
    }
    afterCommit();
  }

  /** Tells the metastore what is about to be written, and stores the renames for a recovery. */
  private RenamePlan planRenames(Set<PartitionName> touched, List<DataFile> files) {
    requireState(State.WRITING);
    Transaction writer = transaction.writer();
    boolean appends = !transaction.replaces() && !transaction.merges();
    racesOverwrite = appends && !writer.holdOffOverwrites(table.plan().scope());
    Partitions partitions = table.partitions().reload();
    Map<PartitionName, Map<String, List<String>>> directories =
        staged.complete(touched, files, transaction.directoryName());
    writer.recordWrite(touched, !appends);
    Map<Path, PartitionName> targets = new LinkedHashMap<>();
    partitions
        .register(touched)
        .forEach(
            (partition, location) -> {
              storage.makeDirectory(location);
              hive3Overwrite.ifPresent(overwrite -> overwrite.prepare(partition, location));
              newFiles.put(partition, new ArrayList<>());
              directories
                  .get(partition)
                  .forEach(
                      (directory, names) -> {
                        Path target = new Path(location, directory);
                        storage.requireAbsent(target);
                        targets.put(target, partition);
                        names.forEach(
                            name -> newFiles.get(partition).add(Storage.child(target, name)));
                      });
            });
    client.statistics().markStale(touched, writeId());
    partitions.update(touched).ifPresent(LayoutUpdate::apply);

    // Hive 3's Cleaner trusts an aborted base. One atomic rename can follow the commit and so
    // never leaves one; several need a guard.
    boolean followsCommit = hive3Overwrite.isPresent() && staged.isOneRename(targets.keySet());
    RenamePlan renames = staged.saveRenames(writer, followsCommit, targets);
    if (hive3Overwrite.isPresent() && !followsCommit) {
      staged.guard().raise(writer, touched);
    }
    return renames;
  }

  private void moveIn(RenamePlan renames) {
    renames.execute();
    eventsSent = client.events().written(transaction.writer(), newFiles);
    if (!transaction.replaces()) {
      requireNoneHidden(hiddenPartitions());
    }
  }

  private void commitTransaction(RenamePlan renames) {
    // While no file has moved, the write can be given up whatever became of the transaction.
    state = renames.followsCommit() ? State.WRITING : State.COMMITTING;
    try {
      transaction.writer().commit();
    } catch (LoadException e) {
      if (e.getCause() instanceof TxnAbortedException) {
        state = State.WRITING;
      }
      throw e;
    }
    if (renames.followsCommit()) {
      state = State.AWAITING_RENAME;
    }
  }

  /** Fails if an overwrite that was already running has since hidden the committed rows. */
  public void afterCommit() {
    requireState(State.COMMITTING, State.AWAITING_RENAME);
    state = State.COMMITTED;
    List<PartitionName> hidden = new ArrayList<>();
    if (racesOverwrite) {
      Cleanup.attempt("look for a newer overwrite", () -> hidden.addAll(hiddenPartitions()));
    }
    // An ANALYZE that overlapped two writes may have stored old figures.
    Cleanup.attempt(
        "check the statistics again",
        () -> {
          if (client.metastore().capabilities().has(Capability.TRANSACTIONAL_STATISTICS)) {
            client.statistics().markStale(newFiles.keySet());
          }
        });
    if (!eventsSent) {
      client.events().inserted(() -> newFiles, transaction.replaces());
    }
    staged.discard();
    if (!hidden.isEmpty() && hidden.size() < newFiles.size()) {
      throw new LoadException(
          LoadException.Kind.UNKNOWN_OUTCOME,
          "The rows have landed in "
              + client.schema().name()
              + ", but at the same moment an overwrite replaced those in "
              + hidden
              + ". If they were meant to stay, load those partitions again.",
          null);
    }
    requireNoneHidden(hidden);
  }

  /** The partitions in which a committed base has a higher write id, and so hides this delta. */
  private List<PartitionName> hiddenPartitions() {
    Snapshot snapshot = client.snapshot();
    if (!snapshot.knowsWriteAbove(writeId())) {
      return Collections.emptyList();
    }
    return staged.targets().entrySet().stream()
        .filter(
            delta ->
                new AcidDirectory(storage, delta.getKey().getParent(), snapshot).hides(writeId()))
        .map(Map.Entry::getValue)
        .distinct()
        .collect(Collectors.toList());
  }

  private void requireNoneHidden(List<PartitionName> hidden) {
    if (!hidden.isEmpty()) {
      throw LoadException.transientConflict(
          "%s was overwritten or truncated while this job wrote to it, which would hide the job's"
              + " rows. They did not land. Run the job again.",
          client.schema().describe(hidden.get(0)));
    }
  }

  /** After the close of a write that only inserted these files. It does not fail. */
  void recordSize(List<DataFile> files) {
    Map<PartitionName, Path> directories = new TreeMap<>();
    if (!newFiles.isEmpty()) {
      staged.targets().forEach((directory, partition) -> directories.put(partition, directory));
    }
    client
        .statistics()
        .record(
            new Figures(
                directories.keySet(),
                files,
                partition -> filesIfAlone(directories.get(partition))));
  }

  /** A base hides all older writes, and a delta none. */
  private Optional<List<FileStatus>> filesIfAlone(Path own) {
    List<FileStatus> entries = storage.listVisible(own.getParent());
    boolean alone =
        transaction.replaces()
            ? AcidLayout.among(entries).allMatch(other -> other.maxWriteId() <= writeId())
            : entries.size() == 1;
    return alone
            && entries.stream().anyMatch(entry -> entry.getPath().getName().equals(own.getName()))
        ? Optional.of(storage.filesBelow(own))
        : Optional.empty();
  }

  private void requireState(State... allowed) {
    if (!Arrays.asList(allowed).contains(state)) {
      throw new IllegalStateException("The commit is " + state);
    }
  }

  /** Rolls back a write that is certain not to have landed, and frees the lock. */
  @Override
  public void close() {
    State last = state;
    state = State.CLOSED;
    transaction.stopHeartbeat();
    switch (last) {
      case LOCKED:
        transaction.endUnused();
        break;
      case WRITING:
        staged.rollBack();
        transaction.abort();
        break;
      case AWAITING_RENAME:
        staged.rollBack();
        transaction.release();
        break;
      case COMMITTED:
        transaction.release();
        hive3Overwrite.ifPresent(Hive3Overwrite::requestCleaning);
        break;
      case COMMITTING:
        // The next job asks the metastore what to keep. Of a stream's deltas, Hive's cleaner does.
        if (transaction.isAdopted()) {
          staged.discard();
        }
        break;
      default:
        // It was closed before.
    }
  }
}
