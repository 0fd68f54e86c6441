package io.dataxhive.datax;

import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.plugin.RecordSender;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.datax.host.RecordMaker;
import io.dataxhive.datax.host.TaskHost;

/** Gives the runtime DataX's counters, dirty-record log and speed limits for one task. */
final class DataxTaskContext implements TaskContext {
  private final TaskHost host;
  private final RecordReceiver records;

  DataxTaskContext(TaskHost host, RecordReceiver records) {
    this.host = host;
    this.records = records;
  }

  @Override
  public void addTransferred(long rowCount, long byteCount) {
    host.countTransferred(rowCount, byteCount);
  }

  @Override
  public double getMaxRowsPerSecond() {
    return Math.max(0, host.channelSpeed("record"));
  }

  @Override
  public double getMaxBytesPerSecond() {
    return Math.max(0, host.channelSpeed("byte"));
  }

  @Override
  public void reportBadRow(SourceRow row, String reason) {
    // DataX has one class for both ends of a channel.
    host.collect(new RecordMaker(((RecordSender) records)::createRecord).of(row), reason);
  }

  @Override
  public long getDroppedRowCount() {
    return host.droppedBeforeWriter();
  }

  @Override
  public String describeDroppedRows(boolean areCountsFinal) {
    String transformer = host.transformers().describe();
    String cause;
    if (host.droppedByTransformers() > 0) {
      cause = "The " + transformer + " failed on a row";
    } else if (areCountsFinal || host.transformers().isEmpty()) {
      cause = "The reader dropped a row as dirty";
    } else {
      cause = "The reader or the " + transformer + " dropped a row as dirty";
    }
    return cause + "; DataX's log above shows the row and the cause.";
  }
}
