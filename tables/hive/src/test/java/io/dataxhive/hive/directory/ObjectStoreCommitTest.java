package io.dataxhive.hive.directory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.hive.directory.InMemoryObjectStore.StoredObject;
import io.dataxhive.runtime.table.Summary;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Interrupts a labelled overwrite, and its recovery, at every write request to an object store. */
class ObjectStoreCommitTest {
  private static final Path TABLE = new Path("memory://bucket/t");
  private static final Map<String, String> OLD_FILES =
      Map.of(
          "/t/dt=1/000000_0", "old",
          "/t/dt=1/000000_0_copy_1", "old",
          "/t/dt=2/HIVE_UNION_SUBDIR_1/000000_0", "union0",
          "/t/dt=2/HIVE_UNION_SUBDIR_1/000001_0", "union1");
  private static final List<String> OLD_STATE =
      List.of("dt=1 old", "dt=1 old", "dt=2 union0", "dt=2 union1");
  private static final List<String> NEW_STATE = List.of("dt=1 new", "dt=2 new", "label");

  private final Cluster cluster =
      new Cluster(
          new ClusterOptions(
              new Options(
                  Map.of(
                      "hadoopConfig",
                      Map.of("fs.memory.impl", InMemoryObjectStore.class.getName())))));
  private final Storage storage = new Storage(cluster);
  private final InMemoryObjectStore store = (InMemoryObjectStore) cluster.fileSystem(TABLE);
  private final TableSchema schema = TestTables.schema(TABLE, TableKind.PLAIN, 1);
  private final Label label = Label.named("load", storage, schema, PartitionName.NONE);

  private PlainTable.Updates updates = PlainTable.Updates.UNKNOWN;

  private final class Table implements PlainTable {
    @Override
    public Updates updates() {
      return updates;
    }

    @Override
    public Path location() {
      return TABLE;
    }

    @Override
    public Path directory() {
      return TABLE;
    }

    @Override
    public String describe(PartitionName partition) {
      return partition.toString();
    }

    @Override
    public Map<PartitionName, Path> locate(Set<PartitionName> partitions) {
      return partitions.stream().collect(Collectors.toMap(name -> name, name -> name.under(TABLE)));
    }
  }

  @BeforeEach
  void resetTable() {
    store.objects.clear();
    OLD_FILES.forEach(this::writeObject);
    writeObject("/t/dt=2/HIVE_UNION_SUBDIR_1/empty/", "");
  }

  @AfterEach
  void closeCluster() {
    cluster.close();
  }

  private void writeObject(String key, String content) {
    store.objects.put(key, new StoredObject(content.getBytes(UTF_8), store.clockMillis));
  }

  private DirectoryCommitter createCommitter(Optional<Label> jobLabel) {
    return new DirectoryCommitter(
        cluster,
        new Table(),
        TestTables.planner(Map.of("writeMode", "overwrite")).forTable(schema, "etl", Map.of()),
        OutputFileFactory::hiveName,
        jobLabel,
        1);
  }

  /** Returns whether the job reported success. */
  private boolean runOverwrite() {
    try (DirectoryCommitter committer = createCommitter(Optional.of(label))) {
      Staging staging = committer.begin().orElseThrow().staging();
      List<DataFile> files =
          Stream.of("1", "2")
              .map(date -> new DataFile(TestTables.day(date), "000000_0", 1, 3))
              .toList();
      files.forEach(file -> storage.writeFile(staging.path(file), "new".getBytes(UTF_8)));
      committer.commit(files, new Summary());
      return true;
    } catch (LoadException e) {
      return false;
    }
  }

  /** Starts a job after every heartbeat timeout has expired. */
  private void runRecovery() {
    store.clockMillis += Duration.ofHours(2).toMillis();
    try (DirectoryCommitter committer = createCommitter(Optional.empty())) {
      committer.begin();
    }
  }

