package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import java.net.URI;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/** Jobs often name a NameNode where Hive names its nameservice, but it may be another cluster. */
final class FileSystemAlias {
  private FileSystemAlias() {}

  /** Whether a path lies in a directory, under either name of their file system. */
  static boolean isWithin(Path path, Path directory, Storage storage) {
    URI inner = path.toUri();
    URI outer = directory.toUri();
    return inner.getScheme().equalsIgnoreCase(outer.getScheme())
        && (inner.getPath() + "/").startsWith(outer.getPath() + "/")
        && (Objects.equals(inner.getAuthority(), outer.getAuthority())
            || isSameDirectory(new Path(path, outer.getPath()), directory, storage));
  }

  /** A guess, which {@link #requireSame} proves before the job relies on it. */
  private static boolean isSameDirectory(Path byJobsName, Path byHivesName, Storage storage) {
    Function<Path, Optional<Long>> inode =
        path ->
            storage
                .status(path)
                .filter(HdfsFileStatus.class::isInstance)
                .map(status -> ((HdfsFileStatus) status).getFileId());
    Optional<Long> jobs = inode.apply(byJobsName);
    try {
      return jobs.isPresent() && jobs.equals(inode.apply(byHivesName));
    } catch (LoadException hivesNameIsUnknownHere) {
      return true;
    }
  }

  /** Fails unless an empty file that is put into the first directory shows in the second. */
  static void requireSame(Path byJobsName, Path byHivesName, Storage storage, HiveServer server) {
    String name = ".datax-hive-probe-" + UUID.randomUUID();
    Path probe = new Path(byJobsName, name);
    storage.touch(probe);
    try {
      if (!isSeen(byHivesName, name, storage, server)) {
        throw LoadException.badJob(
            "The key \"path\" leads to %s, but Hive reads %s, which may be on another cluster."
                + " Give Hive's file system in \"defaultFS\", with its settings in \"confDir\" or"
                + " \"hadoopConfig\", or name a landing directory.",
            byJobsName, byHivesName);
      }
    } finally {
      Cleanup.attempt("remove " + probe, () -> storage.delete(probe));
    }
  }

  private static boolean isSeen(Path directory, String name, Storage storage, HiveServer server) {
    try {
      return storage.exists(new Path(directory, name));
    } catch (LoadException hivesNameIsUnknownHere) {
      try {
        server.query("dfs -test -e " + HiveGlob.of(directory, name));
        return true;
      } catch (SQLException absentOrNotAllowed) {
        return false;
      }
    }
  }
}
