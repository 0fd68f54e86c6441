package io.dataxhive.sandbox.server;

import io.dataxhive.formats.hadoop.LocalFiles;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.ql.io.ProxyLocalFileSystem;

/**
 * Hive's local disk, on which a listed file may go away, as on HDFS. Without Hadoop's native
 * library, Hive's own runs ls on the file, and fails the query.
 */
public final class LocalWarehouse extends ProxyLocalFileSystem {
  public LocalWarehouse() {
    fs = new Disk();
  }

  /** Not through a site file: jobs may read those too, and lack this class. */
  public static void install() {
    Configuration.addDefaultResource("local-warehouse.xml");
  }

  private static final class Disk extends RawLocalFileSystem {
    private final FileSystem attributes = new LocalFiles();

    @Override
    public void initialize(URI uri, Configuration conf) throws IOException {
      super.initialize(uri, conf);
      attributes.initialize(uri, conf);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      return attributes.getFileStatus(path);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      attributes.setPermission(path, permission);
    }
  }
}