  /** Fails the write requests from the first one that matches. Returns whether any matched. */
  private boolean runUntilKilled(Predicate<String> isKillPoint, Runnable job) {
    AtomicBoolean killed = new AtomicBoolean();
    InMemoryObjectStore.WriteListener previous = store.writeListener;
    store.writeListener =
        key -> {
          if (killed.get() || isKillPoint.test(key)) {
            killed.set(true);
            throw new IOException("killed");
          }
        };
    try {
      job.run();
    } catch (LoadException e) {
      assertThat(killed).as("%s", e).isTrue();
    } finally {
      store.writeListener = previous;
    }
    return killed.get();
  }

  private static Predicate<String> matchRequest(int requestIndex) {
    AtomicInteger requestCount = new AtomicInteger();
    return key -> requestCount.getAndIncrement() == requestIndex;
  }

  /** The partition and content of each visible file, and "label" if the label is recorded. */
  private List<String> readState() {
    Stream<String> files =
        store.listKeys("/t/dt=").stream()
            .filter(key -> !key.endsWith("/"))
            .map(
                key ->
                    key.split("/")[2] + " " + new String(store.objects.get(key).content(), UTF_8));
    return Stream.concat(files, label.hasLanded() ? Stream.of("label") : Stream.empty())
        .sorted()
        .toList();
  }

  /** From the current state, kills a recovery at each request in turn and then completes it. */
  private void forEachKilledRecovery(Consumer<List<String>> stateAssertion) {
    Map<String, StoredObject> snapshot = Map.copyOf(store.objects);
    boolean killed = true;
    for (int requestIndex = 0; killed; requestIndex++) {
      store.objects.clear();
      store.objects.putAll(snapshot);
      killed = runUntilKilled(matchRequest(requestIndex), this::runRecovery);
      runRecovery();
      stateAssertion.accept(readState());
      assertThat(store.listKeys("/t/.")).allMatch(key -> key.startsWith("/t/.datax-hive-labels/"));
    }
  }

  private void killOverwriteBeforeCommitPoint() {
    assertThat(runUntilKilled(key -> key.endsWith("/journal"), this::runOverwrite)).isTrue();
  }

