package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.WritePlan;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** A job's connections to one table: to its metastore, and to its file systems. */
public final class TableClient implements AutoCloseable {
  private final Cluster cluster;
  private final Storage storage;
  private final Metastore metastore;
  private final HiveTable table;

  private final Runnable release;
  private final AtomicBoolean closed = new AtomicBoolean();

  private TableClient(Cluster cluster, Metastore metastore, HiveTable table, Runnable release) {
    this.cluster = cluster;
    this.storage = new Storage(cluster);
    this.metastore = metastore;
    this.table = table;
    this.release = release;
  }

  /**
   * Connects for {@code use}, which must see to the closing unless it throws.
   *
   * @param ownsPool whether the pool is closed together with this client
   */
  public static <T> T open(
      MetastorePool pool, boolean ownsPool, TableName name, Function<TableClient, T> use) {
    Runnable release = ownsPool ? pool::close : () -> {};
    try {
      Metastore metastore = pool.borrow();
      Runnable releasePool = release;
      release =
          () -> {
            pool.giveBack(metastore);
            releasePool.run();
          };
      return use.apply(
          new TableClient(pool.cluster(), metastore, HiveTable.load(metastore, name), release));
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  public Cluster cluster() {
    return cluster;
  }

  public Storage storage() {
    return storage;
  }

  public Metastore metastore() {
    return metastore;
  }

  /** The table as it was when the job connected. */
  public HiveTable table() {
    return table;
  }

  public TableSchema schema() {
    return table.schema();
  }

  /** The table's partitions, for a job whose files have the layout {@code written}. */
  public Partitions partitions(FileLayout written) {
    return new Partitions(metastore, storage, table, written, false);
  }

  /** The same for a job that can bring the partitions that it overwrites up to date. */
  public Partitions partitions(WritePlan plan) {
    return new Partitions(
        metastore, storage, table, plan.fileLayout(), plan.mode() == WriteMode.OVERWRITE);
  }

  public Statistics statistics() {
    return new Statistics(metastore, partitions(schema().storage().fileLayout()), table);
  }

  public WriteEvents events() {
    return new WriteEvents(metastore, storage, schema().name());
  }

  public Snapshot snapshot() {
    return Snapshot.take(metastore, schema().name());
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      release.run();
    }
  }
}
