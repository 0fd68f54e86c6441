package io.dataxhive.hive.load;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.formats.write.WritePlanner;
import io.dataxhive.hive.acid.AcidCommitter;
import io.dataxhive.hive.acid.AcidTable;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Destination;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.hive.directory.DirectoryCommitter;
import io.dataxhive.hive.directory.MetastoreTable;
import io.dataxhive.hive.merge.MergePlan;
import io.dataxhive.hive.merge.PlainTarget;
import io.dataxhive.hive.merge.TransactionalTarget;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.MetastorePool;
import io.dataxhive.hive.metastore.PrimaryKey;
import io.dataxhive.hive.metastore.ReadableTable;
import io.dataxhive.hive.metastore.ReleaseRules;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.UnpaddedPartitions;
import io.dataxhive.hive.read.TableFiles;
import io.dataxhive.runtime.table.ChangeSource;
import io.dataxhive.runtime.table.KeyedLoad;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;

/** A table of a metastore. This is the one place that picks a protocol by the kind of table. */
public final class HiveDestination implements Destination {
  private final TableClient client;
  private final TableOptions options;
  private final WritePlan plan;

  /** The directory of the static partition, or else the table's. */
  private final Path directory;

  private HiveDestination(TableClient client, TableOptions options, WritePlan plan) {
    this.client = client;
    this.options = options;
    this.plan = plan;
    directory =
        client.partitions(plan).locate(Collections.singleton(plan.scope())).get(plan.scope());
    // Reaches the file system before any row is read.
    client.storage().exists(directory);
  }

  /** Connects to the table, and plans the job against it. */
  public static HiveDestination open(ClusterOptions login, TableOptions options) {
    return open(login, options, UnaryOperator.identity());
  }

  /** The same with a changed plan. */
  public static HiveDestination open(
      ClusterOptions login, TableOptions options, UnaryOperator<WritePlan> change) {
    return open(new MetastorePool(login, options.metastoreUris()), true, options, change);
  }

  /** For one of several tables that share a pool, which stays open. */
  public static HiveDestination open(MetastorePool pool, TableOptions options) {
    return open(pool, false, options, UnaryOperator.identity());
  }

  /** The same for an overwrite that also empties the dynamic partitions that get no rows. */
  public static HiveDestination openToReplaceAll(MetastorePool pool, TableOptions options) {
    List<PartitionName> partitions =
        pool.use(
            metastore ->
                TableFiles.partitionNames(
                    new ReadableTable(metastore, options.name()), options.write().partition()));
    return open(pool, false, options, plan -> plan.withReplacedPartitions(partitions));
  }

  private static HiveDestination open(
      MetastorePool pool, boolean ownsPool, TableOptions options, UnaryOperator<WritePlan> change) {
    return TableClient.open(
        pool,
        ownsPool,
        options.name(),
        client -> {
          Metastore metastore = client.metastore();
          WritePlan plan =
              plan(
                  metastore,
                  client.schema(),
                  options,
                  UnpaddedPartitions.of(metastore, client.schema()));
          return new HiveDestination(client, options, change.apply(plan));
        });
  }

  static WritePlan plan(
      Metastore metastore,
      TableSchema table,
      TableOptions options,
      Map<PartitionName, PartitionName> unpadded) {
    WritePlanner planner =
        new WritePlanner(options.write(), () -> ReleaseRules.calendar(metastore));
    return planner.forTable(table, metastore.userName(), unpadded);
  }

  @Override
  public String describe() {
    return client.schema().describe(plan.scope());
  }

  @Override
  public WritePlan plan() {
    return plan;
  }

  public TableClient client() {
    return client;
  }

  /** A partition with a location of its own may lie on another file system, or in another zone. */
  public Path stagingParent() {
    Path table = client.schema().location();
    return Storage.isWithin(directory, table) ? table : directory;
  }

  /** It heeds the job's label. */
  @Override
  public Committer newCommitter() {
    return newCommitter(jobsLabel());
  }

  private Optional<Label> jobsLabel() {
    return options
        .label()
        .map(text -> Label.named(text, client.storage(), client.schema(), plan.scope()));
  }

  /** It commits nothing if {@code label} has landed before. */
  public Committer newCommitter(Optional<Label> label) {
    return client.schema().isTransactional()
        ? new AcidCommitter(newAcidTable(plan), label)
        : newDirectoryCommitter(label);
  }

  DirectoryCommitter newDirectoryCommitter(Optional<Label> label) {
    return new DirectoryCommitter(
        client.cluster(),
        new MetastoreTable(client, plan, directory),
        plan,
        OutputFileFactory::hiveName,
        label,
        options.lockWaitSeconds());
  }

  /** For a job by key. The result closes this destination. */
  public KeyedLoad newMergeLoad(KeyOptions keys, ChangeSource source) {
    try {
      TableSchema table = client.schema();
      MergePlan merge =
          new MergePlan(
              table.name(),
              plan,
              keys,
              source,
              keys.primaryKey().isEmpty()
                  ? PrimaryKey.of(client.metastore(), table.name())
                  : Collections.emptyList());
      if (!table.isTransactional()) {
        return new MergeLoad(
            this,
            merge,
            new PlainTarget(client, newDirectoryCommitter(jobsLabel()), options, keys));
      }
      WritePlan committed =
          table.kind() == TableKind.FULL_ACID ? plan : plan.withMode(WriteMode.OVERWRITE);
      return new MergeLoad(
          this,
          merge,
          new TransactionalTarget(
              client, new AcidCommitter(newAcidTable(committed), jobsLabel()), options, keys));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** For a load that commits many times, and closes the result. */
  public AcidTable openForStreaming() {
    if (client.schema().kind() != TableKind.FULL_ACID) {
      throw LoadException.badJob(
          "%s is not a full ACID table, which commit \"streaming\" needs. Use commit \"job\".",
          client.schema().name());
    }
    if (options.label().isPresent()) {
      throw LoadException.badJob(
          "A \"label\" needs one commit for the whole job. Remove it, or use commit \"job\".");
    }
    return newAcidTable(plan);
  }

  public TableMaintenance getMaintenance() {
    return new TableMaintenance(this, options.write().partition(), directory);
  }

  AcidTable newAcidTable(WritePlan committed) {
    return new AcidTable(client, committed, stagingParent(), options.lockWaitSeconds());
  }

  @Override
  public void close() {
    client.close();
  }
}
