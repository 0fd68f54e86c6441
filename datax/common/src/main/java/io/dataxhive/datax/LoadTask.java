package io.dataxhive.datax;

import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;

/** Runs one task of its {@link LoadJob}. */
public abstract class LoadTask extends Writer.Task {
  @Override
  public final void init() {}

  @Override
  public final void startWrite(RecordReceiver records) {
    LoadJob.getJob(getPluginJobConf()).runTask(getTaskPluginCollector(), records);
  }

  /** The job cleans up, as DataX never calls this when the reader fails. */
  @Override
  public final void destroy() {}
}
