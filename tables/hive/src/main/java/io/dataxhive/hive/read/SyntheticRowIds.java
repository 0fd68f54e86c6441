package io.dataxhive.hive.read;

import io.dataxhive.formats.orc.AcidEvents;
import io.dataxhive.hive.acid.AcidLayout;
import io.dataxhive.hive.acid.ListedFile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.Path;

/** The row ids that Hive gives to a file without any, as LOAD DATA and converted tables leave. */
final class SyntheticRowIds {

  final long writeId;
  final int bucketProperty;

  /** That of the file's first row. */
  final long firstRowId;

  private SyntheticRowIds(long writeId, int bucketProperty, long firstRowId) {
    this.writeId = writeId;
    this.bucketProperty = bucketProperty;
    this.firstRowId = firstRowId;
  }

  /**
   * The rows of one bucket count on through its files in a directory. A file whose name gives no
   * bucket gets no ids, so Hive cannot have deleted from it.
   */
  static Map<Path, SyntheticRowIds> of(List<ListedFile> files, ToLongFunction<ListedFile> rows) {
    Map<Path, SyntheticRowIds> ids = new HashMap<>();
    Map<List<Object>, ListedFile> previous = new HashMap<>();
    for (ListedFile file : files) {
      int bucket = file.bucket();
      if (bucket >= 0) {
        Optional<AcidLayout.Directory> directory = file.directory();
        ListedFile before =
            previous.put(Arrays.asList(directory.map(AcidLayout.Directory::path), bucket), file);
        int statement = Math.max(0, directory.map(AcidLayout.Directory::statementId).orElse(0));
        ids.put(
            file.path(),
            new SyntheticRowIds(
                directory.map(AcidLayout.Directory::minWriteId).orElse(0L),
                AcidEvents.bucketProperty(bucket, statement),
                before == null ? 0 : ids.get(before.path()).firstRowId + rows.applyAsLong(before)));
      }
    }
    return ids;
  }
}
