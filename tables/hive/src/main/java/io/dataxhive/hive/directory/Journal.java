package io.dataxhive.hive.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The renames of one publication, written down before the first. Until it is marked committed,
 * anyone who finds it undoes them, unless the metastore shows its update.
 */
final class Journal {
  private static final String VERSION = "datax-hive journal 1";

  /** For a journal with an update, which an earlier release must not roll back. */
  private static final String VERSION_WITH_UPDATE = "datax-hive journal 2";

  private static final String UPDATE = "update";
  private static final String CREATE = "mkdir";
  private static final String ARRIVE = "arrive";
  private static final String DEPART = "depart";

  final List<Path> directories = new ArrayList<>();

  /** New files, from staging into the table. */
  final List<Rename> arrivals = new ArrayList<>();

  /** Replaced files, from the table into staging. */
  final List<Rename> departures = new ArrayList<>();

  /** The id of the update in the metastore that commits this publication, or null. */
  String update;

  /** The partitions that it changes. */
  final List<String> updated = new ArrayList<>();

  private final Storage storage;
  private final Path staging;

  /** The file that contains this journal until the commit. */
  private Path openFile;

  /** One file's move, with what tells that file from another of its name. */
  static final class Rename {
    final Path source;
    final Path target;

    /** The length, "@" and the time, as far as they are known. */
    private final String fingerprint;

    private Rename(Path source, Path target, String fingerprint) {
      this.source = source;
      this.target = target;
      this.fingerprint = fingerprint;
    }

    /** {@code keepsTime} is false for a copy. */
    Rename(FileStatus file, Path source, Path target, boolean keepsTime) {
      this(source, target, keepsTime ? fingerprint(file) : file.getLen() + "@");
    }

    private static String fingerprint(FileStatus file) {
      return file.getLen() + "@" + file.getModificationTime();
    }

    /** False where version 1 copied a file under one of Hive's names: only its length is known. */
    boolean isDistinct() {
      return !fingerprint.endsWith("@") || !FreeNames.isHives(target.getName());
    }

    /** The same as one of {@link #keysOf} the file that has arrived. */
    String key() {
      return target.getName() + "/" + fingerprint;
    }

    static List<String> keysOf(FileStatus file) {
      String name = file.getPath().getName() + "/";
      return Arrays.asList(name + fingerprint(file), name + file.getLen() + "@");
    }

    /** Also true if the journal holds no fingerprint. */
    boolean isOf(FileStatus file) {
      return fingerprint(file).startsWith(fingerprint);
    }
  }

  /** An empty journal, for a job's staging directory. */
  Journal(Storage storage, Path staging) {
    this.storage = storage;
    this.staging = staging;
    this.openFile = open(staging);
  }

  /** Empty unless a publication has begun and has not been committed. */
  static Journal readOpen(Storage storage, Path staging) {
    Journal journal = new Journal(storage, staging);
    if (storage.exists(getRevokedPath(staging))) {
      journal.openFile = getRevokedPath(staging);
    }
    return journal.read(journal.openFile);
  }

  /** Renames the open journal, so that a later {@link #commit} by the job that wrote it fails. */
  static void revoke(Storage storage, Path staging) {
    storage
        .status(open(staging))
        .ifPresent(file -> storage.moveIncrementally(file, getRevokedPath(staging)));
  }

  private static Path getRevokedPath(Path staging) {
    return new Path(staging, "journal.revoked");
  }

  /**
   * Deletes one of the two journals that an interrupted {@link #commit} leaves on an object store.
   * The copy is the commit point, but earlier releases rolled such a commit back, and a rollback
   * that has begun must be completed.
   */
  static void resolveInterruptedCommit(Storage storage, Path staging) {
    if (storage.exists(committed(staging))) {
      Journal open = readOpen(storage, staging);
      if (open.isAnyMoveUndone()) {
        storage.delete(committed(staging));
      } else {
        open.delete();
      }
    }
  }

