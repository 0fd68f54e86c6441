package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.metastore.ReadableTable;
import io.dataxhive.hive.metastore.ReleaseRules;
import io.dataxhive.hive.metastore.Snapshot;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.read.TableFiles;
import io.dataxhive.runtime.table.Summary;
import java.util.List;
import java.util.Optional;

/** A table whose rows are changed by key, through the protocol of its kind. */
public abstract class MergeTarget implements AutoCloseable {
  final TableClient client;
  private final PartitionSpec scope;
  private final ReadRules rules;

  MergeTarget(TableClient client, PartitionSpec scope, KeyOptions options) {
    this.client = client;
    this.scope = scope;
    // A reader may guess the zone, but a rewrite would make a wrong guess last.
    rules =
        ReleaseRules.forReading(
            client.metastore(),
            () ->
                options
                    .zone()
                    .orElseThrow(
                        () ->
                            LoadException.badJob(
                                "Its timestamps name no time zone. Set the writer's \"timeZone\" to"
                                    + " the zone in which HiveServer2 runs.")));
  }

  /** For a dry run, which writes nothing. */
  public abstract void check();

  /** Takes what the job needs. Returns false if its label has landed before. */
  public abstract boolean begin();

  /** After {@link #begin} returned true: whether a concurrent job has since committed the label. */
  public abstract boolean isCommittedByOtherJob();

  /** The files that the table has now. */
  abstract TableFiles list();

  /** The same, as the ground for one {@link #commit}. */
  abstract TableFiles beginAttempt();

  /**
   * Writes and commits, with the outcomes of {@link Committer#commit}. Returns false if another
   * writer came between, so that nothing has landed and a new attempt is to begin.
   */
  abstract boolean commit(
      TableFiles scanned, List<PartitionChange> changes, ChangeWriter writer, Summary summary);

  /** The files as the commit has left them, unless someone has changed them since. */
  abstract Optional<TableFiles> listAfterCommit();

  @Override
  public abstract void close();

  final List<PartitionName> partitionNames() {
    return TableFiles.partitionNames(currentTable(), scope);
  }

  final TableFiles list(Snapshot writes) {
    return new TableFiles(currentTable(), client.storage(), rules, scope, writes);
  }

  /** A row that is written anew would lose its value in a column that has been added. */
  final ReadableTable currentTable() {
    TableSchema planned = client.schema();
    ReadableTable table = new ReadableTable(client.metastore(), planned.name());
    if (!table.columns().toString().equals(planned.columns().toString())
        || table.kind() != planned.kind()) {
      throw LoadException.transientConflict(
          "%s was altered or replaced while the job ran. No rows were changed. Run the job again.",
          planned.name());
    }
    return table;
  }
}
