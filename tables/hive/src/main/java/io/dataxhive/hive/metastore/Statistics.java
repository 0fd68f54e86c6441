package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.LockComponentBuilder;
import org.apache.hadoop.hive.metastore.LockRequestBuilder;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;

/**
 * Makes Hive stop answering count(*) and the like from figures that new files outdate, and records
 * those that are certain for its planners. These are never marked as accurate, so no query takes
 * its answer from them.
 *
 * <p>The metastore takes only whole tables and partitions back, which would undo an ALTER made
 * since they were read. So figures are removed only where a lock keeps ALTER out.
 */
public final class Statistics {
  private static final String ACCURATE = "COLUMN_STATS_ACCURATE";

  /** Without these, Hive counts the rows and sizes the files itself. */
  private static final List<String> FIGURES =
      Arrays.asList(
          ACCURATE, Figures.ROWS, "rawDataSize", "totalSize", "numFiles", "numFilesErasureCoded");

  private static final int LOCK_POLLS = 30;
  private static final long LOCK_POLL_MILLIS = 100;

  private final Metastore metastore;
  private final Partitions partitions;

  private final TableName name;
  private final String action;
  private final TableKind kind;
  private final boolean external;

  Statistics(Metastore metastore, Partitions partitions, HiveTable table) {
    this.metastore = metastore;
    this.partitions = partitions;
    this.name = table.schema().name();
    this.kind = table.schema().kind();
    this.external = table.isExternal();
    this.action = "update the statistics of " + name;
  }

  static EnvironmentContext noRecount() {
    return new EnvironmentContext(
        new HashMap<>(Collections.singletonMap("DO_NOT_UPDATE_STATS", "true")));
  }

  /**
   * For a job that holds no lock, and has committed. It does not fail. A writer that arrives
   * meanwhile either removes the figures itself, or is seen by the second look.
   */
  public void record(Figures figures) {
    Cleanup.attempt(
        action,
        () -> {
          Map<PartitionName, Map<String, String>> certain = figures.certain();
          if (certain.isEmpty()) {
            return;
          }
          Runnable write =
              () ->
                  change(
                      certain.keySet(),
                      (partition, parameters) -> {
                        remove(parameters);
                        parameters.putAll(certain.get(partition));
                        return true;
                      });
          if (external) {
            write.run();
          } else {
            holdingOffAlter(kind == TableKind.PLAIN, write, () -> {});
          }
          certain.entrySet().removeAll(figures.certain().entrySet());
          markStale(certain.keySet());
        });
  }

  /** For a job that holds no lock. */
  public void markStale(Collection<PartitionName> touched) {
    if (external && !metastore.isHive2()) {
      // No lock keeps ALTER off such a table, and only Hive 2 answers queries from its figures.
      // So those that Hive has made are not worth the risk.
      Cleanup.attempt(
          action,
          () ->
              change(
                  touched,
                  (partition, parameters) ->
                      parameters.containsKey(Figures.ROWS)
                          && !parameters.containsKey(ACCURATE)
                          && remove(parameters)));
    } else if (haveFigures(touched)) {
      Runnable removal = () -> removeFigures(touched);
      holdingOffAlter(true, removal, removal);
    }
  }

  /** For an open write, which holds a lock. */
  public void markStale(Collection<PartitionName> touched, long writeId) {
    if (!metastore.capabilities().has(Capability.TRANSACTIONAL_STATISTICS)
        || !removeFiguresAs(writeId, touched)) {
      removeFigures(touched);
    }
  }

  /** Returns false if the metastore turns out to take no write id. */
  private boolean removeFiguresAs(long writeId, Collection<PartitionName> touched) {
    String validWriteIds = Snapshot.take(metastore, name).writeIds();
    Consumer<List<? extends TBase<?, ?>>> alter =
        altered ->
            metastore.tryRaw(
                Capability.TRANSACTIONAL_STATISTICS,
                action,
                client -> client.alter(name, altered, noRecount(), writeId, validWriteIds));
    if (touched.contains(PartitionName.NONE)) {
      Table current = currentTable();
      remove(current.getParameters());
      alter.accept(Collections.singletonList(current));
    }
    inBatches(
        touched,
        batch -> {
          batch.forEach(partition -> remove(partition.getParameters()));
          alter.accept(batch);
        });
    return metastore.capabilities().has(Capability.TRANSACTIONAL_STATISTICS);
  }

