package io.dataxhive.hivewriter;

import com.alibaba.datax.common.spi.Writer;
import io.dataxhive.datax.LoadJob;
import io.dataxhive.datax.LoadTask;
import io.dataxhive.hive.catalog.HiveCatalog;
import io.dataxhive.hive.streaming.StreamingLoad;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;

/** The DataX plugin that loads Hive tables. */
public final class HiveWriter extends Writer {
  /** DataX looks for a class of this name. */
  public static final class Job extends LoadJob {
    @Override
    protected Catalog openCatalog(TargetOptions options) {
      return new HiveCatalog(options, StreamingLoad::new);
    }
  }

  /** DataX looks for a class of this name. */
  public static final class Task extends LoadTask {}
}
