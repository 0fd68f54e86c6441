package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.options.WriteOptions;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.load.StagedLoad;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.RowSink;
import io.dataxhive.runtime.table.Summary;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** A load with a HiveServer2 session: preSql, then the files and their table, then postSql. */
final class SqlLoad implements Load {
  static final List<String> KEYS =
      Arrays.asList("database", "table", "partition", "ds", "preSql", "postSql");

  private final List<String> preSql;
  private final List<String> postSql;
  private final Cluster cluster;
  private FileOptions fileOptions;
  private HiveServer server;

  /** These two are null for a job that names no table. */
  private TableName table;

  private WriteOptions write;

  /** Null while the table is still to be created by preSql. */
  private Load load;

  SqlLoad(Options options) {
    preSql = statements(options, "preSql");
    postSql = statements(options, "postSql");
    this.cluster = new Cluster(new ClusterOptions(options));
    try {
      fileOptions = new FileOptions(options, cluster.conf().get("fs.defaultFS"));
      server = new HiveServer(options, cluster);
      if (options.has("table")) {
        table =
            TableOptions.tableName(
                options,
                server.run("find the session's database", "SELECT current_database()").get(0)[0]);
        write =
            new WriteOptions(
                fileOptions.mode,
                PartitionSpec.of(options),
                TableOptions.columnNames(options),
                fileOptions.format);
        load = planTable(preSql.isEmpty());
      } else {
        refuseTransactionalPath();
        load =
            new StagedLoad(
                new PathDestination(fileOptions, cluster, JobColumns.plan(options, fileOptions)));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private Load planTable(boolean mustExist) {
    Optional<Description> description = Description.ofTable(server, table);
    if (!description.isPresent() && mustExist) {
      throw LoadException.badJob(
          "The table %s does not exist. Create it, or correct \"database\" and \"table\".", table);
    }
    return description
        .map(
            found ->
                new StagedLoad(
                    new SqlDestination(fileOptions, write, cluster, server, table, found)))
        .orElse(null);
  }

  /** The files cannot show what a table without rows is, so Hive is asked, by its usual layout. */
  private void refuseTransactionalPath() {
    Path directory = TransactionalPaths.tableOf(fileOptions.path);
    if (directory.isRoot()) {
      return;
    }
    String parent = directory.getParent().getName();
    String database = parent.endsWith(".db") ? parent.replaceFirst("\\.db$", "") : "default";
    if (!(database + directory.getName()).matches("\\w+")) {
      return;
    }
    TableName name = new TableName(database, directory.getName());
    Optional<TableSchema> found;
    try {
      found =
          Description.ofTable(server, name).map(description -> description.table(name).schema());
    } catch (LoadException notThisJobsTable) {
      return;
    }
    if (found.isPresent()
        && found.get().isTransactional()
        && found.get().location().toUri().getPath().equals(directory.toUri().getPath())) {
      throw TransactionalPaths.refusal(fileOptions.path);
    }
  }

  private static List<String> statements(Options options, String key) {
    return options.list(key).stream()
        .map(sql -> String.valueOf(sql).replaceFirst("[;\\s]+$", "").trim())
        .filter(sql -> !sql.isEmpty())
        .collect(Collectors.toList());
  }

  private void runAll(String key, List<String> statements, String consequence) {
    for (int i = 0; i < statements.size(); i++) {
      server.run(
          "run statement " + (i + 1) + " of \"" + key + "\"" + consequence, statements.get(i));
    }
  }

  @Override
  public String describe() {
    return load != null ? load.describe() : table + " (which preSql is to create)";
  }

  @Override
  public List<String> getFieldNames() {
    return load != null ? load.getFieldNames() : write.columns();
  }

  @Override
  public void check() {
    if (load != null) {
      load.check();
    }
  }

  @Override
  public void begin(Runnable preCommitCheck) {
    if (!preSql.isEmpty()) {
      runAll("preSql", preSql, "");
      if (table != null) {
        load = planTable(true);
      } else {
        refuseTransactionalPath();
      }
    }
    load.begin(preCommitCheck);
  }

  @Override
  public RowSink openSink(ValueRules rules) {
    return load.openSink(rules);
  }

  @Override
  public void commit() {
    load.commit();
    if (!postSql.isEmpty()) {
      server.reconnectIfLost();
      runAll("postSql", postSql, " (the rows have landed, so do not load them again)");
    }
  }

  @Override
  public Summary getSummary() {
    return load != null ? load.getSummary() : new Summary();
  }

  @Override
  public void close() {
    if (load != null) {
      load.close();
    }
    if (server != null) {
      server.close();
    }
    cluster.close();
  }
}
