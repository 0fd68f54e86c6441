package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.DataFile;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** One LOAD DATA of a job's files, and what becomes of them if it fails. */
final class LoadData {
  /** The job may have no way to the table's file system, whose client would try for long. */
  private static final int REACH_SECONDS = 30;

  private static final long STRAGGLER_MILLIS = 1000;

  private final FileOptions options;
  private final HiveServer server;
  private final SqlPartition partition;
  private final Storage storage;
  private final List<String> names;
  private final Path source;

  /** Where the files wait after a failure. */
  private final Path kept;

  /** Whether Hive may have put files into the table's directory. */
  private boolean started;

  LoadData(
      FileOptions options,
      Storage storage,
      HiveServer server,
      SqlPartition partition,
      List<DataFile> files,
      Path source,
      Path kept) {
    this.options = options;
    this.server = server;
    this.partition = partition;
    this.storage = storage;
    this.names = files.stream().map(DataFile::name).collect(Collectors.toList());
    this.source = source;
    this.kept = kept;
  }

  List<Path> files() {
    return names.stream().map(name -> Storage.child(source, name)).collect(Collectors.toList());
  }

  /** {@code onLostConnection} runs if Hive may still be at work on the files. */
  void run(Runnable onLostConnection) {
    List<Long> lengths;
    try {
      prepareTable();
      lengths =
          files().stream()
              .map(file -> storage.requirePresent(file).getLen())
              .collect(Collectors.toList());
    } catch (LoadException e) {
      throw failed(e);
    }
    execute(onLostConnection);
    requireTableStillFits();
    if (partition.table.isTransactional()) {
      requireAboveBase(lengths);
    } else if (!look(() -> countInTable() >= names.size()).orElse(true)) {
      // Hive.mvFile ignores a rename that is refused.
      throw failed(
          cluster("After LOAD DATA, " + partition.describe() + " lacks files of this job"));
    }
    // Hive 4 only warns if it cannot delete a file that it has copied.
    Cleanup.attempt("remove the loaded files", this::deleteFromSource);
  }

  /** Hive's INSERT INTO empties the directory of a partition that it has to add. */
  private void prepareTable() {
    if (!partition.refresh()) {
      throw cluster("The table " + partition.table.name() + " no longer exists");
    }
    if (!partition.table.isTransactional()) {
      partition.addForLoadData();
    }
  }

  private void execute(Runnable onLostConnection) {
    try {
      started = true;
      server.query(
          statement(
              source, partition.table.isTransactional() && options.mode == WriteMode.OVERWRITE));
    } catch (SQLException e) {
      String cause = "LOAD DATA into " + partition.describe() + " failed: " + server.explain(e);
      if (HiveServer.isLostConnection(e)) {
        onLostConnection.run();
        throw unknown(cause + ". The connection was lost, and Hive may still complete it");
      }
      started = !HiveServer.isRefusal(e);
      if (partition.table.isTransactional() && started && !HiveServer.isFailedTask(e)) {
        throw unknown(cause + ". Hive may have committed it all the same");
      }
      throw failed(cluster(cause));
    }
  }

  private String statement(Path directory, boolean overwrite) {
    return "LOAD DATA INPATH '"
        + HiveGlob.of(directory, options.glob())
        + (overwrite ? "' OVERWRITE" : "'")
        + " INTO TABLE "
        + partition.sql;
  }

  private void requireTableStillFits() {
    try {
      partition.refresh();
    } catch (LoadException e) {
      // If Hive merely does not answer, its word that the rows have landed stands.
      if (e.kind() != LoadException.Kind.CLUSTER) {
        throw partition.table.isTransactional()
            ? unknown(partition.describe() + " was altered or replaced while LOAD DATA ran")
            : failed(e);
      }
    }
  }

  /** LOAD DATA takes its write id first, and a lock that Hive 4's TRUNCATE does not wait for. */
  private void requireAboveBase(List<Long> lengths) {
    if (look(() -> new TransactionalPaths(storage).isBelowBase(partition.location(), lengths))
        .orElse(false)) {
      throw unknown(
          "A TRUNCATE or an overwrite of "
              + partition.describe()
              + " began later than this job's LOAD DATA, and hides its rows unless it fails");
    }
  }

  /** Empty if the job has no access to the table's directory, which it need not have. */
  private Optional<Boolean> look(BooleanSupplier work) {
    AtomicReference<Boolean> result = new AtomicReference<>();
    Cleanup.attempt(
        "look for this job's files in " + partition.location(),
        () -> {
          Background.within(REACH_SECONDS, () -> storage.exists(partition.location()));
          result.set(work.getAsBoolean());
        });
    return Optional.ofNullable(result.get());
  }

  /** Gathers the files again, and says what is left to do. */
  LoadException failed(LoadException failure) {
    String cause = failure.getMessage().replaceFirst("\\.$", "");
    if (started && !partition.table.isTransactional() && !look(this::moveBack).orElse(false)) {
      return unknown(
          cause + ". Files named " + options.glob() + " may be left in " + partition.location());
    }
    if (failure.kind() != LoadException.Kind.CLUSTER) {
      // The table would misread these files.
      Cleanup.attempt("remove this job's files", this::deleteFromSource);
      return failure;
    }
    if (!files().stream().allMatch(storage::exists)) {
      return unknown(cause + ". Hive had already taken the files");
    }
    if (!kept.equals(source)) {
      storage.move(source, kept);
    }
    String afterwards =
        options.truncates
            ? " and then delete the older files of this fileName from " + partition.location()
            : "";
    return cluster(
        cause
            + ". The table is unchanged, and the files are kept in "
            + kept
            + ". Run the job again, or finish it with: "
            + statement(kept, options.replacesAll())
            + ";"
            + afterwards);
  }

  /**
   * Hive moves files into a plain table one by one, and leaves those that it has moved. Between
   * file systems or encryption zones it copies them, so a file may be in both places.
   */
  private boolean moveBack() {
    moveBackOnce();
    if (names.size() > 1) {
      // Hive.handlePoolException does not wait for the threads that move the other files.
      Background.pause(STRAGGLER_MILLIS, "wait for Hive");
      moveBackOnce();
    }
    return countInTable() == 0;
  }

  /** By the job's part of the name, as Hive adds _copy_N to a name that is taken. */
  private long countInTable() {
    String jobsPart = options.glob().replace("*", "");
    return storage.listVisible(partition.location()).stream()
        .filter(entry -> entry.getPath().getName().contains(jobsPart))
        .count();
  }

  private void moveBackOnce() {
    for (String name : names) {
      Path arrived = Storage.child(partition.location(), name);
      Path original = Storage.child(source, name);
      if (storage.exists(original)) {
        storage.delete(arrived);
      } else if (storage.exists(arrived)) {
        storage.move(arrived, original);
      }
    }
  }

  private void deleteFromSource() {
    files().forEach(storage::delete);
  }

  private static LoadException cluster(String message) {
    return new LoadException(LoadException.Kind.CLUSTER, message, null);
  }

  private static LoadException unknown(String cause) {
    return new LoadException(
        LoadException.Kind.UNKNOWN_OUTCOME,
        cause
            + ". An overwrite can just run again. Otherwise, look in the table for the job's rows"
            + " before you run it again.",
        null);
  }
}
