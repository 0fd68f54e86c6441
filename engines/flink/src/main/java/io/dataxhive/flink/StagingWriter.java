package io.dataxhive.flink;

import io.dataxhive.flink.rows.RecordRow;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.hive.distributed.TaskFiles;
import io.dataxhive.hive.distributed.TaskWriter;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.groups.SinkWriterMetricGroup;

/** Stages a subtask's rows, and finishes its files at each checkpoint, so it needs no state. */
final class StagingWriter<T> implements CommittingSinkWriter<T, TaskFiles> {
  private final SinkPlan plan;
  private final RecordRow<T> row;
  private final BadRecordHandler<T> badRecords;
  private final Counter sent;
  private final Counter refused;

  /** Null from a checkpoint until the next row, so that an idle subtask stages nothing. */
  private TaskWriter writer;

  StagingWriter(
      SinkPlan plan,
      RecordRow<T> row,
      BadRecordHandler<T> badRecords,
      SinkWriterMetricGroup metrics) {
    this.plan = plan;
    this.row = row;
    this.badRecords = badRecords;
    sent = metrics.getNumRecordsSendCounter();
    refused = metrics.getNumRecordsSendErrorsCounter();
  }

  @Override
  public void write(T record, Context context) throws IOException {
    if (writer == null) {
      writer = plan.write.newWriter(plan.rules());
    }
    try {
      row.set(record);
      writer.write(row);
      sent.inc();
    } catch (BadRowException | BadValueException e) {
      refused.inc();
      badRecords.handle(record, e.getMessage());
    }
  }

  @Override
  public void flush(boolean endOfInput) throws IOException {
    badRecords.flush();
  }

  @Override
  public Collection<TaskFiles> prepareCommit() {
    if (writer == null) {
      return Collections.emptyList();
    }
    TaskFiles files = writer.finish();
    writer = null;
    // No files means that every row was bad, which the committer of a job that ends must know.
    return files.isEmpty() && plan.checkpointed
        ? Collections.emptyList()
        : Collections.singletonList(files);
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.abandon();
    }
    badRecords.close();
  }
}
