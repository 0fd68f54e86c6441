package io.dataxhive.datax;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import com.alibaba.datax.common.util.Configuration;
import com.alibaba.datax.core.transport.exchanger.BufferedRecordExchanger;
import com.alibaba.datax.core.util.container.LoadUtil;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.RowSink;
import io.dataxhive.runtime.table.Summary;
import io.dataxhive.runtime.table.TargetOptions;
import io.dataxhive.sandbox.runner.Collector;
import io.dataxhive.sandbox.runner.CommunicationTool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A job of one task, whose load converts rows for (id, name) PARTITIONED BY (dt) and keeps none.
 */
final class TestJob extends LoadJob {
  private static final RowLayout LAYOUT =
      RowLayout.byName(
          List.of(new Column("id", "int"), new Column("name", "string")),
          List.of(new Column("dt", "string")),
          List.of(),
          PartitionSpec.of(new Options(Map.of())),
          "user");

  final Map<String, Object> writer = new HashMap<>(Map.of("table", "orders"));
  final Map<String, Object> setting = new HashMap<>();
  final Collector.Counters counters = new Collector.Counters();
  final Summary summary = new Summary();
  Runnable onBegin = () -> {};
  Runnable onRow = () -> {};
  Runnable onCommit = () -> {};
  private List<?> transformers = List.of();

  TestJob reader(String name, Map<String, Object> parameter) {
    setPeerPluginName(name);
    setPeerPluginJobConf(Configuration.from(parameter));
    return this;
  }

  TestJob transformers(String... names) {
    transformers = Stream.of(names).map(name -> Map.of("name", name)).toList();
    return this;
  }

  private Configuration bindJobFile() {
    setPluginJobConf(Configuration.from(writer));
    Configuration file =
        Configuration.from(
            Map.of(
                "job",
                Map.of(
                    "setting", setting, "content", List.of(Map.of("transformer", transformers)))));
    LoadUtil.bind(file);
    return file;
  }

  void dryRun() {
    bindJobFile();
    preCheck();
  }

  /** Each line is a record of values between commas. */
  void run(String... lines) {
    Configuration file = bindJobFile();
    init();
    try {
      prepare();
      LoadTask task = new LoadTask() {};
      task.setPluginJobConf(split(1).get(0));
      task.setTaskPluginCollector(
          new Collector(file, counters, CommunicationTool.WRITE_FAILED_RECORDS, new AtomicLong()));
      BufferedRecordExchanger channel = new BufferedRecordExchanger(new AtomicLong());
      send(channel, lines);
      channel.terminate();
      task.startWrite(channel);
      post();
    } finally {
      destroy();
    }
  }

  private static void send(BufferedRecordExchanger channel, String... lines) {
    for (String line : lines) {
      Record record = channel.createRecord();
      Stream.of(line.split(",", -1)).map(StringColumn::new).forEach(record::addColumn);
      channel.sendToWriter(record);
    }
  }

  @Override
  protected Catalog openCatalog(TargetOptions options) {
    options
        .getRaw()
        .requireKnown(List.of("table", "commit", "jdbcUrl", "preSql"), TargetOptions.COMMON_NAMES);
    return table -> new DiscardingLoad();
  }

  private final class DiscardingLoad implements Load, RowSink {
    private final RowConverter converter =
        new RowConverter(LAYOUT, LAYOUT.columns(), ValueRules.standard(), ValueLimits.NONE);

    @Override
    public String describe() {
      return "ods.orders";
    }

    @Override
    public List<String> getFieldNames() {
      return LAYOUT.fields();
    }

    @Override
    public void check() {}

    @Override
    public void begin(Runnable preCommitCheck) {
      onBegin.run();
    }

    @Override
    public RowSink openSink(ValueRules rules) {
      return this;
    }

    @Override
    public void write(Row row) {
      converter.append(row, Batches.create(converter.schema(), 1));
      onRow.run();
    }

    @Override
    public void finish() {}

    @Override
    public void commit() {
      onCommit.run();
    }

    @Override
    public Summary getSummary() {
      return summary;
    }

    @Override
    public void close() {}
  }
}
