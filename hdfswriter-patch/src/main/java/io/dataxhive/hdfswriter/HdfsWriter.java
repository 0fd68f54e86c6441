package io.dataxhive.hdfswriter;

import com.alibaba.datax.common.spi.Writer;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.datax.LoadJob;
import io.dataxhive.datax.LoadTask;
import io.dataxhive.hdfs.HdfsCatalog;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;
import java.text.SimpleDateFormat;

/** The DataX plugin that writes files to a directory, and can load them into a Hive table. */
public final class HdfsWriter extends Writer {
  /** Picks the load that the job's keys describe. */
  public static final class Job extends LoadJob {

    @Override
    protected Catalog openCatalog(TargetOptions options) {
      return new HdfsCatalog(options);
    }

    @Override
    protected String getDatePattern(Options options) {
      String pattern =
          "parquet".equalsIgnoreCase(options.text("fileType", "parquet"))
              ? options.text("dateFormat", null)
              : null;
      try {
        return pattern == null ? null : new SimpleDateFormat(pattern).toPattern();
      } catch (IllegalArgumentException e) {
        throw LoadException.badJob(
            "The key \"dateFormat\" is \"%s\" (%s). Give a pattern such as yyyy-MM-dd.",
            pattern, e.getMessage());
      }
    }
  }

  /** DataX looks for a class of this name. */
  public static final class Task extends LoadTask {}
}
