package io.dataxhive.formats.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.LoggerFactory;

/** File operations that fail loudly: Hadoop reports many failures only by returning false. */
public final class Storage {
  private final Cluster cluster;

  public Storage(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Work on one file system. */
  public interface Operation<T> {
    T on(FileSystem fs) throws IOException;
  }

  public <T> T call(String verb, Path path, Operation<T> operation) {
    try {
      return operation.on(cluster.fileSystem(path));
    } catch (IOException | FSError | InvalidPathException e) {
      throw LoadException.cluster(verb + " " + path, e);
    }
  }

  public FileSystem fileSystem(Path path) {
    return cluster.fileSystem(path);
  }

  /** The same for work that creates {@code path}, whose failure names a missing permission. */
  public <T> T create(Path path, Operation<T> operation) {
    return changeEntry("create", path, operation);
  }

  private <T> T changeEntry(String verb, Path path, Operation<T> operation) {
    try {
      return call(verb, path, operation);
    } catch (LoadException e) {
      // A local disk only says that it could not.
      if (e.getCause() instanceof AccessControlException || isLocal(path)) {
        requireWritable(path.getParent());
      }
      throw e;
    }
  }

  /** Fails unless the job's user may write to a directory or, if it is missing, may create it. */
  public void requireWritable(Path directory) {
    // The connectors of object stores make permissions up.
    if (!canRename(directory, directory)) {
      return;
    }
    Path checked = directory;
    try {
      Path nearest = nearestExisting(directory);
      checked = nearest;
      call(
          "look at",
          nearest,
          fs -> {
            fs.access(nearest, FsAction.WRITE_EXECUTE);
            return nearest;
          });
    } catch (LoadException e) {
      if (!(e.getCause() instanceof AccessControlException)) {
        throw e;
      }
      throw new LoadException(
          LoadException.Kind.CLUSTER,
          String.format(
              "The user %s may not write to %s. Grant that user write and execute permission on"
                  + " that directory, or run the job as a user who has them.",
              isLocal(directory) ? System.getProperty("user.name") : cluster.userName(), checked),
          e.getCause());
    }
  }

  /** The path itself, or else the closest of its parents that exists. */
  public Path nearestExisting(Path path) {
    return path.isRoot() || exists(path) ? path : nearestExisting(path.getParent());
  }

  public static boolean isLocal(Path path) {
    return path.toUri().getScheme().equals("file");
  }

  private void require(String verb, Path path, Operation<Boolean> operation) {
    call(verb, path, fs -> requireDone(operation.on(fs)));
  }

  private static boolean requireDone(boolean done) throws IOException {
    if (!done) {
      throw new IOException("the file system refused");
    }
    return true;
  }

  public Optional<FileStatus> status(Path path) {
    return call(
        "look at",
        path,
        fs -> {
          try {
            return Optional.of(fs.getFileStatus(path));
          } catch (FileNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  /** Whether a move between the two is one step that keeps the file's time, rather than a copy. */
  public boolean canRename(Path source, Path target) {
    return cluster.fileSystem(source) == cluster.fileSystem(target)
        && source.toUri().getScheme().matches("file|hdfs|viewfs|s?webhdfs");
  }

  /** Whether {@code path} is {@code directory}, or lies below it. */
  public static boolean isWithin(Path path, Path directory) {
    return (path + "/").startsWith(directory + "/");
  }

  /** Whether both are files, and have the same bytes. */
  public boolean hasSameContent(FileStatus original, FileStatus copy) {
    return original.isFile()
        && copy.isFile()
        && original.getLen() == copy.getLen()
        && Arrays.equals(digest(original.getPath()), digest(copy.getPath()));
  }

  private byte[] digest(Path file) {
    return call(
        "read",
        file,
        fs -> {
          try (InputStream in = fs.open(file)) {
            return MD5Hash.digest(in).getDigest();
          }
        });
  }

  public boolean exists(Path path) {
    return call("look at", path, fs -> fs.exists(path));
  }

  /** The entries of a directory; none if it is missing. */
  public List<FileStatus> list(Path directory) {
    return call(
        "list",
        directory,
        fs -> {
          try {
            return Arrays.asList(fs.listStatus(directory));
          } catch (FileNotFoundException e) {
            return Collections.emptyList();
          }
        });
  }

  /** The entries that Hive does not skip. */
  public List<FileStatus> listVisible(Path directory) {
    return list(directory).stream()
        .filter(entry -> !isHidden(entry.getPath()))
        .collect(Collectors.toList());
  }

  /** The files that Hive reads below a directory, which must exist, sorted by their paths. */
  public List<FileStatus> filesBelow(Path directory) {
    return filesAmong(
        call(
            "list",
            directory,
            fs -> Arrays.asList(fs.listStatus(directory, entry -> !isHidden(entry)))));
  }

  /** The same for the entries of a directory. */
  public List<FileStatus> filesAmong(List<FileStatus> entries) {
    return entries.stream()
        .flatMap(
            entry -> entry.isDirectory() ? filesBelow(entry.getPath()).stream() : Stream.of(entry))
        .sorted(Comparator.comparing(FileStatus::getPath))
        .collect(Collectors.toList());
  }

  public static boolean isHidden(Path path) {
    return path.getName().startsWith(".") || path.getName().startsWith("_");
  }

  public void makeDirectory(Path directory) {
    create(directory, fs -> requireDone(fs.mkdirs(directory)));
  }

  public void writeFile(Path file, byte[] content) {
    create(
        file,
        fs -> {
          try (OutputStream out = fs.create(file, true)) {
            out.write(content);
          }
          return file;
        });
  }

  public void delete(Path path) {
    changeEntry("delete", path, fs -> requireDone(fs.delete(path, true) || !fs.exists(path)));
  }

  /** Creates an empty file, or renews its time. */
  public void touch(Path file) {
    writeFile(file, new byte[0]);
  }

  /** The file appears whole or not at all. */
  public void writeLines(Path file, List<String> lines) {
    writeFile(file.suffix(".part"), String.join("\n", lines).getBytes(UTF_8));
    move(file.suffix(".part"), file);
  }

  /** The lines of a file; none if it is missing. */
  public List<String> readLines(Path file) {
    return call(
        "read",
        file,
        fs -> {
          try (BufferedReader in =
              new BufferedReader(new InputStreamReader(fs.open(file), UTF_8))) {
            List<String> lines = new ArrayList<>();
            for (String line; (line = in.readLine()) != null; ) {
              lines.add(line);
            }
            return lines;
          } catch (FileNotFoundException e) {
            if (fs.exists(file)) {
              throw e;
            }
            return Collections.emptyList();
          }
        });
  }

  /**
   * SeaweedFS lists a directory whose keys were all deleted until its periodic cleanup, and Hive's
   * AcidUtils.getAcidState meanwhile fails to list it, which makes the partition read as empty.
   * Creating and deleting the directory's marker removes the entry at once.
   */
  public void purgeDeletedDirectory(Path directory) {
    if (!exists(directory)
        && list(directory.getParent()).stream()
            .anyMatch(entry -> entry.getPath().getName().equals(directory.getName()))) {
      makeDirectory(directory);
      deleteIfEmpty(directory);
    }
  }

  public void deleteIfEmpty(Path directory) {
    if (list(directory).isEmpty()) {
      call("delete", directory, fs -> fs.delete(directory, false));
    }
  }

  /** Returns false, and leaves the path, if the cluster has no trash. */
  public boolean moveToTrash(Path path) {
    try {
      return cluster.asUser(
          () -> {
            FileSystem fs = cluster.fileSystem(path);
            Configuration conf = new Configuration(cluster.conf());
            long interval = fs.getServerDefaults(path).getTrashInterval();
            if (interval > 0) {
              conf.setLong("fs.trash.interval", interval);
            }
            return new Trash(fs, conf).moveToTrash(path);
          });
    } catch (Exception e) {
      // A user with no home directory has no trash, as in Hive.
      LoggerFactory.getLogger(Storage.class)
          .warn("Could not move {} to the trash: {}", path, LoadException.summarize(e));
      return false;
    }
  }

  /** Path would take a colon in the name for the end of a scheme. */
  public static Path child(Path directory, String name) {
    return new Path(directory, "./" + name);
  }

  public FileStatus requirePresent(Path staged) {
    return status(staged)
        .orElseThrow(
            () ->
                LoadException.conflict(
                    "%s was removed while the job ran. Find out what removed it, then run the job"
                        + " again.",
                    staged));
  }

  public void requireAbsent(Path target) {
    if (exists(target)) {
      throw LoadException.conflict(
          "Could not publish %s: it exists already. Find out what wrote it, then run the job"
              + " again.",
          target);
    }
  }

  /** The path to which {@link #move} first copies a source from another file system. */
  public static Path getTemporaryCopyPath(Path target) {
    return child(target.getParent(), "." + target.getName() + ".copying");
  }

  /** The files at or below {@code entry}, hidden ones included. */
  public Stream<FileStatus> listFilesRecursively(FileStatus entry) {
    return entry.isDirectory()
        ? list(entry.getPath()).stream().flatMap(this::listFilesRecursively)
        : Stream.of(entry);
  }

  /** Whether there is a file at or below {@code path}. */
  public boolean containsFiles(Path path) {
    return list(path).stream().anyMatch(entry -> entry.isFile() || containsFiles(entry.getPath()));
  }

  /**
   * Moves a file or directory one file at a time, and completes such a move that was interrupted. A
   * file that exists at its target counts as already copied. Empty directories are dropped, because
   * SeaweedFS rejects a copy of a directory marker.
   */
  public void moveIncrementally(FileStatus source, Path target) {
    if (source.isDirectory()) {
      for (FileStatus entry : list(source.getPath())) {
        moveIncrementally(entry, child(target, entry.getPath().getName()));
      }
      deleteIfEmpty(source.getPath());
    } else if (exists(target)) {
      delete(source.getPath());
    } else {
      makeDirectory(target.getParent());
      move(source.getPath(), target);
    }
  }

  /**
   * Moves {@code source} to {@code target}, which must not exist. Unless {@link #canRename} is
   * true, an interruption can leave a file at both paths, and any subset of a directory's files at
   * each.
   */
  public void move(Path source, Path target) {
    requireAbsent(target);

    FileSystem from = cluster.fileSystem(source);
    if (from == cluster.fileSystem(target)) {
      require("move " + source + " to", target, fs -> fs.rename(source, target));
      return;
    }
    Path hidden = getTemporaryCopyPath(target);
    try {
      // FileUtil.copy would nest a directory inside the copy that a killed job left.
      delete(hidden);
      require(
          "copy " + source + " to",
          hidden,
          fs -> FileUtil.copy(from, source, fs, hidden, false, cluster.conf()));
      move(hidden, target);
      delete(source);
    } finally {
      Cleanup.attempt("remove " + hidden, () -> delete(hidden));
    }
  }
}
