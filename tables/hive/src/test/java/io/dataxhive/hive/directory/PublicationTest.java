package io.dataxhive.hive.directory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.Staging;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublicationTest {
  private final Cluster cluster = new Cluster(new ClusterOptions(new Options(Map.of())));
  private final Storage storage = new Storage(cluster);
  @TempDir File folder;

  @AfterEach
  void close() {
    cluster.close();
  }

  private Path table(String name) {
    return new Path("file:" + new File(folder, name));
  }

  /** Publishes one file in each of so many new partitions. */
  private List<Path> publish(Path table, int partitions, Runnable afterFilesMoved) {
    storage.makeDirectory(table);
    try (Workspace workspace = new Workspace(cluster, 1, PlainTable.Updates.UNKNOWN)) {
      Staging staging = workspace.open(table, table);
      IntStream.range(0, partitions).forEach(i -> storage.touch(new Path(staging.root(), "f" + i)));
      return workspace.withPublishLock(
          () ->
              Publication.run(
                  storage,
                  workspace,
                  plan ->
                      IntStream.range(0, partitions)
                          .forEach(
                              i ->
                                  plan.add(
                                      new Path(staging.root(), "f" + i),
                                      new Path(table, "dt=" + i))),
                  directory -> directory,
                  afterFilesMoved));
    }
  }

  private long userCpuFor(int partitions) {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadUserTime();
    assertThat(publish(table("t" + partitions), partitions, () -> {})).hasSize(partitions);
    return ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() - start;
  }

  /**
   * It compares this thread's own work, not time: a square law would make that 100 times as much.
   */
  @Test
  void tenTimesThePartitionsTakeAboutTenTimesTheWork() {
    long small = userCpuFor(2_000);
    assertThat(userCpuFor(20_000)).isLessThan(25 * small);
  }

  @Test
  void aFileThatIsRemovedBeforeTheCommitTakesTheOthersWithIt() {
    Path table = table("t");
    assertThatThrownBy(() -> publish(table, 3, () -> storage.delete(new Path(table, "dt=1"))))
        .hasMessageContainingAll("Another writer removed", "dt=1/f1");
    assertThat(storage.list(table)).isEmpty();
  }
}
