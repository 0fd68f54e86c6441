package com.alibaba.datax.common.spi;

import com.alibaba.datax.common.plugin.AbstractJobPlugin;
import com.alibaba.datax.common.plugin.AbstractTaskPlugin;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

/** A writer plugin extends this, with nested classes named Job and Task. */
public abstract class Writer {
  /** Runs once for the job. */
  public abstract static class Job extends AbstractJobPlugin {
    /** Returns exactly {@code tasks} configurations. */
    public abstract List<Configuration> split(int tasks);
  }

  /** Runs once for each slice of the reader. */
  public abstract static class Task extends AbstractTaskPlugin {
    public abstract void startWrite(RecordReceiver records);
  }
}
