package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.WriteOptions;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.parquet.ParquetCalendar;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.text.TextFormat;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.formats.write.WritePlanner;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Destination;
import io.dataxhive.hive.metastore.HiveTable;
import io.dataxhive.hive.metastore.SupportedReleases;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.utils.FileUtils;

/** A table that is reached through HiveServer2, checked against the job's options. */
final class SqlDestination implements Destination {
  private final FileOptions fileOptions;
  private final Cluster cluster;
  private final HiveServer server;
  private final TableSchema table;
  private final List<String> columns;
  private final WritePlan plan;
  private final SqlPartition partition;

  /** The cluster and the session stay the caller's to close. */
  SqlDestination(
      FileOptions fileOptions,
      WriteOptions write,
      Cluster cluster,
      HiveServer server,
      TableName name,
      Description description) {
    this.fileOptions = fileOptions;
    this.cluster = cluster;
    this.server = server;
    HiveTable hiveTable = description.table(name);
    table = hiveTable.schema();
    columns = write.columns();
    requireLoadable();
    Map<String, String> inPath = valuesInPath(fileOptions.path);
    plan = plan(write.partition().withDefaults(inPath));
    requireDelimiter();
    if (description.hasDefaults() && plan.rowLayout().fields().size() < table.columns().size()) {
      throw LoadException.badJob(
          "The job leaves out columns of %s, which has DEFAULT values. Send all columns, or use"
              + " hivewriter.",
          name);
    }
    boolean pathNamesPartition =
        !inPath.isEmpty() && inPath.size() == table.partitionColumns().size();
    partition =
        new SqlPartition(
            server,
            new Storage(cluster),
            description,
            hiveTable,
            plan,
            fileOptions.path,
            pathNamesPartition);
    // Planned again, so that hr=03 is hr=3 for a number.
    if (partition.pathInTable
        && !plan(PartitionSpec.NONE.withDefaults(inPath).withDefaults(staticValues()))
            .scope()
            .equals(plan.scope())) {
      throw LoadException.badJob(
          "The key \"path\" lies in another partition of %s than \"partition\" names. Make them"
              + " agree, or remove \"partition\".",
          name);
    }
  }

  /** Or an older one. */
  private boolean isHive2() {
    return server.isVersion("[012]");
  }

  private void requireLoadable() {
    if (table.isTransactional() && isHive2()) {
      throw SupportedReleases.oldTransactionalTable(table.name());
    }
    if (table.bucketing().isBucketed()) {
      throw LoadException.badJob(
          "%s is bucketed, and LOAD DATA would not sort the rows into buckets. Use hivewriter.",
          table.name());
    }
    if (table.isTransactional() && fileOptions.truncates) {
      throw LoadException.badJob(
          "%s is transactional, so one job's files cannot be told from another's, as writeMode"
              + " \"truncate\" needs. Use \"overwrite\" to replace all rows.",
          table.name());
    }
    FileType stored = table.storage().fileType();
    if (fileOptions.fileType.orElse(stored) != stored) {
      throw LoadException.badJob(
          "The key \"fileType\" is %s, but %s is stored as %s. Remove the key to use the table's.",
          fileOptions.fileType.get(), table.name(), stored);
    }
  }

  private void requireDelimiter() {
    if (plan.format() instanceof TextFormat
        && fileOptions.delimiter() != null
        && !((TextFormat) plan.format()).hasDelimiter(fileOptions.delimiter())) {
      throw LoadException.badJob(
          "The key \"fieldDelimiter\" is not the delimiter of %s. Remove the key to use the"
              + " table's.",
          table.name());
    }
  }

  private Map<String, String> valuesInPath(Path path) {
    Map<String, String> values = new HashMap<>();
    for (String part : path.toUri().getPath().split("/")) {
      String[] pair = part.split("=", 2);
      if (pair.length == 2
          && Column.names(table.partitionColumns()).contains(TableName.normalize(pair[0]))) {
        values.put(TableName.normalize(pair[0]), FileUtils.unescapePathName(pair[1]));
      }
    }
    return values;
  }

  private Map<String, String> staticValues() {
    PartitionName name = plan.scope();
    return IntStream.range(0, name.columns().size())
        .boxed()
        .collect(Collectors.toMap(name.columns()::get, name.values()::get));
  }

  private WritePlan plan(PartitionSpec spec) {
    for (String column : Column.names(table.partitionColumns())) {
      if (spec.value(column) == null) {
        throw LoadException.badJob(
            "The partition column \"%s\" has no value. Give one in \"partition\", or end \"path\""
                + " in %s=VALUE; hivewriter can read it from the rows.",
            column, column);
      }
    }
    WritePlanner planner =
        new WritePlanner(
            new WriteOptions(fileOptions.mode, spec, columns, fileOptions.format),
            () ->
                server.isVersion("3")
                    ? ParquetCalendar.PROLEPTIC_GREGORIAN
                    : isHive2() ? ParquetCalendar.HIVE_2 : ParquetCalendar.HYBRID);
    return planner.forTable(table, cluster.userName(), Collections.emptyMap());
  }

  @Override
  public String describe() {
    return partition.describe();
  }

  @Override
  public WritePlan plan() {
    return plan;
  }

  @Override
  public Committer newCommitter() {
    return new LoadDataCommitter(fileOptions, cluster, server, partition, plan);
  }

  @Override
  public void close() {}
}
