package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.hadoop.Storage;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Applies a write mode to what a plain directory holds. */
final class OldFiles {
  private static final int MOST_LISTED = 20;

  private OldFiles() {}

  /**
   * Returns the entries whose names start with {@code prefix} and that an overwrite replaces.
   * Refuses them in nonConflict mode, and refuses to replace what looks like another partition.
   */
  static List<FileStatus> select(
      Storage storage, Path directory, String prefix, WriteMode mode, String target) {
    List<FileStatus> entries =
        storage.listVisible(directory).stream()
            .filter(entry -> entry.getPath().getName().startsWith(prefix))
            .collect(Collectors.toList());
    if (mode == WriteMode.NON_CONFLICT && !entries.isEmpty()) {
      throw LoadException.conflict(
          "%s holds data, and writeMode is nonConflict. In the way: %s. Use \"append\" to add to"
              + " it, or \"overwrite\" to replace it.",
          target, names(entries.stream()));
    }
    if (mode != WriteMode.OVERWRITE) {
      return Collections.emptyList();
    }
    String partitions =
        names(
            entries.stream()
                .filter(entry -> entry.isDirectory() && entry.getPath().getName().contains("=")));
    if (!partitions.isEmpty()) {
      throw LoadException.badJob(
          "%s holds the partition directories %s, which an overwrite would delete. Name one"
              + " partition instead.",
          directory, partitions);
    }
    return entries;
  }

  private static String names(Stream<FileStatus> entries) {
    List<String> names =
        entries.map(entry -> entry.getPath().getName()).sorted().collect(Collectors.toList());
    return String.join(", ", names.subList(0, Math.min(names.size(), MOST_LISTED)))
        + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
  }
}
