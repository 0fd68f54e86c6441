package io.dataxhive.hive.distributed;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.RowWriter;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.load.HiveDestination;
import io.dataxhive.runtime.table.Summary;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A load whose writers run on other machines. They stage plain files with no transaction open, so
 * their files outlast any pause. One committer then takes the lock and publishes them, for a full
 * ACID table as copies with row ids.
 */
public final class DistributedWrite implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One for the JVM, as tasks of several writes may share it. */
  private static final MemoryBudget BUDGET = MemoryBudget.ofMachine();

  private final String id = UUID.randomUUID().toString();
  private final TableOptions options;
  private final ClusterOptions login;
  private final WritePlan plan;
  private final TaskStaging staging;
  private final String user;
  private final boolean renewsDefaults;
  private transient TaskRunner runner;

  private DistributedWrite(
      TableOptions options, HiveDestination destination, String stream, boolean renewsDefaults) {
    Cluster cluster = destination.client().cluster();
    this.options = options;
    this.login = cluster.portableOptions();
    this.plan = destination.plan();
    this.staging =
        stream == null
            ? TaskStaging.ofBatch(destination, id)
            : TaskStaging.ofStream(destination, stream);
    this.user = cluster.userName();
    this.renewsDefaults = renewsDefaults;
  }

  /** Checks the table against the options, which are hivewriter's, and writes nothing. */
  public static DistributedWrite plan(Map<String, ?> options) {
    return planCheckpointed(options, null);
  }

  /**
   * Plans a write whose pending files an engine keeps in its checkpoints. A commit copies them, so
   * it can be repeated after any failure, and only writes with this {@code stream} remove them.
   */
  public static DistributedWrite planCheckpointed(Map<String, ?> options, String stream) {
    return plan(options, destination -> stream, stream != null);
  }

  /**
   * Plans one batch of a stream that can write it again. Its files are pending ones only where that
   * keeps them from a TRUNCATE, which would fail the stream.
   */
  public static DistributedWrite planMicroBatch(Map<String, ?> options, String stream) {
    return plan(
        options,
        destination ->
            StreamDirectory.beside(destination.client(), destination.stagingParent()).isPresent()
                ? stream
                : null,
        false);
  }

  private static DistributedWrite plan(
      Map<String, ?> given, Function<HiveDestination, String> streamOf, boolean renewsDefaults) {
    Options unparsed = new Options(given);
    TableOptions options = new TableOptions(unparsed);
    try (HiveDestination destination = HiveDestination.open(new ClusterOptions(unparsed), options);
        Committer committer = destination.newCommitter()) {
      // A run with a label that has landed must succeed, whatever is in the way.
      if (!options.label().isPresent()) {
        committer.checkData();
      }
      return new DistributedWrite(
          options, destination, streamOf.apply(destination), renewsDefaults);
    }
  }

  /** The record's columns in order, with the table's types. */
  public List<Column> fields() {
    RowLayout layout = plan.rowLayout();
    return Stream.concat(layout.columns().stream(), layout.partitionColumns().stream())
        .filter(slot -> slot.field() >= 0)
        .sorted(Comparator.comparingInt(RowLayout.Slot::field))
        .map(RowLayout.Slot::column)
        .collect(Collectors.toList());
  }

  /** Each writer has a directory of its own, so attempts of one task never meet. */
  public TaskWriter newWriter(ValueRules rules) {
    Cluster cluster = new Cluster(login);
    Storage storage = new Storage(cluster);
    Staging attempt = staging.newAttempt(storage);
    // A stream outlives the day on which it was planned.
    RowLayout layout = renewsDefaults ? plan.rowLayout().withDefaultsOfNow(user) : plan.rowLayout();
    return new TaskWriter(
        cluster,
        attempt,
        new RowWriter(
            layout,
            rules.withRoundDecimals(options.roundDecimals()),
            plan.newFileFactory(attempt, OutputFileFactory::hiveName),
            0,
            BUDGET),
        files -> {
          if (staging.isTruncatable()) {
            // Rows that came after a TRUNCATE must be read again, and not count as removed by it.
            files.forEach(file -> storage.requirePresent(attempt.path(file)));
          }
          return new TaskFiles(attempt.root().toUri().toString(), id, plan.fileLayout(), files);
        });
  }

  /** Has commits copy files on these workers. Without them, the committer copies each byte. */
  public void copyOn(TaskRunner workers) {
    runner = workers;
  }

  /** Publishes these tasks' files, and no others, in one commit. It heeds the key "label". */
  public Summary commit(List<TaskFiles> tasks) {
    return commit(
        tasks,
        destination -> {
          try (Committer committer = destination.newCommitter()) {
            return committer
                .begin()
                .map(output -> publish(tasks, destination, committer, output))
                .orElseGet(DistributedWrite::landedBefore);
          }
        });
  }

  /** Publishes one epoch of a stream, unless that epoch or a later one has landed. */
  public Summary commit(List<TaskFiles> tasks, String stream, long epoch) {
    return commitEpoch(tasks, stream, epoch, Optional.empty());
  }

  /**
   * The same for an engine that repeats only its last epoch, under the same {@code batchId}. Any
   * other epoch whose number has landed is refused.
   */
  public Summary commit(List<TaskFiles> tasks, String stream, long epoch, long batchId) {
    return commitEpoch(tasks, stream, epoch, Optional.of(Long.toString(batchId)));
  }

  private Summary commitEpoch(
      List<TaskFiles> tasks, String stream, long epoch, Optional<String> batchId) {
    if (changesNothing(tasks)) {
      return new Summary();
    }
    return commit(
        tasks,
        destination -> {
          EpochRecords records = new EpochRecords(destination.client(), stream, epoch, batchId);
          try (Committer committer = destination.newCommitter(Optional.of(records.label()))) {
            Optional<OutputFileFactory> output =
                records.copySaysLanded() ? Optional.empty() : committer.begin();
            Summary summary;
            if (output.isPresent()) {
              List<TaskFiles> left = staging.isPending() ? records.withoutTruncated(tasks) : tasks;
              records.aboutToCommit();
              summary =
                  changesNothing(left)
                      ? new Summary()
                      : publish(left, destination, committer, output.get());
            } else {
              records.requireRepeat();
              summary = landedBefore();
            }
            records.landed();
            return summary;
          }
        });
  }

  private boolean changesNothing(List<TaskFiles> tasks) {
    return plan.mode() == WriteMode.APPEND && tasks.stream().allMatch(TaskFiles::isEmpty);
  }

  private static Summary landedBefore() {
    Summary summary = new Summary();
    summary.landedBefore();
    return summary;
  }

  private Summary commit(List<TaskFiles> tasks, Function<HiveDestination, Summary> work) {
    // A job that was restored after an ADD COLUMNS may fill more columns than these files do.
    Optional<FileLayout> written =
        tasks.stream().map(task -> task.planId).distinct().count() == 1
            ? tasks.get(0).layout()
            : Optional.empty();
    try (HiveDestination destination =
        HiveDestination.open(
            login, options, current -> written.map(current::withFileLayout).orElse(current))) {
      Summary summary = work.apply(destination);
      TaskStaging.remove(destination.client().storage(), tasks);
      Cleanup.attempt("remove abandoned staging", () -> TaskStaging.removeAbandoned(destination));
      return summary;
    }
  }

  private Summary publish(
      List<TaskFiles> tasks,
      HiveDestination destination,
      Committer committer,
      OutputFileFactory output) {
    TaskFileCollector collector = new TaskFileCollector(destination.client(), plan, output);
    List<DataFile> files =
        staging.isPending() || collector.addsRowIds()
            ? new FileCopier(collector.planCopies(tasks, id, plan.format()), login, staging)
                .copyTo(output.staging(), destination.client().storage(), runner)
            : collector.move(tasks);
    Summary summary = new Summary();
    committer.commit(files, summary);
    return summary;
  }

  public void discard(List<TaskFiles> tasks) {
    tidy(storage -> TaskStaging.remove(storage, tasks));
  }

  /** Removes all of this write's staging. */
  public void discardAll() {
    tidy(staging::removeAll);
  }

  /** Removes what failed attempts left: writers begun before that time, on their own clocks. */
  public void discardAllBut(Collection<TaskFiles> keep, long begunBeforeMillis) {
    tidy(storage -> staging.removeAllBut(storage, keep, begunBeforeMillis));
  }

  private void tidy(Consumer<Storage> work) {
    Cleanup.attempt(
        "clean up " + staging,
        () -> {
          try (Cluster cluster = new Cluster(login)) {
            work.accept(new Storage(cluster));
          }
        });
  }
}
