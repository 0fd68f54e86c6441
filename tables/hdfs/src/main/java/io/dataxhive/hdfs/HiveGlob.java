package io.dataxhive.hdfs;

import java.net.URI;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** Writes the path of a job's files into a statement. */
final class HiveGlob {
  private HiveGlob() {}

  /**
   * LOAD DATA and dfs take a glob and undo no escape, so any odd character becomes a wildcard. The
   * pattern for the names holds a UUID, so it still matches this job's files alone.
   */
  static String of(Path directory, String names) {
    URI uri = directory.toUri();
    String authority = Objects.toString(uri.getAuthority(), "");
    return uri.getScheme()
        + "://"
        + authority.replaceAll("['\\\\]", "")
        + uri.getPath().replaceAll("[^\\w=/.-]+", "*")
        + "/"
        + names;
  }
}
