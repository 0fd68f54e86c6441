package io.dataxhive.hive.acid;

import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.hive.metastore.Transaction;
import io.dataxhive.hive.metastore.TransactionManager;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Keeps Hive 3's cleaner away from bases whose transaction has not committed: it takes an aborted
 * base for valid, and deletes the rows below it. It does wait for locks, so the guard holds some in
 * transactions that outlive a killed job: two, so that aborting one does no harm. A file in the
 * staging names them for whoever cleans up.
 */
final class CleanerGuard {
  private final TransactionManager transactions;
  private final Storage storage;
  private final Path file;

  /** Its own job remembers it too, as a job that takes it for dead removes the file. */
  private List<String> raised = Collections.emptyList();

  CleanerGuard(TransactionManager transactions, Storage storage, Path staging) {
    this.transactions = transactions;
    this.storage = storage;
    this.file = new Path(staging, "guard");
  }

  void raise(Transaction writer, Collection<PartitionName> partitions) {
    raised = Arrays.asList(Long.toString(writer.id()), Long.toString(-writer.id()));
    storage.writeLines(file, raised);
    raised.forEach(key -> transactions.holdWithoutTimeOut(Long.parseLong(key), partitions));
  }

  /** Only once the bases are committed or gone. Does nothing if no guard was raised. */
  void lift() {
    end(raised);
  }

  /** The same, for the guard that a dead job has raised in this staging. */
  void liftForDeadJob() {
    end(storage.readLines(file));
  }

  private void end(List<String> keys) {
    keys.forEach(key -> transactions.endHold(Long.parseLong(key)));
  }
}
