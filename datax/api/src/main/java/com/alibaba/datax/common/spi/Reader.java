package com.alibaba.datax.common.spi;

import com.alibaba.datax.common.plugin.AbstractJobPlugin;
import com.alibaba.datax.common.plugin.AbstractTaskPlugin;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

/** A reader plugin extends this, with nested classes named Job and Task. */
public abstract class Reader {
  /** Runs once for the job. */
  public abstract static class Job extends AbstractJobPlugin {
    /** Returns one configuration for each slice, however many channels there are. */
    public abstract List<Configuration> split(int channels);
  }

  /** Reads one slice. */
  public abstract static class Task extends AbstractTaskPlugin {
    public abstract void startRead(RecordSender records);
  }
}
