package io.dataxhive.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.hive.distributed.NumberedFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/**
 * Plays a job against a table that, like core, skips a checkpoint that its committer has passed.
 */
class BacklogPropertiesTest {
  enum Event {
    FILE,
    CHECKPOINT,
    SEALING_CHECKPOINT,
    LAST_CHECKPOINT_COMPLETES,
    COMPLETION_IS_ANNOUNCED,
    FAILOVER,
    NEW_JOB
  }

  private record Snapshot(long id, int written, List<byte[]> state) {}

  private static final class Job {
    final List<Integer> landed = new ArrayList<>();
    final Map<String, Long> lastCheckpoints = new HashMap<>();
    String committerId = "s";
    Backlog backlog = new Backlog(committerId);
    Snapshot complete = new Snapshot(0, 0, List.of());
    Snapshot last = complete;
    long id;
    int written;

    void play(Event event) throws IOException {
      switch (event) {
        case FILE -> backlog.hold(NumberedFiles.of(written++));
        case CHECKPOINT -> checkpoint(false);
        case SEALING_CHECKPOINT -> checkpoint(true);
        case LAST_CHECKPOINT_COMPLETES -> complete = last;
        case COMPLETION_IS_ANNOUNCED -> backlog.publishUpTo(complete.id, this::publish);
        case FAILOVER -> restore();
        default -> {
          committerId += "+";
          id = complete.id;
          restore();
        }
      }
    }

    void checkpoint(boolean seals) throws IOException {
      id++;
      if (seals && backlog.holdsFiles()) {
        backlog.seal(id);
      }
      List<byte[]> state = new ArrayList<>();
      for (PendingCommit commit : backlog.snapshot(id)) {
        state.add(commit.toBytes());
      }
      last = new Snapshot(id, written, state);
    }

    void restore() throws IOException {
      backlog = new Backlog(committerId);
      last = complete;
      written = complete.written;
      for (byte[] commit : complete.state) {
        publish(PendingCommit.fromBytes(commit));
      }
    }

    void publish(PendingCommit commit) {
      if (commit.checkpointId > lastCheckpoints.getOrDefault(commit.committerId, -1L)) {
        lastCheckpoints.put(commit.committerId, commit.checkpointId);
        commit.tasks.forEach(files -> landed.add(NumberedFiles.numberOf(files)));
      }
    }
  }

  @Property(seed = "6", tries = 500)
  void everyFileLandsOnceInAnyOrderOfEvents(@ForAll @Size(max = 60) List<Event> events)
      throws IOException {
    Job job = new Job();
    for (Event event : events) {
      job.play(event);
    }
    job.play(Event.SEALING_CHECKPOINT);
    job.play(Event.LAST_CHECKPOINT_COMPLETES);
    job.play(Event.COMPLETION_IS_ANNOUNCED);

    assertThat(job.landed).isEqualTo(IntStream.range(0, job.written).boxed().toList());
    assertThat(job.backlog.files()).isEmpty();
  }
}
