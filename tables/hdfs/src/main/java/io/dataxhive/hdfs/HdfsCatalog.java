package io.dataxhive.hdfs;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.hive.load.StagedLoad;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Selects the load that the options of hdfswriter describe. */
public final class HdfsCatalog implements Catalog {
  private static final Logger LOG = LoggerFactory.getLogger(HdfsCatalog.class);

  public HdfsCatalog(TargetOptions options) {
    WriteMode.refuseModeByKey(options.getRaw());
  }

  @Override
  public Load planLoad(TargetOptions target) {
    Options options = target.getRaw();
    List<String> known = new ArrayList<>(TargetOptions.COMMON_NAMES);
    Stream.of(
            FileOptions.KEYS,
            FileOptions.IGNORED_KEYS,
            HiveServer.KEYS,
            SqlLoad.KEYS,
            ClusterOptions.KEYS)
        .forEach(known::addAll);
    options.unknownKeys(known).forEach(LOG::warn);
    if (options.has("jdbcUrl")) {
      return new SqlLoad(options);
    }
    for (String key : Arrays.asList("preSql", "postSql")) {
      // Job generators leave such keys in files that stock runs.
      if (!options.list(key).isEmpty()) {
        LOG.warn("The key \"{}\" has no effect without \"jdbcUrl\"", key);
      }
    }
    if (options.has("table")) {
      LOG.warn("The key \"table\" has no effect without \"jdbcUrl\"");
    }
    Cluster cluster = new Cluster(new ClusterOptions(options));
    try {
      FileOptions fileOptions = new FileOptions(options, cluster.conf().get("fs.defaultFS"));
      return new StagedLoad(
          new PathDestination(fileOptions, cluster, JobColumns.plan(options, fileOptions)));
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }
}
