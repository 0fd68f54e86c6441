package org.apache.hadoop.io;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Stands in for Hadoop's class, through which local MapReduce reads back its own spill files. Under
 * Kerberos that one checks their owner with a native library, which is in no jar.
 */
public final class SecureIOUtils {
  private SecureIOUtils() {}

  public static FSDataInputStream openFSDataInputStream(File file, String owner, String group)
      throws IOException {
    return FileSystem.getLocal(new Configuration(false)).getRaw().open(new Path(file.toURI()));
  }
}
