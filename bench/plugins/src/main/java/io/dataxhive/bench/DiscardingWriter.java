package io.dataxhive.bench;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The ceiling: what a job takes when its writer does nothing. */
public final class DiscardingWriter extends Writer {
  /** Has nothing to prepare. */
  public static final class Job extends Writer.Job {
    @Override
    public void init() {}

    @Override
    public List<Configuration> split(int tasks) {
      return Collections.nCopies(tasks, getPluginJobConf());
    }

    @Override
    public void destroy() {}
  }

  /** Takes the records, and with the key "look" reads their values. */
  public static final class Task extends Writer.Task {
    @Override
    public void init() {}

    @Override
    public void startWrite(RecordReceiver records) {
      boolean looks = Boolean.TRUE.equals(getPluginJobConf().get("look"));
      long rows = 0;
      int hash = 0;
      for (Record record; (record = records.getFromReader()) != null; rows++) {
        hash += looks ? hashOf(record) : 0;
      }
      System.out.println("Discarded " + rows + " rows, with the hash " + hash);
    }

    /** Fetches each value from the reader's core, as any writer on its own thread must. */
    private static int hashOf(Record record) {
      int hash = 0;
      for (int i = 0; i < record.getColumnNumber(); i++) {
        hash += Objects.hashCode(record.getColumn(i).getRawData());
      }
      return hash;
    }

    @Override
    public void destroy() {}
  }
}