  private String getStagingKey() {
    return store.listKeys("/t/.").stream()
        .filter(key -> key.endsWith("/journal"))
        .map(key -> key.substring(0, key.lastIndexOf('/')))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void recoversAfterKillAtEveryRequestOfCommitAndRecovery() {
    boolean killed = true;
    for (int requestIndex = 0; killed; requestIndex++) {
      resetTable();
      AtomicBoolean succeeded = new AtomicBoolean();
      killed = runUntilKilled(matchRequest(requestIndex), () -> succeeded.set(runOverwrite()));
      List<String> expected = succeeded.get() ? NEW_STATE : OLD_STATE;
      String description = "killed at request " + requestIndex;
      forEachKilledRecovery(state -> assertThat(state).as(description).isEqualTo(expected));
    }
    assertThat(readState()).isEqualTo(NEW_STATE);
  }

  @Test
  void movesEveryReplacedFileToTrashWhenCleanupIsKilled() {
    cluster.conf().setLong("fs.trash.interval", 60);
    assertThat(runUntilKilled(key -> key.contains("/.Trash/"), this::runOverwrite)).isTrue();

    forEachKilledRecovery(
        state -> {
          assertThat(state).isEqualTo(NEW_STATE);
          OLD_FILES
              .keySet()
              .forEach(
                  file ->
                      assertThat(store.listKeys("/user/"))
                          .anyMatch(key -> key.endsWith(file.substring("/t".length()))));
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void metastoreDecidesOutcomeOfPartiallyRenamedFormat2Journal(boolean isUpdateCommitted) {
    updates = (id, partitions) -> isUpdateCommitted;
    killOverwriteBeforeCommitPoint();
    String staging = getStagingKey();
    String journal =
        new String(store.objects.remove(staging + "/journal").content(), UTF_8)
            .replace("datax-hive journal 1", "datax-hive journal 2\nupdate 42 ZHQ9MQ==");
    writeObject(staging + ".taken-over/journal", journal);

    forEachKilledRecovery(
        state -> assertThat(state).isEqualTo(isUpdateCommitted ? NEW_STATE : OLD_STATE));
  }

  @Test
  void resultMatchesTableAfterAnySingleRequestFails() {
    AtomicBoolean failed = new AtomicBoolean(true);
    for (int requestIndex = 0; failed.getAndSet(false); requestIndex++) {
      resetTable();
      Predicate<String> isFailurePoint = matchRequest(requestIndex);
      store.writeListener =
          key -> {
            if (isFailurePoint.test(key)) {
              failed.set(true);
              throw new IOException("503 Slow Down");
            }
          };
      List<String> expected = runOverwrite() ? NEW_STATE : OLD_STATE;
      store.writeListener = key -> {};
      assertThat(readState()).as("request %d", requestIndex).isEqualTo(expected);
      runRecovery();
      assertThat(readState()).as("request %d, recovered", requestIndex).isEqualTo(expected);
    }
  }

  @Test
  void resultMatchesTableWhenStalledJobResumesAfterRecovery() {
    AtomicBoolean stalled = new AtomicBoolean(true);
    for (int requestIndex = 0; stalled.getAndSet(false); requestIndex++) {
      resetTable();
      Predicate<String> isStallPoint = matchRequest(requestIndex);
      store.writeListener =
          key -> {
            if (isStallPoint.test(key)) {
              stalled.set(true);
              runRecovery();
            }
          };
      List<String> expected = runOverwrite() ? NEW_STATE : OLD_STATE;
      store.writeListener = key -> {};
      runRecovery();
      assertThat(readState()).as("stalled at request %d", requestIndex).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"other", "old"})
  void restoresOldFileOnceWhenHiveHasReusedItsName(String insertedContent) {
    killOverwriteBeforeCommitPoint();
    store.clockMillis += 2000;
    writeObject("/t/dt=1/000000_0", insertedContent);
    List<String> expected =
        Stream.concat(OLD_STATE.stream(), Stream.of("dt=1 " + insertedContent)).sorted().toList();

    forEachKilledRecovery(state -> assertThat(state).isEqualTo(expected));
  }

  @Test
  void deletesCopiedFileFromRenamedPartition() {
    runUntilKilled(key -> store.listKeys("/t/dt=1/").size() == 3, this::runOverwrite);
    for (String key : store.listKeys("/t/dt=1/")) {
      store.objects.put(key.replace("dt=1", "dt=0"), store.objects.remove(key));
    }

    runRecovery();

    assertThat(readState()).containsExactly("dt=0 old", "dt=0 old", "dt=2 union0", "dt=2 union1");
  }

  @Test
  void recoversStagingDirectoryThatEarlierReleasePartiallyRenamed() {
    killOverwriteBeforeCommitPoint();
    String staging = getStagingKey();
    Map<String, StoredObject> snapshot = Map.copyOf(store.objects);
    List<String> keys = store.listKeys(staging + "/");
    // S3A copies every key, and then deletes every key.
    for (int requestCount = 1; requestCount <= 2 * keys.size(); requestCount += 3) {
      store.objects.clear();
      store.objects.putAll(snapshot);
      keys.stream()
          .limit(requestCount)
          .forEach(
              key ->
                  store.objects.put(
                      key.replace(staging, staging + ".taken-over"), snapshot.get(key)));
      keys.stream().limit(Math.max(0, requestCount - keys.size())).forEach(store.objects::remove);

      forEachKilledRecovery(state -> assertThat(state).isEqualTo(OLD_STATE));
    }
  }

  @Test
  void completesRollbackThatEarlierReleaseBeganAfterCommitPoint() {
    killOverwriteBeforeCommitPoint();
    String staging = getStagingKey();
    store.objects.put(staging + "/journal.committed", store.objects.get(staging + "/journal"));
    for (String key : store.listKeys(staging + "/")) {
      store.objects.put(key.replace(staging, staging + ".taken-over"), store.objects.remove(key));
    }
    writeObject("/t/dt=1/000000_0", "old");

    forEachKilledRecovery(state -> assertThat(state).isEqualTo(OLD_STATE));
  }
}
