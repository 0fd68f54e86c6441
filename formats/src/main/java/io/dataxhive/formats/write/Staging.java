package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** The directory where a load's files lie, unseen by readers, until the commit. */
public final class Staging {
  /** With Hadoop's 4 KB, a local disk gets a system call for each small write of Parquet's. */
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Storage storage;
  private final Path root;
  private final Set<FSDataOutputStream> open = new HashSet<>();
  private boolean stopped;

  public Staging(Storage storage, Path root) {
    this.storage = storage;
    this.root = root;
  }

  public Path root() {
    return root;
  }

  public Path directory(PartitionName partition) {
    return partition.under(new Path(root, "new"));
  }

  /** Where the partition's delete delta is made. */
  public Path deletes(PartitionName partition) {
    return partition.under(new Path(root, "deletes"));
  }

  public Path file(PartitionName partition, String name) {
    return Storage.child(directory(partition), name);
  }

  public Path path(DataFile file) {
    return file(file.partition(), file.name());
  }

  /** Refuses after {@link #stop}: a failed job's tasks run on while it is cleaned up. */
  public synchronized FSDataOutputStream create(Path file) {
    if (stopped) {
      throw LoadException.aborted();
    }
    FSDataOutputStream out = storage.create(file, fs -> fs.create(file, false, BUFFER_BYTES));
    open.add(out);
    return out;
  }

  public synchronized void closed(FSDataOutputStream out) {
    open.remove(out);
  }

  public synchronized void stop() {
    stopped = true;
    open.forEach(out -> Cleanup.attempt("close a file in " + root, out::close));
    open.clear();
  }

  public void discard() {
    stop();
    Cleanup.attempt("remove " + root, () -> storage.delete(root));
  }
}
