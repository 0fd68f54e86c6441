package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.metastore.api.NoSuchTxnException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a job's open transactions alive, on a connection of its own. */
public final class Heartbeat implements AutoCloseable {
  /** Other jobs count on this pace to tell a dead job from a live one. */
  static final long LONGEST_BEAT_MILLIS = 5000;

  private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);

  private final Metastore metastore;
  private final ScheduledExecutorService timer = Background.timer("heartbeat");

  private final NavigableSet<Long> open = new ConcurrentSkipListSet<>();
  private Metastore connection;

  Heartbeat(Metastore metastore) {
    this.metastore = metastore;
    long beat = Math.min(metastore.transactionTimeoutMillis() / 4, LONGEST_BEAT_MILLIS);
    timer.scheduleWithFixedDelay(this::beatAll, beat, beat, TimeUnit.MILLISECONDS);
  }

  void add(long transaction) {
    open.add(transaction);
  }

  void remove(long transaction) {
    open.remove(transaction);
  }

  /**
   * The oldest comes first and last. Wherever a kill falls, a lock's holder then does not time out
   * before the write that it covers.
   */
  private void beatAll() {
    List<Long> round = new ArrayList<>(open);
    round.forEach(this::beat);
    if (round.size() > 1) {
      beat(round.get(0));
    }
  }

  private void beat(long transaction) {
    try {
      if (connection == null) {
        connection = metastore.another();
      }
      connection.run(
          "keep transaction " + transaction + " alive", client -> client.heartbeat(transaction, 0));
    } catch (LoadException e) {
      if (open.contains(transaction) && !(e.getCause() instanceof NoSuchTxnException)) {
        LOG.warn(e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    open.clear();
    timer.execute(() -> Optional.ofNullable(connection).ifPresent(Metastore::close));
    timer.shutdown();
  }
}
