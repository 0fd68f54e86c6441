package io.dataxhive.hive.metastore;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.formats.hadoop.Cluster;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** A job's login and metastore connections, which its tables use one after another. */
public final class MetastorePool implements AutoCloseable {
  private final Cluster cluster;
  private final String uris;
  private final Deque<Metastore> idle = new ArrayDeque<>();
  private boolean closed;

  public MetastorePool(ClusterOptions login, String uris) {
    this.cluster = new Cluster(login);
    this.uris = uris;
  }

  Cluster cluster() {
    return cluster;
  }

  Metastore borrow() {
    synchronized (this) {
      if (!idle.isEmpty()) {
        return idle.pop();
      }
    }
    return Metastore.connect(cluster, uris);
  }

  synchronized void giveBack(Metastore metastore) {
    if (closed) {
      metastore.close();
    } else {
      idle.push(metastore);
    }
  }

  public <T> T use(Function<Metastore, T> work) {
    Metastore metastore = borrow();
    try {
      return work.apply(metastore);
    } finally {
      giveBack(metastore);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(Metastore::close);
    idle.clear();
    cluster.close();
  }
}
