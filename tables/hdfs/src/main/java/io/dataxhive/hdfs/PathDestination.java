package io.dataxhive.hdfs;

import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Destination;

/** The directory of a job that names no table. */
final class PathDestination implements Destination {
  private final FileOptions fileOptions;
  private final Cluster cluster;
  private final WritePlan plan;

  /** Closing it closes the cluster. */
  PathDestination(FileOptions fileOptions, Cluster cluster, WritePlan plan) {
    this.fileOptions = fileOptions;
    this.cluster = cluster;
    this.plan = plan;
  }

  @Override
  public String describe() {
    return fileOptions.path.toString();
  }

  @Override
  public WritePlan plan() {
    return plan;
  }

  @Override
  public Committer newCommitter() {
    return fileOptions.newCommitter(
        cluster,
        new BareDirectory(new Storage(cluster), fileOptions.path, fileOptions.oldFilePrefix()),
        plan);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
