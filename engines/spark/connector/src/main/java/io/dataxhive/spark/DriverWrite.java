package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.hive.distributed.DistributedWrite;
import io.dataxhive.hive.distributed.TaskFiles;
import io.dataxhive.runtime.table.Summary;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The driver's part of one job or one micro-batch. Spark hands it one attempt of each task, and it
 * publishes their files and no others.
 */
final class DriverWrite implements BatchWrite, StreamingWrite {
  private static final Logger LOG = LoggerFactory.getLogger(DriverWrite.class);

  /** The value of StreamExecution.IS_CONTINUOUS_PROCESSING, whose class Spark 4.1 has moved. */
  private static final String IS_CONTINUOUS = "__is_continuous_processing";

  private final TableName table;
  private final DistributedWrite write;
  private final WriterFactory writers;

  /** For a stream, the id that its checkpoint keeps across restarts. */
  private final String queryId;

  DriverWrite(TableName table, DistributedWrite write, WriterFactory writers, String queryId) {
    this.table = table;
    this.write = write;
    this.writers = writers;
    this.queryId = queryId;
  }

  @Override
  public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
    return writers;
  }

  @Override
  public StreamingDataWriterFactory createStreamingWriterFactory(PhysicalWriteInfo info) {
    if (Boolean.parseBoolean(
        SparkSession.active().sparkContext().getLocalProperty(IS_CONTINUOUS))) {
      throw LoadException.badJob(
          "A continuous trigger may send rows twice. Use Trigger.ProcessingTime or AvailableNow.");
    }
    return writers;
  }

  /** Tasks publish nothing, and the coordinator fails a job whose executor dies as a task ends. */
  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public void commit(WriterCommitMessage[] messages) {
    landed(write.commit(files(messages)));
  }

  @Override
  public void commit(long batch, WriterCommitMessage[] messages) {
    landed(write.commit(files(messages), queryId, batch, BatchTime.plannedMillis(queryId, batch)));
  }

  private static List<TaskFiles> files(WriterCommitMessage[] messages) {
    return Arrays.stream(messages)
        .map(message -> ((AttemptWriter.Staged) message).files())
        .collect(Collectors.toList());
  }

  private void landed(Summary summary) {
    LOG.info("Loaded {}: {}", table, summary.describe(0));
    write.discardAll();
    SessionCaches.refresh(table);
  }

  /**
   * Safe after a commit of unknown outcome too, as that has moved or copied its files from here.
   */
  @Override
  public void abort(WriterCommitMessage[] messages) {
    write.discardAll();
  }

  @Override
  public void abort(long batch, WriterCommitMessage[] messages) {
    abort(messages);
  }

  @Override
  public String toString() {
    return "datax-hive " + table;
  }
}
