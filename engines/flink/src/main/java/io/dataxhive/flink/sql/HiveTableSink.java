package io.dataxhive.flink.sql;

import io.dataxhive.api.options.Options;
import io.dataxhive.flink.BadRecordHandler;
import io.dataxhive.flink.HiveSink;
import io.dataxhive.flink.rows.RowDataFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.types.logical.RowType;

/** Turns one INSERT statement into a sink. */
final class HiveTableSink implements DynamicTableSink, SupportsOverwrite, SupportsPartitioning {
  private final Map<String, Object> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> staticPartition = new HashMap<>();
  private final ResolvedSchema schema;
  private final Integer parallelism;

  HiveTableSink(Map<String, Object> options, ResolvedSchema schema, Integer parallelism) {
    this.options.putAll(options);
    this.schema = schema;
    this.parallelism = parallelism;
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return ChangelogMode.insertOnly();
  }

  @Override
  public void applyOverwrite(boolean overwrite) {
    if (overwrite) {
      options.put("writeMode", "overwrite");
    }
  }

  @Override
  public void applyStaticPartition(Map<String, String> partition) {
    staticPartition.putAll(partition);
  }

  @Override
  @SuppressWarnings("deprecation") // Flink 1.20 has no other way to the target columns.
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    RowType type = (RowType) schema.toPhysicalRowDataType().getLogicalType();
    // Flink pads the columns that a statement leaves out with NULL; Hive's defaults are to win.
    List<String> listed =
        Arrays.stream(context.getTargetColumns().orElse(new int[0][]))
            .map(path -> schema.getColumnNames().get(path[0]))
            .collect(Collectors.toList());
    List<String> columns =
        type.getFieldNames().stream()
            .filter(name -> listed.isEmpty() || listed.contains(name))
            .filter(name -> !staticPartition.containsKey(name))
            .collect(Collectors.toList());
    return SinkV2Provider.of(
        HiveSink.withFormat(
            keysWithPartition(), new RowDataFormat(type, columns), BadRecordHandler.stopJob()),
        parallelism);
  }

  private Map<String, Object> keysWithPartition() {
    Map<String, Object> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(options);
    if (!staticPartition.isEmpty()) {
      List<Object> parts = new ArrayList<>(new Options(options).list("partition"));
      parts.add(new HashMap<>(staticPartition));
      all.put("partition", parts);
    }
    return all;
  }

  @Override
  public DynamicTableSink copy() {
    HiveTableSink copy = new HiveTableSink(options, schema, parallelism);
    copy.applyStaticPartition(staticPartition);
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "datax-hive";
  }
}
