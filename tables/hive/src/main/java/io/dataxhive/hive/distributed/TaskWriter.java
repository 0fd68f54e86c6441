package io.dataxhive.hive.distributed;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.RowWriter;
import io.dataxhive.formats.write.Staging;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Stages the rows of one attempt of one task. It never calls the metastore. */
public final class TaskWriter {
  private final Cluster cluster;
  private final Staging staging;
  private final RowWriter rows;
  private final Function<List<DataFile>, TaskFiles> describe;
  private final AtomicBoolean ended = new AtomicBoolean();

  TaskWriter(
      Cluster cluster,
      Staging staging,
      RowWriter rows,
      Function<List<DataFile>, TaskFiles> describe) {
    this.cluster = cluster;
    this.staging = staging;
    this.rows = rows;
    this.describe = describe;
  }

  /** Throws {@link io.dataxhive.formats.convert.BadRowException}, and can go on after it. */
  public void write(Row row) {
    rows.write(row);
  }

  public TaskFiles finish() {
    TaskFiles files = describe.apply(rows.finish());
    if (!ended.compareAndSet(false, true)) {
      throw LoadException.aborted();
    }
    cluster.close();
    return files;
  }

  /** Removes what was written, unless {@link #finish} has returned it. */
  public void abandon() {
    if (ended.compareAndSet(false, true)) {
      rows.abandon();
      staging.discard();
      cluster.close();
    }
  }
}
