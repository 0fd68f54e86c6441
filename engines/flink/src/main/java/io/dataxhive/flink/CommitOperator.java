package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.hive.distributed.TaskFiles;
import io.dataxhive.runtime.table.Summary;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.checkpoint.SnapshotType;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.CommittableWithLineage;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * The one committer of a sink. Flink's own cannot hold files over checkpoints and still publish
 * them when the job stops with a savepoint, as it is not told of that; so this passes nothing on to
 * it.
 */
final class CommitOperator extends AbstractStreamOperator<CommittableMessage<TaskFiles>>
    implements OneInputStreamOperator<
        CommittableMessage<TaskFiles>, CommittableMessage<TaskFiles>> {
  private static final long serialVersionUID = 1L;

  /**
   * The checkpoint id of a job that commits once. A restore holds its files, and does not publish
   * them.
   */
  private static final long AT_END = Label.ONLY_EPOCH;

  /** How often orphans are removed, and how far the task managers' clocks may be behind. */
  private static final long ORPHAN_CLEANUP_MILLIS = TimeUnit.HOURS.toMillis(6);

  private final SinkPlan plan;

  private transient ListState<byte[]> state;
  private transient Backlog backlog;
  private transient boolean ended;
  private transient long nextSealMillis;
  private transient long nextCleanupMillis;

  /** The latest snapshot: its id, when it was triggered, and whether no rows come after it. */
  private transient long checkpoint;

  private transient long checkpointMillis;
  private transient boolean isLast;

  CommitOperator(SinkPlan plan) {
    this.plan = plan;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    // Checkpoint ids only rise within one job. A job that is started from an old savepoint reuses
    // ids that have landed, so it has a new committer id, while restored commits keep theirs.
    backlog = new Backlog("flink-" + plan.id + "-" + getRuntimeContext().getJobInfo().getJobId());
    state =
        context
            .getOperatorStateStore()
            .getListState(
                new ListStateDescriptor<>("steps", BytePrimitiveArraySerializer.INSTANCE));
    for (byte[] bytes : state.get()) {
      PendingCommit commit = PendingCommit.fromBytes(bytes);
      if (commit.checkpointId == AT_END) {
        commit.tasks.forEach(backlog::hold);
      } else {
        publish(commit);
      }
    }
  }

  @Override
  public void processElement(StreamRecord<CommittableMessage<TaskFiles>> record) {
    if (record.getValue() instanceof CommittableWithLineage) {
      backlog.hold(((CommittableWithLineage<TaskFiles>) record.getValue()).getCommittable());
    }
  }

  @Override
  public OperatorSnapshotFutures snapshotState(
      long id, long triggeredMillis, CheckpointOptions options, CheckpointStreamFactory streams)
      throws Exception {
    SnapshotType type = options.getCheckpointType();
    checkpoint = id;
    checkpointMillis = triggeredMillis;
    isLast = ended || type.isSavepoint() && ((SavepointType) type).isSynchronous();
    if (plan.checkpointed
        && backlog.holdsFiles()
        && (isLast || triggeredMillis >= nextSealMillis)) {
      backlog.seal(id);
      // A little early, or checkpoints at the same interval would miss every other time.
      nextSealMillis = triggeredMillis + plan.commitMillis - plan.commitMillis / 20;
    }
    state.clear();
    for (PendingCommit commit : backlog.snapshot(plan.checkpointed ? id : AT_END)) {
      state.add(commit.toBytes());
    }
    return super.snapshotState(id, triggeredMillis, options, streams);
  }

  @Override
  public void notifyCheckpointComplete(long id) throws Exception {
    super.notifyCheckpointComplete(id);
    backlog.publishUpTo(id, this::publish);
    if (!plan.checkpointed || id != checkpoint) {
      return;
    }
    if (isLast) {
      plan.write.discardAll();
    } else if (checkpointMillis >= nextCleanupMillis) {
      // Whatever a live writer began before this checkpoint has arrived here.
      plan.write.discardAllBut(backlog.files(), checkpointMillis - ORPHAN_CLEANUP_MILLIS);
      nextCleanupMillis = checkpointMillis + ORPHAN_CLEANUP_MILLIS;
    }
  }

  @Override
  public void finish() throws Exception {
    ended = true;
    if (!plan.checkpointed) {
      if (backlog.holdsFiles() && backlog.files().stream().allMatch(TaskFiles::isEmpty)) {
        throw new LoadException(
            LoadException.Kind.BAD_ROW,
            "Every row was bad, so nothing was committed. The job's BadRecordHandler got the"
                + " causes: correct the job or the data.",
            null);
      }
      backlog.seal(AT_END);
      backlog.publishUpTo(AT_END, this::publish);
      plan.write.discardAll();
    }
    super.finish();
  }

  private void publish(PendingCommit commit) {
    Summary summary =
        plan.labelled && commit.checkpointId == AT_END
            ? plan.write.commit(commit.tasks)
            : plan.write.commit(commit.tasks, commit.committerId, commit.checkpointId);
    LOG.info("Committed to Hive: {}", summary.describe(0));
  }
}
