package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.LockWait;
import io.dataxhive.formats.hadoop.Liveness;
import io.dataxhive.formats.hadoop.Silences;
import io.dataxhive.formats.schema.PartitionName;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.LockComponentBuilder;
import org.apache.hadoop.hive.metastore.LockRequestBuilder;
import org.apache.hadoop.hive.metastore.api.CompactionType;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.NoSuchTxnException;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.TxnInfo;
import org.apache.hadoop.hive.metastore.api.TxnState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job's dealings with the metastore's transactions and locks on one table. */
public final class TransactionManager implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TransactionManager.class);
  private static final Pattern AGENT =
      Pattern.compile("datax-hive (" + Liveness.ID_PATTERN + ").*");
  private static final String HOLD_POLICY = "datax-hive";
  private static final String HOLD_AGENT =
      "datax-hive: do not abort; the next hivewriter job on this table ends this";
  private static final long SILENCE_MILLIS = 9 * Heartbeat.LONGEST_BEAT_MILLIS;

  final Metastore metastore;
  final TableName table;
  final Heartbeat heartbeat;
  final Runnable whileWaiting;
  private final Liveness liveness = new Liveness();
  private final long waitSeconds;
  private final AtomicInteger agents = new AtomicInteger();

  private final Silences silences = new Silences();

  private volatile boolean leftOpen;

  public TransactionManager(
      Metastore metastore, TableName table, long waitSeconds, Runnable whileWaiting) {
    this.whileWaiting = whileWaiting;
    this.metastore = metastore;
    this.table = table;
    this.waitSeconds = waitSeconds;
    this.heartbeat = new Heartbeat(metastore);
  }

  /** A name for locks that tells other jobs whose they are. */
  public String newAgent() {
    return "datax-hive " + liveness.id() + " " + agents.incrementAndGet();
  }

  public LockWait newWait() {
    return new LockWait(table, waitSeconds);
  }

  /**
   * Takes charge of the transaction that another library has opened and locked as {@code agent}.
   */
  public Transaction adopt(String agent, long writeId) {
    long id =
        locks().stream()
            .filter(lock -> agent.equals(lock.getAgentInfo()))
            .mapToLong(ShowLocksResponseElement::getTxnid)
            .max()
            .orElseThrow(
                () ->
                    LoadException.transientConflict(
                        "The job's lock on %s is gone: someone has aborted its transaction. Run the"
                            + " job again.",
                        table));
    return new Transaction(this, id, writeId);
  }

  private List<ShowLocksResponseElement> locks() {
    return metastore
        .raw("read the locks on " + table, client -> client.locks(table.database()))
        .stream()
        .filter(lock -> lock.getTablename() == null || lock.getTablename().equals(table.table()))
        .collect(Collectors.toList());
  }

  /** Aborts the transactions of dead jobs on the table, and describes who else holds locks. */
  public String clearDeadHolders() {
    return holders(true);
  }

  /** Describes who else holds locks on the table. */
  synchronized String holders(boolean abortsDead) {
    Set<String> holders = new TreeSet<>();
    Map<Long, String> otherJobs = new HashMap<>();
    for (ShowLocksResponseElement lock : locks()) {
      Matcher agent = AGENT.matcher(Objects.toString(lock.getAgentInfo(), ""));
      if (agent.matches() && agent.group(1).equals(liveness.id())) {
        continue;
      }
      if (agent.matches()) {
        otherJobs.put(lock.getTxnid(), agent.group(1));
      }
      if (lock.getState() == LockState.ACQUIRED) {
        holders.add(
            String.format(
                Locale.ROOT,
                "%s@%s (transaction %d, %s)",
                lock.getUser(),
                lock.getHostname(),
                lock.getTxnid(),
                lock.getAgentInfo()));
      }
    }
    if (abortsDead && !otherJobs.isEmpty()) {
      metastore
          .call("read the open transactions", client -> client.showTxns().getOpen_txns())
          .stream()
          .filter(open -> otherJobs.containsKey(open.getId()))
          .filter(open -> Liveness.isKnownDead(otherJobs.get(open.getId())) || isSilent(open))
          // Newest first, so that a base's writer ends before the holder of its lock.
          .map(TxnInfo::getId)
          .sorted(Comparator.reverseOrder())
          .forEach(this::abortDead);
      otherJobs.values().stream().filter(Liveness::isKnownDead).forEach(Liveness::forget);
    }
    return holders.isEmpty() ? "a transaction that is just ending" : String.join(", ", holders);
  }

  /** Returns the open transactions of other jobs on the table, each with its job's id. */
  private Map<TxnInfo, String> listJobTransactions() {
    Map<Long, String> jobIds = new HashMap<>();
    for (ShowLocksResponseElement lock : locks()) {
      Matcher agent = AGENT.matcher(Objects.toString(lock.getAgentInfo(), ""));
      if (agent.matches() && !agent.group(1).equals(liveness.id())) {
        jobIds.put(lock.getTxnid(), agent.group(1));
      }
    }
    return jobIds.isEmpty()
        ? Collections.emptyMap()
        : metastore
            .call("read the open transactions", client -> client.showTxns().getOpen_txns())
            .stream()
            .filter(open -> jobIds.containsKey(open.getId()) && open.getState() == TxnState.OPEN)
            .collect(Collectors.toMap(open -> open, open -> jobIds.get(open.getId())));
  }

  /**
   * Describes the transactions of orphaned jobs. It trusts this machine's clock, and aborts none.
   */
  public List<String> describeOrphanedTransactions() {
    long minHeartbeatTime = System.currentTimeMillis() - SILENCE_MILLIS;
    return listJobTransactions().entrySet().stream()
        .filter(
            entry ->
                Liveness.isKnownDead(entry.getValue())
                    || entry.getKey().getLastHeartbeatTime() < minHeartbeatTime)
        .map(Map.Entry::getKey)
        .map(
            open ->
                "transaction " + open.getId() + " of " + open.getUser() + "@" + open.getHostname())
        .sorted()
        .collect(Collectors.toList());
  }

  /** Waits until each other job has sent a heartbeat or has been aborted for the lack of one. */
  public void abortOrphanedTransactions() {
    // A TxnInfo equals another only if their heartbeat times do.
    Set<TxnInfo> withoutHeartbeat = new HashSet<>(listJobTransactions().keySet());
    LockWait wait = newWait();
    while (!withoutHeartbeat.isEmpty()) {
      String holders = clearDeadHolders();
      withoutHeartbeat.retainAll(listJobTransactions().keySet());
      if (!withoutHeartbeat.isEmpty()) {
        wait.pause(holders);
      }
    }
  }

  /** A job that was only stalled then fails at its commit. */
  private boolean isSilent(TxnInfo open) {
    return silences.millis(open.getId(), open.getLastHeartbeatTime()) > SILENCE_MILLIS;
  }

  private void abortDead(long transaction) {
    LOG.info("Aborting transaction {} on {}: its job is dead", transaction, table);
    abort(transaction);
  }

  /**
   * Puts read locks on partitions until {@link #endHold} with the same key. Of all transactions,
   * only those of replication never time out.
   */
  public void holdWithoutTimeOut(long key, Collection<PartitionName> partitions) {
    long id =
        metastore.call(
            "open a transaction",
            client ->
                client
                    .replOpenTxn(HOLD_POLICY, Collections.singletonList(key), metastore.userName())
                    .get(0));
    // Never waited for: the cleaner heeds waiting locks too.
    Partitions.inBatches(
        partitions.stream()
            .map(partition -> component(partition, LockType.SHARED_READ, DataOperationType.NO_TXN))
            .collect(Collectors.toList()),
        batch -> request(id, HOLD_AGENT, batch));
  }

  public void endHold(long key) {
    metastore.run(
        "unlock " + table,
        client -> {
          try {
            client.replRollbackTxn(key, HOLD_POLICY);
          } catch (NoSuchTxnException abortedByHand) {
            LOG.warn("Someone has aborted the transaction that guarded {}", table);
          }
        });
  }

  public void requestMinorCompaction(PartitionName partition) {
    metastore.call(
        "request a compaction of " + table,
        client ->
            client.compact2(
                table.database(),
                table.table(),
                partition.isNone() ? null : partition.path(),
                CompactionType.MINOR,
                null));
  }

  LockComponent component(PartitionName partition, LockType type, DataOperationType operation) {
    LockComponent component =
        new LockComponentBuilder()
            .setDbName(table.database())
            .setTableName(table.table())
            .setPartitionName(partition.isNone() ? null : partition.path())
            .setOperationType(operation)
            .setIsTransactional(true)
            .build();
    component.setType(type);
    return component;
  }

  LockResponse request(long transaction, String agent, List<LockComponent> components) {
    LockRequest request =
        new LockRequestBuilder(agent)
            .setUser(metastore.userName())
            .setTransactionId(transaction)
            .build();
    request.setComponent(components);
    return metastore.call("lock " + table, client -> client.lock(request));
  }

  long open() {
    long id = metastore.call("open a transaction", client -> client.openTxn(metastore.userName()));
    heartbeat.add(id);
    return id;
  }

  /** If the metastore cannot be told, the next job or the metastore's time-out does it. */
  boolean abort(long transaction) {
    heartbeat.remove(transaction);
    boolean aborted =
        Cleanup.attempt(
            "abort transaction " + transaction,
            () -> metastore.run("reach the metastore", client -> client.rollbackTxn(transaction)));
    leftOpen |= !aborted;
    return aborted;
  }

  public void mayBeLeftOpen() {
    leftOpen = true;
  }

  @Override
  public void close() {
    heartbeat.close();
    liveness.end(!leftOpen);
  }
}
