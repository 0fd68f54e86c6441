package io.dataxhive.hive.directory;

import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.runtime.table.Summary;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Commits to a table that is not transactional, or to a bare directory, by journalled renames. */
public final class DirectoryCommitter implements Committer {
  private final Cluster cluster;
  private final Storage storage;
  private final PlainTable table;
  private final WritePlan plan;
  private final OutputFileFactory.Naming naming;
  private final Optional<Label> label;
  private final long lockWaitSeconds;
  private Workspace workspace;
  private OutputFileFactory fileFactory;
  private boolean hasStartedPublication;
  private Runnable afterCleanup = () -> {};

  public DirectoryCommitter(
      Cluster cluster,
      PlainTable table,
      WritePlan plan,
      OutputFileFactory.Naming naming,
      Optional<Label> label,
      long lockWaitSeconds) {
    this.cluster = cluster;
    this.storage = new Storage(cluster);
    this.table = table;
    this.plan = plan;
    this.naming = naming;
    this.label = label;
    this.lockWaitSeconds = lockWaitSeconds;
  }

  @Override
  public void checkData() {
    table.check();
    requireNoConflict();
  }

  @Override
  public void checkPermissions() {
    storage.requireWritable(table.directory());
  }

  /** Refuses what the static partition holds, if the write mode can neither keep nor replace it. */
  private void requireNoConflict() {
    plan.staticPartition().ifPresent(partition -> replacedFiles(partition, table.directory()));
  }

  private List<FileStatus> replacedFiles(PartitionName partition, Path location) {
    return plan.mode() == WriteMode.APPEND
        ? Collections.emptyList()
        : OldFiles.select(
            storage, location, table.filePrefix(), plan.mode(), table.describe(partition));
  }

  @Override
  public Optional<OutputFileFactory> begin() {
    table.check();
    openStaging();
    if (isCommittedByOtherJob()) {
      return Optional.empty();
    }
    requireNoConflict();
    return Optional.of(fileFactory);
  }

  /** Cleans up after dead jobs and makes the staging, whatever the directory holds. */
  public OutputFileFactory openStaging() {
    table.beforeStaging();
    workspace = new Workspace(cluster, lockWaitSeconds, table.updates());
    fileFactory = plan.newFileFactory(workspace.open(table.location(), table.directory()), naming);
    return fileFactory;
  }

  /** Whether another job has committed this job's label. False once this job starts to publish. */
  public boolean isCommittedByOtherJob() {
    // Without the lock, the record may be one that a live job is about to roll back.
    return !hasStartedPublication && hasLanded() && workspace.withPublishLock(this::hasLanded);
  }

  private boolean hasLanded() {
    return label.map(Label::hasLanded).orElse(false);
  }

  @Override
  public void commit(List<DataFile> files, Summary summary) {
    commit(plan.partitionsChangedBy(files), files, this::replacedFiles, () -> {}, summary);
  }

  /** Runs {@code work} while no job is in the middle of its publication. */
  public <T> T betweenPublications(Supplier<T> work) {
    return workspace.withPublishLock(work);
  }

  /**
   * Commits to exactly these partitions.
   *
   * @param replaced gives the entries that leave a partition's directory
   * @param precondition runs while no other job publishes, and stops the commit by throwing
   */
  public void commit(
      Set<PartitionName> touched,
      List<DataFile> files,
      BiFunction<PartitionName, Path, List<FileStatus>> replaced,
      Runnable precondition,
      Summary summary) {
    Optional<Map<PartitionName, List<Path>>> published =
        workspace.withPublishLock(
            () ->
                hasLanded()
                    ? Optional.empty()
                    : Optional.of(publish(files, touched, replaced, precondition)));
    if (!published.isPresent()) {
      summary.landedBefore();
      return;
    }
    summary.add(touched, files);
    if (plan.mode() == WriteMode.OVERWRITE && table.filePrefix().isEmpty()) {
      summary.addReplaced(touched);
    }
    table.afterCommit(published.get());
    afterCleanup = () -> table.recordSize(published.get(), files);
    label.ifPresent(Label::dropOldest);
  }

  /** Returns the new files of each partition. */
  private Map<PartitionName, List<Path>> publish(
      List<DataFile> files,
      Set<PartitionName> touched,
      BiFunction<PartitionName, Path, List<FileStatus>> replaced,
      Runnable precondition) {
    hasStartedPublication = true;
    precondition.run();
    // A job that is refused adds no partition.
    Map<PartitionName, Path> located = table.locate(touched);
    if (plan.mode() == WriteMode.NON_CONFLICT) {
      located.forEach(this::replacedFiles);
    }
    Map<PartitionName, Path> locations = table.register(located);
    Staging staging = fileFactory.staging();
    List<Path> arrived =
        publish(
            locations,
            replaced,
            publication -> {
              table.update(touched).ifPresent(publication::commitBy);
              files.forEach(
                  file -> publication.add(staging.path(file), locations.get(file.partition())));
              label
                  .map(Label::landedFile)
                  .ifPresent(
                      record -> {
                        Path staged = new Path(staging.root(), record.getName());
                        storage.touch(staged);
                        publication.add(staged, record.getParent());
                      });
            },
            () -> table.afterFilesMoved(locations));

    Map<Path, List<Path>> byDirectory =
        arrived.stream().collect(Collectors.groupingBy(Path::getParent));
    Map<PartitionName, List<Path>> published = new TreeMap<>();
    locations.forEach(
        (partition, location) ->
            published.put(partition, byDirectory.getOrDefault(location, Collections.emptyList())));
    return published;
  }

  /**
   * The same commit for files that {@code move} brings into the static partition, as LOAD DATA
   * does. It also has to register that partition.
   */
  public void commitMovedBy(List<Path> files, Runnable move) {
    workspace.withPublishLock(
        () ->
            publish(
                Collections.singletonMap(plan.scope(), table.directory()),
                this::replacedFiles,
                publication -> files.forEach(file -> publication.expect(file, table.directory())),
                move));
  }

  private List<Path> publish(
      Map<PartitionName, Path> locations,
      BiFunction<PartitionName, Path, List<FileStatus>> replaced,
      Consumer<Publication> addNewFiles,
      Runnable afterFilesMoved) {
    return Publication.run(
        storage,
        workspace,
        publication -> {
          locations.forEach(
              (partition, location) ->
                  replaced
                      .apply(partition, location)
                      .forEach(old -> publication.remove(old, partition)));
          addNewFiles.accept(publication);
        },
        directory -> fileFactory.writeEmptyFile(directory, plan.fileSchema()),
        afterFilesMoved);
  }

  /** Leaves everything as a killed job would, for when Hive may still be working on the files. */
  public void abandon() {
    workspace.abandon();
  }

  @Override
  public void close() {
    if (workspace != null) {
      workspace.close();
      afterCleanup.run();
      afterCleanup = () -> {};
    }
  }
}
