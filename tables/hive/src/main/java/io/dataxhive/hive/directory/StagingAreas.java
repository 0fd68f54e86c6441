package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.hadoop.Storage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.slf4j.LoggerFactory;

/**
 * Where a user's staging lies: outside the target, as stock hdfsreader takes every file below a
 * path for data, hidden or not, and not beside it, as its parent may be closed to the user.
 */
final class StagingAreas {
  /** Others may pass through, which HiveServer2 must for LOAD DATA, but cannot learn a name. */
  private static final FsPermission PASS_ONLY = new FsPermission((short) 0711);

  private final Storage storage;
  private final Path root;
  private final String user;

  StagingAreas(Storage storage, Path root, String user) {
    this.storage = storage;
    this.root = root;
    this.user = user;
  }

  /** The areas of {@code owner} on the target's file system, best first. */
  List<Path> of(String owner) {
    String name = ".datax-hive-" + owner.replaceAll("[^\\w.-]", "_");
    if (Storage.isLocal(root)) {
      return Stream.of("java.io.tmpdir", "user.home")
          .map(key -> new Path(new Path(new File(System.getProperty(key)).toURI()), name))
          .collect(Collectors.toList());
    }
    // On an object store, a second move would copy all data again.
    return !storage.canRename(root, root)
        ? Collections.emptyList()
        : Arrays.asList(
            new Path(root, "/user/" + owner + "/" + name), new Path(root, "/tmp/" + name));
  }

  /** Moves an empty directory to the first area that takes it, or leaves it where it is. */
  Path moveOut(Path directory, String name) {
    for (Path area : of(user)) {
      Path outside = new Path(area, name);
      try {
        if (!area.toString().startsWith(root + "/")
            && storage.call("use", area, fs -> claim(fs, area) && fs.rename(directory, outside))) {
          return outside;
        }
      } catch (LoadException closedOrInAnotherZone) {
        LoggerFactory.getLogger(StagingAreas.class)
            .debug("Cannot stage in {}", area, closedOrInAnotherZone);
      }
    }
    return directory;
  }

  /** Only an area's owner can set its permissions, so nobody else can have planted it. */
  private static boolean claim(FileSystem fs, Path area) throws IOException {
    if (!fs.exists(area.getParent()) || !fs.mkdirs(area, PASS_ONLY)) {
      return false;
    }
    fs.setPermission(area, PASS_ONLY);
    return true;
  }
}
