package io.dataxhive.flink;

import io.dataxhive.hive.distributed.TaskFiles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * The files that are not yet committed. They are held over some checkpoints, sealed as a pending
 * commit with the id of one, and published once that checkpoint is complete.
 */
final class Backlog {
  private final String committerId;
  private final List<TaskFiles> held = new ArrayList<>();
  private final Deque<PendingCommit> sealed = new ArrayDeque<>();

  Backlog(String committerId) {
    this.committerId = committerId;
  }

  void hold(TaskFiles files) {
    held.add(files);
  }

  boolean holdsFiles() {
    return !held.isEmpty();
  }

  void seal(long checkpoint) {
    sealed.add(new PendingCommit(committerId, checkpoint, held));
    held.clear();
  }

  /**
   * What a job that starts from this checkpoint has to publish. Held files count as a commit of
   * this checkpoint: this committer's later commits include them, so if one has succeeded they are
   * skipped.
   */
  List<PendingCommit> snapshot(long checkpoint) {
    List<PendingCommit> commits = new ArrayList<>(sealed);
    if (holdsFiles()) {
      commits.add(new PendingCommit(committerId, checkpoint, held));
    }
    return commits;
  }

  /** Also covers earlier checkpoints, which may have failed or gone unannounced. */
  void publishUpTo(long checkpoint, Consumer<PendingCommit> publisher) {
    while (!sealed.isEmpty() && sealed.peek().checkpointId <= checkpoint) {
      publisher.accept(sealed.peek());
      sealed.remove();
    }
  }

  List<TaskFiles> files() {
    List<TaskFiles> files = new ArrayList<>();
    sealed.forEach(commit -> files.addAll(commit.tasks));
    files.addAll(held);
    return files;
  }
}