  private boolean isAnyMoveUndone() {
    return arrivals.stream()
            .anyMatch(
                arrival ->
                    Storage.isWithin(arrival.source, staging) && storage.exists(arrival.source))
        || departures.stream().anyMatch(this::isRestored);
  }

  private boolean isRestored(Rename departure) {
    Optional<FileStatus> original = storage.status(departure.source);
    Optional<FileStatus> backup = storage.status(departure.target);
    return original.isPresent()
        && (original.get().isDirectory()
            ? storage.containsFiles(departure.source)
            : !backup.isPresent() || storage.hasSameContent(original.get(), backup.get()));
  }

  static Journal readCommitted(Storage storage, Path staging) {
    return new Journal(storage, staging).read(committed(staging));
  }

  private static Path open(Path staging) {
    return new Path(staging, "journal");
  }

  private static Path committed(Path staging) {
    return new Path(staging, "journal.committed");
  }

  private Journal read(Path file) {
    List<String> lines = storage.readLines(file);
    if (!lines.isEmpty()
        && !lines.get(0).equals(VERSION)
        && !lines.get(0).equals(VERSION_WITH_UPDATE)) {
      throw LoadException.conflict(
          "%s was written by a later release (\"%s\"). Run a job of that release on this directory"
              + " first.",
          file, lines.get(0));
    }
    lines.stream().skip(1).map(line -> line.split(" ")).forEach(this::add);
    return this;
  }

  private void add(String[] step) {
    if (step[0].equals(CREATE)) {
      directories.add(decode(step[1]));
    } else if (step[0].equals(UPDATE)) {
      update = step[1];
      updated.add(new String(Base64.getDecoder().decode(step[2]), UTF_8));
    } else {
      (step[0].equals(ARRIVE) ? arrivals : departures)
          .add(new Rename(decode(step[1]), decode(step[2]), step.length > 3 ? step[3] : ""));
    }
  }

  void write() {
    List<String> lines =
        new ArrayList<>(Collections.singletonList(update == null ? VERSION : VERSION_WITH_UPDATE));
    for (String partition : updated) {
      lines.add(
          String.join(
              " ", UPDATE, update, Base64.getEncoder().encodeToString(partition.getBytes(UTF_8))));
    }
    directories.forEach(directory -> lines.add(CREATE + " " + encode(directory)));
    arrivals.forEach(arrival -> lines.add(line(ARRIVE, arrival)));
    departures.forEach(departure -> lines.add(line(DEPART, departure)));
    storage.writeLines(open(staging), lines);
  }

  private String line(String verb, Rename rename) {
    return String.join(" ", verb, encode(rename.source), encode(rename.target), rename.fingerprint);
  }

  /** A URI holds no space. Paths inside the staging are relative, as recovery renames it. */
  private String encode(Path path) {
    URI uri = staging.toUri().relativize(path.toUri());
    return uri.isAbsolute() ? uri.toString() : "./" + uri;
  }

  private Path decode(String uri) {
    return new Path(URI.create(staging.toUri() + "/").resolve(uri));
  }

  /** For a publication that has been undone. */
  void delete() {
    storage.delete(open(staging));
    storage.delete(getRevokedPath(staging));
  }

  /** The commit point. It fails if another job has taken the staging for a dead one's. */
  void commit() {
    try {
      storage.move(openFile, committed(staging));
    } catch (LoadException e) {
      // Only the reply may have been lost.
      AtomicBoolean moved = new AtomicBoolean();
      if (!Cleanup.attempt(
          "check the commit", () -> moved.set(storage.exists(committed(staging))))) {
        throw new LoadException(
            LoadException.Kind.UNKNOWN_OUTCOME,
            e.getMessage()
                + ". An overwrite, or a job with a label, can just run again."
                + (arrivals.isEmpty()
                    ? ""
                    : " Otherwise run an append with no rows there, which completes or undoes this"
                        + " job: it has landed if "
                        + arrivals.get(0).target
                        + " then exists."),
            e);
      }
      if (!moved.get()) {
        throw e;
      }
    }
  }
}
