package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.api.util.LockWait;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.hive.directory.PublicationWatch;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.ReadableTable;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.Transaction;
import io.dataxhive.hive.metastore.TransactionManager;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** The files that make up a table at one moment, and the lock that keeps them there. */
final class TableSnapshot implements AutoCloseable {
  private static final int LOCK_ATTEMPTS = 10;

  private final Metastore metastore;
  private final Storage storage;
  private final ReadOptions options;
  private TransactionManager manager;
  private Transaction transaction;

  /** Of the table as it was under the lock. */
  Selection selection;

  /** Null unless the table is transactional. */
  Snapshot writes;

  List<PartitionFiles> partitions;

  private TableSnapshot(Metastore metastore, Storage storage, ReadOptions options) {
    this.metastore = metastore;
    this.storage = storage;
    this.options = options;
  }

  static TableSnapshot take(
      Metastore metastore, Storage storage, ReadOptions options, Selection planned) {
    TableSnapshot snapshot = new TableSnapshot(metastore, storage, options);
    try {
      snapshot.selection = planned;
      snapshot.list();
      snapshot.selection.requireSameColumns(planned);
      return snapshot;
    } catch (RuntimeException | Error e) {
      snapshot.close();
      throw e;
    }
  }

  private void list() {
    LockWait wait = new LockWait(options.name(), options.lockWaitSeconds());
    PublicationWatch watch = new PublicationWatch(storage, options.name());
    while (true) {
      List<PartitionName> names = lock();
      partitions = listFiles(writes == null ? selection.partitions() : names);
      Optional<String> writer = writes == null ? unsettling(watch) : Optional.empty();
      if (!writer.isPresent()) {
        break;
      }
      // A job that publishes needs the table's lock for a moment.
      close();
      wait.pause(writer.get());
    }
    partitions.forEach(this::requireDirectory);
    if (transaction != null) {
      // Had someone aborted it, the cleaner might have deleted what the listing should show.
      transaction.requireOpen();
    }
  }

  /** The snapshot follows the lock, so a commit in between may have added partitions to lock. */
  private List<PartitionName> lock() {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
      boolean locks = needsLock();
      Set<PartitionName> locked =
          new HashSet<>(locks ? selection.partitions() : Collections.emptyList());
      if (locks) {
        manager =
            new TransactionManager(metastore, options.name(), options.lockWaitSeconds(), () -> {});
        transaction = Transaction.beginRead(manager, locked);
      }
      selection = new Selection(new ReadableTable(metastore, options.name()), options);
      writes =
          selection.table.kind() == TableKind.PLAIN
              ? null
              : Snapshot.take(metastore, options.name());
      if (!needsLock()) {
        return Collections.emptyList();
      }
      List<PartitionName> names = selection.partitions();
      if (locks && locked.containsAll(names)) {
        if (writes != null) {
          transaction.keepFromCleaner(writes);
        }
        return names;
      }
      close();
    }
    throw LoadException.conflict(
        "%s gained partitions faster than the job could lock them. Leave the newest out with"
            + " \"partitionFilter\".",
        options.name());
  }

  private boolean needsLock() {
    return !selection.table.isExternal() && metastore.keepsLocks()
        || selection.table.kind() != TableKind.PLAIN;
  }

  private List<PartitionFiles> listFiles(List<PartitionName> names) {
    return selection.table.partitions(names).stream()
        .map(partition -> PartitionFiles.list(storage, partition, writes))
        .collect(Collectors.toList());
  }

  /**
   * Describes a writer whose change the listing of a plain table may show in part. There is none if
   * no job publishes, and a second listing then agrees with the first.
   */
  private Optional<String> unsettling(PublicationWatch watch) {
    Optional<String> publisher =
        watch.publisher(
            selection.table.location(),
            partitions.stream()
                .map(files -> files.partition.location())
                .collect(Collectors.toList()));
    return publisher.isPresent()
            || PartitionFiles.areSame(partitions, listFiles(selection.partitions()))
        ? publisher
        : Optional.of("a writer that keeps changing its files");
  }

  /** Hive would show no rows there. An object store keeps no directory that is empty. */
  private void requireDirectory(PartitionFiles files) {
    Path location = files.partition.location();
    if (files.dataFiles.isEmpty()
        && storage.canRename(location, location)
        && !storage.exists(location)) {
      throw LoadException.conflict(
          "The directory %s of %s does not exist, so any rows that it had are missing. Restore it"
              + " or, if it is meant to be empty, create it.",
          location, files.partition.name().describeIn(options.name()));
    }
  }

  @Override
  public synchronized void close() {
    if (transaction != null) {
      transaction.release();
      transaction = null;
    }
    if (manager != null) {
      manager.close();
      manager = null;
    }
  }
}
