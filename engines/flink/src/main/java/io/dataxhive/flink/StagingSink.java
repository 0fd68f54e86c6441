package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.flink.rows.RecordFormat;
import io.dataxhive.flink.rows.StreamFormat;
import io.dataxhive.hive.distributed.TaskFiles;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.InitContext;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.SupportsPreCommitTopology;
import org.apache.flink.streaming.api.connector.sink2.SupportsPreWriteTopology;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * Every subtask stages files, and one committer publishes them: on checkpoints, or in a job that
 * has none, once at its end.
 */
final class StagingSink<T> extends HiveSink<T>
    implements SupportsPreWriteTopology<T>,
        SupportsPreCommitTopology<TaskFiles, TaskFiles>,
        SupportsCommitter<TaskFiles> {
  private static final long serialVersionUID = 1L;

  private final transient Map<String, Object> options =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final BadRecordHandler<T> badRecords;

  // Flink shows a sink its input and the job's settings only when it builds the job.
  private transient Transformation<T> input;
  private RecordFormat<T> format;
  private SinkPlan plan;

  private StagingSink(
      Map<String, ?> options, RecordFormat<T> format, BadRecordHandler<T> badRecords) {
    this.options.putAll(options);
    this.format = format;
    this.badRecords = badRecords;
  }

  /** Typed as its base, so that HiveSink can be verified on a Flink that cannot load this class. */
  static <T> HiveSink<T> create(
      Map<String, ?> options, RecordFormat<T> format, BadRecordHandler<T> badRecords) {
    return new StagingSink<>(options, format, badRecords);
  }

  @Override
  public DataStream<T> addPreWriteTopology(DataStream<T> stream) {
    if (input != null && input != stream.getTransformation()) {
      throw LoadException.badJob("One HiveSink is given two streams. Make one for each.");
    }
    input = stream.getTransformation();
    if (format == null) {
      format = new StreamFormat<>(stream.getType(), TableOptions.columnNames(new Options(options)));
    }
    plan = new SinkPlan(options, format.columns(), JobKind.isCheckpointed(stream));
    // Refuses types that cannot fit, before any task starts.
    format.newRow(plan.write.fields());
    return stream;
  }

  /**
   * Flink 1.20 demands this form, for Sink.InitContext, and never calls it. Flink 2 has dropped
   * that type, so there the name means the imported one.
   */
  @SuppressWarnings("deprecation")
  public SinkWriter<T> createWriter(InitContext context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public SinkWriter<T> createWriter(WriterInitContext context) {
    return new StagingWriter<>(
        plan, format.newRow(plan.write.fields()), badRecords, context.metricGroup());
  }

  @Override
  public DataStream<CommittableMessage<TaskFiles>> addPreCommitTopology(
      DataStream<CommittableMessage<TaskFiles>> staged) {
    SingleOutputStreamOperator<CommittableMessage<TaskFiles>> committer =
        staged
            .global()
            .transform("Hive committer", staged.getType(), new CommitOperator(plan))
            .forceNonParallel();
    // Flink prefixes this with the sink's uid, which the writer has, and refuses it without one.
    if (staged.getTransformation().getInputs().get(0).getUid() != null) {
      committer.uid("hive-committer");
    }
    return committer.global();
  }

  /** Gets nothing: see {@link CommitOperator}. */
  @Override
  public Committer<TaskFiles> createCommitter(CommitterInitContext context) {
    return new Committer<TaskFiles>() {
      @Override
      public void commit(Collection<CommitRequest<TaskFiles>> none) {}

      @Override
      public void close() {}
    };
  }

  @Override
  public SimpleVersionedSerializer<TaskFiles> getWriteResultSerializer() {
    return new TaskFilesSerializer();
  }

  @Override
  public SimpleVersionedSerializer<TaskFiles> getCommittableSerializer() {
    return new TaskFilesSerializer();
  }
}