  static boolean remove(Map<String, String> parameters) {
    return parameters.keySet().removeAll(FIGURES);
  }

  private boolean haveFigures(Collection<PartitionName> touched) {
    return touched.contains(PartitionName.NONE)
        ? remove(currentTable().getParameters())
        : partitions.fetch(touched).values().stream()
            .anyMatch(partition -> remove(partition.getParameters()));
  }

  private void removeFigures(Collection<PartitionName> touched) {
    change(touched, (partition, parameters) -> remove(parameters));
  }

  /** {@code edit} returns whether it has changed the parameters. */
  private void change(
      Collection<PartitionName> touched, BiPredicate<PartitionName, Map<String, String>> edit) {
    if (touched.contains(PartitionName.NONE)) {
      Table current = currentTable();
      if (edit.test(PartitionName.NONE, current.getParameters())) {
        metastore.run(
            action,
            client ->
                client.alter_table_with_environmentContext(
                    name.database(), name.table(), current, noRecount()));
      }
    }
    Partitions.inBatches(
        new ArrayList<>(touched),
        names -> {
          Map<PartitionName, Partition> batch = partitions.fetch(names);
          batch
              .entrySet()
              .removeIf(one -> !edit.test(one.getKey(), one.getValue().getParameters()));
          if (!batch.isEmpty()) {
            List<Partition> changed = new ArrayList<>(batch.values());
            metastore.run(
                action,
                client ->
                    client.alter_partitions(name.database(), name.table(), changed, noRecount()));
          }
        });
  }

  /**
   * The lock holds up all later statements even while it is queued. So it is waited for only as
   * long as an earlier ALTER may take, and not until a long query has ended.
   *
   * @param exclusive false for a lock that holds up no query, but lets SET TBLPROPERTIES pass
   * @param withoutLock runs in place of {@code work} if the lock is still queued
   */
  private void holdingOffAlter(boolean exclusive, Runnable work, Runnable withoutLock) {
    LockComponentBuilder component = new LockComponentBuilder();
    LockRequest request =
        new LockRequestBuilder("datax-hive: statistics")
            .setUser(metastore.userName())
            .addLockComponent(
                (exclusive ? component.setExclusive() : component.setShared())
                    .setDbName(name.database())
                    .setTableName(name.table())
                    .setOperationType(DataOperationType.NO_TXN)
                    .setIsTransactional(false)
                    .build())
            .build();
    AtomicLong lock = new AtomicLong();
    // A metastore without transactions has no tables for locks.
    boolean locked =
        metastore.keepsLocks()
            && Cleanup.attempt(
                "lock " + name + " against ALTER",
                () -> lock.set(metastore.call(action, client -> client.lock(request).getLockid())));
    try {
      boolean waiting = locked && isWaiting(lock.get());
      for (int poll = 0; waiting && poll < LOCK_POLLS; poll++) {
        Background.pause(LOCK_POLL_MILLIS, action);
        waiting = isWaiting(lock.get());
      }
      (waiting ? withoutLock : work).run();
    } finally {
      if (locked) {
        Cleanup.attempt(
            "unlock " + name, () -> metastore.run(action, client -> client.unlock(lock.get())));
      }
    }
  }

  private boolean isWaiting(long lock) {
    return metastore.call(action, client -> client.checkLock(lock)).getState() == LockState.WAITING;
  }

  private Table currentTable() {
    return metastore.call(action, client -> TableReader.definition(client, name));
  }

  private void inBatches(Collection<PartitionName> touched, Consumer<List<Partition>> work) {
    Partitions.inBatches(
        new ArrayList<>(touched),
        batch -> {
          List<Partition> registered = new ArrayList<>(partitions.fetch(batch).values());
          if (!registered.isEmpty()) {
            work.accept(registered);
          }
        });
  }
}
