package io.dataxhive.hive.load;

import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.acid.AcidTable;
import io.dataxhive.hive.directory.DirectoryCommitter;
import io.dataxhive.hive.directory.PublicationWatch;
import io.dataxhive.hive.merge.CheckpointStore;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.read.PartitionFiles;
import io.dataxhive.hive.read.TableFiles;
import io.dataxhive.runtime.table.TableStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Inspects a table, or the partitions that a job names, and recovers it without a load. */
public final class TableMaintenance {
  private final HiveDestination destination;
  private final TableClient client;
  private final TableSchema table;
  private final PartitionSpec scope;

  /** The directory of the static partition, or else the table's. */
  private final Path directory;

  TableMaintenance(HiveDestination destination, PartitionSpec scope, Path directory) {
    this.destination = destination;
    this.scope = scope;
    this.directory = directory;
    client = destination.client();
    table = client.schema();
  }

  /** Whether the destination's overwrite would remove rows if it wrote none. */
  public boolean containsRowsToReplace() {
    WritePlan plan = destination.plan();
    Collection<Path> locations =
        client.partitions(plan).locate(plan.partitionsChangedBy(Collections.emptyList())).values();
    if (!table.isTransactional()) {
      return locations.stream()
          .anyMatch(location -> !client.storage().listVisible(location).isEmpty());
    }
    Snapshot snapshot = client.snapshot();
    try (AcidTable acid = destination.newAcidTable(plan)) {
      return locations.stream().anyMatch(location -> acid.containsRows(location, snapshot));
    }
  }

  public TableStatus getStatus() {
    TableFiles files = TableContents.listFiles(client.metastore(), table, scope);
    return new TableStatus(
        destination.describe(),
        files.partitions().stream()
            .flatMapToLong(PartitionFiles::streamModificationTimes)
            .mapToObj(Instant::ofEpochMilli)
            .max(Comparator.naturalOrder()),
        CheckpointStore.findOffset(client.storage(), table.location(), destination.plan(), files),
        files.partitions().stream().mapToLong(PartitionFiles::countDeltas).sum(),
        describeOrphanedResources());
  }

  private List<String> describeOrphanedResources() {
    List<String> resources = new ArrayList<>();
    if (table.isTransactional()) {
      try (AcidTable acid = destination.newAcidTable(destination.plan())) {
        resources.addAll(acid.transactions().describeOrphanedTransactions());
        acid.recovery()
            .listOrphanedStagings()
            .forEach(staging -> resources.add("staging directory " + staging.getName()));
      }
    } else {
      PublicationWatch watch = new PublicationWatch(client.storage(), table.name());
      Stream.of(table.location(), directory)
          .distinct()
          .forEach(root -> resources.addAll(watch.describeOrphanedJobs(root)));
    }
    return resources;
  }

  /** A job on another machine counts as orphaned only after its heartbeat timeout. */
  private boolean hasPublishingJob() {
    return new PublicationWatch(client.storage(), table.name())
        .publisher(table.location(), Collections.singleton(directory))
        .isPresent();
  }

  /** Does what a job does before it writes. It may wait for another job's heartbeat timeout. */
  public void recover() {
    if (table.isTransactional()) {
      try (AcidTable acid = destination.newAcidTable(destination.plan())) {
        acid.transactions().abortOrphanedTransactions();
        acid.recovery().cleanUpAfterDeadJobs();
      }
    } else if (!describeOrphanedResources().isEmpty() || hasPublishingJob()) {
      try (DirectoryCommitter committer = destination.newDirectoryCommitter(Optional.empty())) {
        committer.openStaging();
        committer.betweenPublications(() -> null);
      }
    }
  }
}
