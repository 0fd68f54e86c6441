package io.dataxhive.flink.sql;

import io.dataxhive.api.options.Options;
import io.dataxhive.flink.HiveSink;
import io.dataxhive.flink.Installation;
import io.dataxhive.hive.distributed.EngineOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** The SQL connector. Its options are checked as hivewriter's are, in any letter case. */
public final class HiveSinkFactory implements DynamicTableSinkFactory {
  @Override
  public String factoryIdentifier() {
    return "datax-hive";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Collections.emptySet();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Collections.singleton(FactoryUtil.SINK_PARALLELISM);
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    Installation.require();
    String parallelism = FactoryUtil.SINK_PARALLELISM.key();
    List<String> own = new ArrayList<>(HiveSink.KEYS);
    own.add(FactoryUtil.CONNECTOR.key());
    own.add(parallelism);
    Map<String, Object> given = EngineOptions.of(context.getCatalogTable().getOptions(), own);
    Options options = new Options(given);
    // An instant is to show in Hive as it does in this SQL session.
    String zone = context.getConfiguration().get(TableConfigOptions.LOCAL_TIME_ZONE);
    if (!zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())) {
      given.putIfAbsent("timeZone", zone);
    }
    return new HiveTableSink(
        given,
        context.getCatalogTable().getResolvedSchema(),
        options.has(parallelism) ? Math.toIntExact(options.positive(parallelism, 1)) : null);
  }
}
