package io.dataxhive.hive.directory;

import io.dataxhive.api.options.WriteMode;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.metastore.Figures;
import io.dataxhive.hive.metastore.LayoutUpdate;
import io.dataxhive.hive.metastore.Partitions;
import io.dataxhive.hive.metastore.TableClient;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A plain table whose partitions, statistics and events go through its metastore. */
public final class MetastoreTable implements PlainTable {
  private final TableClient client;
  private final boolean overwrites;
  private final boolean merges;
  private final Path directory;
  private Partitions partitions;
  private Map<PartitionName, Path> registered;

  public MetastoreTable(TableClient client, WritePlan plan, Path directory) {
    this.client = client;
    this.overwrites = plan.mode() == WriteMode.OVERWRITE;
    this.merges = plan.mode() == WriteMode.MERGE;
    this.directory = directory;
    this.partitions = client.partitions(plan);
  }

  @Override
  public Path location() {
    return client.schema().location();
  }

  @Override
  public Path directory() {
    return directory;
  }

  @Override
  public String describe(PartitionName partition) {
    return client.schema().describe(partition);
  }

  @Override
  public Map<PartitionName, Path> locate(Set<PartitionName> touched) {
    partitions = partitions.reload();
    return partitions.locate(touched);
  }

  @Override
  public Map<PartitionName, Path> register(Map<PartitionName, Path> located) {
    registered = partitions.register(located.keySet());
    client.statistics().markStale(located.keySet());
    return registered;
  }

  @Override
  public Optional<LayoutUpdate> update(Set<PartitionName> touched) {
    return partitions.update(touched);
  }

  @Override
  public Updates updates() {
    return (id, paths) ->
        LayoutUpdate.hasLanded(client.metastore(), client.schema().name(), id, paths);
  }

  @Override
  public void afterFilesMoved(Map<PartitionName, Path> locations) {
    partitions.reload().requireRegistered(locations);
  }

  @Override
  public void afterCommit(Map<PartitionName, List<Path>> newFiles) {
    Cleanup.attempt(
        "check the statistics again", () -> client.statistics().markStale(newFiles.keySet()));
    client
        .events()
        .inserted(() -> merges ? allFiles(newFiles.keySet()) : newFiles, overwrites || merges);
  }

  /** An event cannot say that only some files have left, so it names all that there now are. */
  private Map<PartitionName, List<Path>> allFiles(Set<PartitionName> touched) {
    Map<PartitionName, List<Path>> files = new TreeMap<>();
    partitions
        .find(touched)
        .forEach(
            (partition, location) ->
                files.put(
                    partition,
                    client.storage().filesBelow(location).stream()
                        .map(FileStatus::getPath)
                        .collect(Collectors.toList())));
    return files;
  }

  @Override
  public void recordSize(Map<PartitionName, List<Path>> newFiles, List<DataFile> committed) {
    client
        .statistics()
        .record(
            new Figures(
                newFiles.keySet(),
                committed,
                partition -> filesIfOnly(newFiles.get(partition), registered.get(partition))));
  }

  private Optional<List<FileStatus>> filesIfOnly(List<Path> own, Path directory) {
    List<FileStatus> all = client.storage().listVisible(directory);
    Set<String> names = own.stream().map(Path::getName).collect(Collectors.toSet());
    return all.size() == names.size()
            && all.stream().allMatch(entry -> names.contains(entry.getPath().getName()))
        ? Optional.of(all)
        : Optional.empty();
  }
}
