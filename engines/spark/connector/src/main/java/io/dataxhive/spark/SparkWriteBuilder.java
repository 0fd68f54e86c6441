package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.distributed.DistributedWrite;
import io.dataxhive.hive.distributed.TaskRunner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;

/** Turns what Spark asks for into the options of a load, and checks them before any task starts. */
final class SparkWriteBuilder implements SupportsOverwriteV2, SupportsDynamicOverwrite {
  /** More than one, as the files that a task copies differ in size. */
  private static final int TASKS_PER_CORE = 3;

  private final SparkTable table;
  private final SparkOptions options;
  private final TableSchema shape;
  private final LogicalWriteInfo info;
  private final List<StaticPartitionValue> named = new ArrayList<>();
  private boolean overwrites;

  SparkWriteBuilder(
      SparkTable table, SparkOptions options, TableSchema shape, LogicalWriteInfo info) {
    this.table = table;
    this.options = options;
    this.shape = shape;
    this.info = info;
  }

  /** As in Hive, this spares the partitions that are not named and get no rows. */
  @Override
  public WriteBuilder truncate() {
    return overwriteDynamicPartitions();
  }

  @Override
  public WriteBuilder overwriteDynamicPartitions() {
    overwrites = true;
    return this;
  }

  @Override
  public WriteBuilder overwrite(Predicate[] conditions) {
    for (Predicate condition : conditions) {
      named.add(
          new StaticPartitionValue(
              condition, Column.names(shape.partitionColumns()), info.schema(), options.zone()));
    }
    // Spark makes "<=>" of a PARTITION clause, which may leave keys to the rows.
    if (Arrays.stream(conditions).anyMatch(condition -> condition.name().equals("="))) {
      table.requireAllKeysIn(named.stream().map(key -> key.name).collect(Collectors.toList()));
    }
    return overwriteDynamicPartitions();
  }

  @Override
  public Write build() {
    ColumnMatch.require(options, shape, info.schema());
    return new Write() {
      @Override
      public BatchWrite toBatch() {
        return plan(DistributedWrite::plan);
      }

      @Override
      public StreamingWrite toStreaming() {
        if (options.parsed().has("label")) {
          throw LoadException.badJob(
              "A stream takes no \"label\": its checkpoint makes each batch land once. Remove it.");
        }
        return plan(load -> DistributedWrite.planMicroBatch(load, info.queryId()));
      }
    };
  }

  private DriverWrite plan(Function<Map<String, Object>, DistributedWrite> planner) {
    Map<String, Object> load = options.forCore();
    List<String> columns = ColumnMatch.names(info.schema());
    if (!named.isEmpty()) {
      Map<String, String> partition = new LinkedHashMap<>();
      for (StaticPartitionValue key : named) {
        if (!partition.computeIfAbsent(key.name, name -> key.text()).equals(key.text())) {
          throw LoadException.badJob(
              "The condition gives %s two values, so it names no partition. Remove one.", key.name);
        }
      }
      columns.removeAll(partition.keySet());
      load.put("partition", partition);
    }
    load.put("column", columns);
    load.put("writeMode", mode());
    // Parquet stores instants, and in the JVM's zone they would not be those that were sent.
    load.put("timeZone", options.zone().getID());
    DistributedWrite write = planner.apply(load);
    write.copyOn(SparkWriteBuilder::runOnExecutors);
    return new DriverWrite(
        options.table(),
        write,
        new WriterFactory(write, info.schema(), options.zone(), named),
        info.queryId());
  }

  private String mode() {
    String sparks = overwrites ? "overwrite" : "append";
    if (options.parsed().has("writeMode")
        && (WriteMode.of(options.parsed()) == WriteMode.OVERWRITE) != overwrites) {
      throw LoadException.badJob(
          "The option \"writeMode\" is \"%s\", but Spark's mode is %s. Remove the option, or make"
              + " them agree; nonConflict goes with append.",
          options.parsed().text("writeMode", null), sparks);
    }
    return options.parsed().text("writeMode", sparks);
  }

  private static List<String> runOnExecutors(int mostTasks, TaskRunner.Task task) {
    JavaSparkContext spark = new JavaSparkContext(SparkSession.active().sparkContext());
    int tasks = Math.min(mostTasks, TASKS_PER_CORE * spark.defaultParallelism());
    return spark
        .parallelize(IntStream.range(0, tasks).boxed().collect(Collectors.toList()), tasks)
        .map(index -> task.run(index, tasks))
        .collect();
  }
}
