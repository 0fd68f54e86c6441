package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.HiddenDirectories;
import io.dataxhive.formats.schema.PartitionName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** Finds and registers a table's partitions, many in one call. */
public final class Partitions {
  private static final int BATCH = 200;
  private static final int ATTEMPTS = 3;

  private final Metastore metastore;
  private final Storage storage;
  private final HiveTable table;
  private final TableName name;
  private final FileLayout written;
  private final boolean overwrites;

  Partitions(
      Metastore metastore,
      Storage storage,
      HiveTable table,
      FileLayout written,
      boolean overwrites) {
    this.overwrites = overwrites;
    this.written = written;
    this.metastore = metastore;
    this.storage = storage;
    this.table = table;
    this.name = table.schema().name();
  }

  /** Those of the table as it is now. Fails if it would no longer read the job's files. */
  public Partitions reload() {
    HiveTable current = table.reload(metastore);
    current.schema().requireFits(written);
    return new Partitions(metastore, storage, current, written, overwrites);
  }

  /**
   * Where each partition lies, or would once it is registered. Refuses one of another layout,
   * unless the job overwrites it and can update it.
   */
  public Map<PartitionName, Path> locate(Collection<PartitionName> partitions) {
    return fittingLocations(partitions, fetch(partitions));
  }

  private Map<PartitionName, Path> fittingLocations(
      Collection<PartitionName> partitions, Map<PartitionName, Partition> registered) {
    Map<PartitionName, StorageDescriptor> descriptors = new HashMap<>();
    registered.forEach((partition, known) -> descriptors.put(partition, known.getSd()));
    descriptors.forEach(
        (partition, descriptor) ->
            HiddenDirectories.requireVisible(
                table.schema(),
                partition,
                new Path(descriptor.getLocation()),
                () -> metastore.capabilities().has(Capability.HIVE_4_READERS)));
    descriptors.values().removeIf(this::needsUpdate);
    table.requireFits(written, descriptors);
    return locations(partitions, registered);
  }

  /**
   * A transaction and an update cannot commit as one. So a transactional table gets only the update
   * after which its old files read as before.
   */
  private boolean needsUpdate(StorageDescriptor own) {
    return overwrites
        && table.isOutdated(own)
        && (!table.schema().isTransactional() || table.lacksOnlyLastColumns(own));
  }

  /** What an overwrite of these partitions must apply, for them to read its files. */
  public Optional<LayoutUpdate> update(Collection<PartitionName> partitions) {
    Map<PartitionName, Partition> outdated = new TreeMap<>();
    if (overwrites) {
      outdated.putAll(fetch(partitions));
      outdated.values().removeIf(partition -> !needsUpdate(partition.getSd()));
    }
    return outdated.isEmpty()
        ? Optional.empty()
        : Optional.of(new LayoutUpdate(metastore, table, outdated));
  }

  private Map<PartitionName, Path> locations(
      Collection<PartitionName> partitions, Map<PartitionName, Partition> registered) {
    Map<PartitionName, Path> locations = new TreeMap<>();
    for (PartitionName partition : partitions) {
      Partition known = registered.get(partition);
      locations.put(
          partition,
          known == null
              ? partition.under(table.schema().location())
              : new Path(known.getSd().getLocation()));
    }
    return locations;
  }

  /** Adds the partitions that are missing, and returns where all of them lie. */
  public Map<PartitionName, Path> register(Collection<PartitionName> partitions) {
    LoadException failure = null;
    for (int attempt = 0; ; attempt++) {
      Map<PartitionName, Partition> registered = fetch(partitions);
      List<PartitionName> missing =
          partitions.stream()
              .filter(partition -> !partition.isNone() && !registered.containsKey(partition))
              .collect(Collectors.toList());
      if (missing.isEmpty()) {
        return fittingLocations(partitions, registered);
      }
      if (attempt == ATTEMPTS) {
        throw failure != null
            ? failure
            : LoadException.conflict(
                "The metastore does not tell the partition \"%s\" from another that differs in"
                    + " letter case or trailing spaces. Make the values agree.",
                missing.get(0));
      }
      try {
        inBatches(missing, this::add);
      } catch (LoadException e) {
        // Another job may have added one of them in between.
        failure = e;
      }
    }
  }

  /** Fails if one of the partitions has been dropped, renamed or moved. */
  public void requireRegistered(Map<PartitionName, Path> expected) {
    Map<PartitionName, Partition> registered = fetch(expected.keySet());
    fittingLocations(expected.keySet(), registered)
        .forEach(
            (partition, location) -> {
              if (!location.equals(expected.get(partition))
                  || !partition.isNone() && !registered.containsKey(partition)) {
                throw LoadException.transientConflict(
                    "The partition %s of %s was dropped or moved while the job published. The rows"
                        + " did not land. Run the job again.",
                    partition, name);
              }
            });
  }

  /** The same as {@link #locate}, whatever their layout. */
  public Map<PartitionName, Path> find(Collection<PartitionName> partitions) {
    return locations(partitions, fetch(partitions));
  }

  private void add(List<PartitionName> missing) {
    List<Partition> partitions = new ArrayList<>();
    for (PartitionName partition : missing) {
      // If the metastore made the directory, a failed call would delete it, whatever it then held.
      storage.makeDirectory(partition.under(table.schema().location()));
      StorageDescriptor descriptor = table.storageDescriptor();
      descriptor.unsetLocation();
      partitions.add(
          new Partition(
              new ArrayList<>(partition.values()),
              name.database(),
              name.table(),
              0,
              0,
              descriptor,
              new HashMap<>()));
    }
    metastore.call(
        "add partitions to " + name, client -> client.add_partitions(partitions, true, false));
  }

  Map<PartitionName, Partition> fetch(Collection<PartitionName> partitions) {
    return fetch(metastore, name, Column.names(table.schema().partitionColumns()), partitions);
  }

  /** Those that exist. */
  static Map<PartitionName, Partition> fetch(
      Metastore metastore,
      TableName name,
      List<String> columns,
      Collection<PartitionName> partitions) {
    Map<PartitionName, Partition> found = new HashMap<>();
    List<String> paths =
        partitions.stream()
            .filter(partition -> !partition.isNone())
            .map(PartitionName::path)
            .collect(Collectors.toList());
    fetchPaths(metastore, name, paths)
        .forEach(
            partition -> found.put(new PartitionName(columns, partition.getValues()), partition));
    return found;
  }

  static List<Partition> fetchPaths(Metastore metastore, TableName name, List<String> paths) {
    List<Partition> found = new ArrayList<>();
    inBatches(
        paths,
        paths.size() > 1 ? Math.min(BATCH, metastore.partitionRequestLimit()) : 1,
        batch ->
            found.addAll(
                metastore.call(
                    "read partitions of " + name,
                    client -> client.getPartitionsByNames(name.database(), name.table(), batch))));
    return found;
  }

  static List<String> allPaths(Metastore metastore, TableName name) {
    return metastore.call(
        "list the partitions of " + name,
        client -> client.listPartitionNames(name.database(), name.table(), (short) -1));
  }

  static <T> void inBatches(List<T> items, Consumer<List<T>> action) {
    inBatches(items, BATCH, action);
  }

  private static <T> void inBatches(List<T> items, int size, Consumer<List<T>> action) {
    for (int start = 0; start < items.size(); start += size) {
      action.accept(items.subList(start, Math.min(items.size(), start + size)));
    }
  }
}
