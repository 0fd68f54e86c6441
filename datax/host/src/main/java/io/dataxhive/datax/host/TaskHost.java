package io.dataxhive.datax.host;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.TaskPluginCollector;
import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import java.lang.reflect.Method;
import java.util.Map;

/**
 * The job's settings and one task's counters. DataX's plugin interface offers neither, but every
 * collector in its core has public methods for both.
 */
public final class TaskHost {
  private final TaskPluginCollector collector;
  private final Configuration job;
  private final Object counters;
  private final Method counter;
  private final String droppedCounter;
  private final String transformerCounter;
  private final Transformers transformers;

  public TaskHost(TaskPluginCollector collector) {
    this.collector = collector;
    try {
      job = (Configuration) collector.getClass().getMethod("getConfiguration").invoke(collector);
      counters = collector.getClass().getMethod("getCommunication").invoke(collector);
      counter = counters.getClass().getMethod("getLongCounter", String.class);
      droppedCounter = counterName("READ_FAILED_RECORDS");
      transformerCounter = counterName("TRANSFORMER_FAILED_RECORDS");
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
    transformers = new Transformers(JobFile.getFirstPair(job));
  }

  /** Communication counts 0 under a name that it does not know, so the name must be DataX's own. */
  private String counterName(String constant) throws ReflectiveOperationException {
    Class<?> type = counters.getClass();
    String names = type.getName().replaceFirst("[^.]+$", "CommunicationTool");
    return (String) Class.forName(names, true, type.getClassLoader()).getField(constant).get(null);
  }

  private static LoadException unsupported(Exception cause) {
    return LoadException.cluster(
        "read errorLimit and the dirty-row count from this DataX (use v202205 or later)", cause);
  }

  /** Each channel's limit of "record" or "byte" per second. There is none unless it is above 0. */
  public double channelSpeed(String unit) {
    // Later releases of DataX set this key, and share the job's limit among that many channels.
    String channels = job.getString("core.container.job.channel");
    if (channels != null) {
      return Double.parseDouble(job.getString("job.setting.speed." + unit, "0"))
          / Integer.parseInt(channels);
    }
    return Double.parseDouble(job.getString("core.transport.channel.speed." + unit, "0"));
  }

  /** Whether the writer has put this key into its tasks' settings. */
  boolean writerTaskHas(String key) {
    Map<?, ?> writer = JobFile.toMap(JobFile.getFirstPair(job).get("writer"));
    return JobFile.toMap(writer.get("parameter")).containsKey(key);
  }

  /** Adds rows to the counts that a channel keeps for both of its ends. */
  public void countTransferred(long rows, long bytes) {
    try {
      Method increase = counters.getClass().getMethod("increaseCounter", String.class, long.class);
      for (String end : new String[] {"READ_SUCCEED", "WRITE_RECEIVED"}) {
        increase.invoke(counters, counterName(end + "_RECORDS"), rows);
        increase.invoke(counters, counterName(end + "_BYTES"), bytes);
      }
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  /** DataX ignores this key in a job with a speed limit, so it may hold anything there. */
  public int channels() {
    String channels = job.getString("job.setting.speed.channel", "");
    return channels.matches("\\d{1,6}") ? Integer.parseInt(channels) : 1;
  }

  public Transformers transformers() {
    return transformers;
  }

  /** Rows that never reached the writer: DataX counts a transformer's failures as the reader's. */
  public long droppedBeforeWriter() {
    return count(droppedCounter);
  }

  /** DataX updates this only after each bundle of records, so it may be behind until the last. */
  public long droppedByTransformers() {
    return count(transformerCounter);
  }

  /** Rows that the reader, a transformer or the writer reported as dirty. */
  long getDroppedRowCount() {
    try {
      return droppedBeforeWriter() + count(counterName("WRITE_FAILED_RECORDS"));
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  private long count(String name) {
    try {
      return (Long) counter.invoke(counters, name);
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  public void collect(Record record, String reason) {
    collector.collectDirtyRecord(record, null, reason);
  }
}
