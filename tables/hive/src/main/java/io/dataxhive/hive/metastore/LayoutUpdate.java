package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.PartitionName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/**
 * Gives partitions their table's columns and format, all in one call. That call leaves this
 * update's id among their parameters, by which any job can later tell whether it took effect.
 */
public final class LayoutUpdate {
  private static final String PARAMETER = "datax-hive.layout.update";

  private final String id = UUID.randomUUID().toString();
  private final Metastore metastore;
  private final HiveTable table;
  private final List<String> paths;
  private final Map<List<String>, StorageDescriptor> before = new HashMap<>();

  LayoutUpdate(Metastore metastore, HiveTable table, Map<PartitionName, Partition> outdated) {
    this.metastore = metastore;
    this.table = table;
    paths = outdated.keySet().stream().map(PartitionName::path).collect(Collectors.toList());
    outdated.values().forEach(partition -> before.put(partition.getValues(), partition.getSd()));
  }

  public String id() {
    return id;
  }

  /** The partitions, as the metastore names them. */
  public List<String> paths() {
    return new ArrayList<>(paths);
  }

  public void apply() {
    alter(
        partition -> {
          StorageDescriptor current = table.storageDescriptor();
          current.setLocation(partition.getSd().getLocation());
          partition.setSd(current);
          partition.putToParameters(PARAMETER, id);
        });
  }

  /** For a job that finds its files rolled back after all. */
  public void undo() {
    alter(
        partition -> {
          if (partition.getParameters().remove(PARAMETER, id)) {
            partition.setSd(before.get(partition.getValues()));
          }
        });
  }

  private void alter(Consumer<Partition> change) {
    TableName name = table.schema().name();
    List<Partition> partitions = Partitions.fetchPaths(metastore, name, paths);
    partitions.forEach(change);
    partitions.forEach(partition -> Statistics.remove(partition.getParameters()));
    metastore.run(
        "give partitions of " + name + " its columns and format",
        client ->
            client.alter_partitions(
                name.database(), name.table(), partitions, Statistics.noRecount()));
  }

  public boolean hasLanded() {
    return hasLanded(metastore, table.schema().name(), id, paths);
  }

  /** For another job's update. If one of its partitions is gone, it may have been renamed. */
  public static boolean hasLanded(
      Metastore metastore, TableName name, String id, List<String> paths) {
    List<Partition> found = Partitions.fetchPaths(metastore, name, paths);
    if (found.size() < paths.size() && !hold(found, id)) {
      found = Partitions.fetchPaths(metastore, name, Partitions.allPaths(metastore, name));
    }
    return hold(found, id);
  }

  private static boolean hold(Collection<Partition> partitions, String id) {
    return partitions.stream()
        .anyMatch(partition -> id.equals(partition.getParameters().get(PARAMETER)));
  }
}
