package io.dataxhive.hive.metastore;

import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;

/** The size of the partitions that hold nothing but what one commit has put there. */
public final class Figures {
  static final String ROWS = "numRows";

  private final Set<PartitionName> touched;
  private final Map<PartitionName, Long> rows;
  private final Function<PartitionName, Optional<List<FileStatus>>> filesIfAlone;

  /** {@code filesIfAlone} lists the commit's files in a partition, unless it holds other rows. */
  public Figures(
      Set<PartitionName> touched,
      List<DataFile> committed,
      Function<PartitionName, Optional<List<FileStatus>>> filesIfAlone) {
    this.touched = touched;
    this.filesIfAlone = filesIfAlone;
    rows =
        committed.stream()
            .collect(
                Collectors.groupingBy(DataFile::partition, Collectors.summingLong(DataFile::rows)));
  }

  /** The parameters of each partition whose size is certain at this moment. */
  Map<PartitionName, Map<String, String>> certain() {
    Map<PartitionName, Map<String, String>> certain = new TreeMap<>();
    for (PartitionName partition : touched) {
      filesIfAlone
          .apply(partition)
          .ifPresent(files -> certain.put(partition, parameters(partition, files)));
    }
    return certain;
  }

  private Map<String, String> parameters(PartitionName partition, List<FileStatus> files) {
    Map<String, String> parameters = new TreeMap<>();
    parameters.put(ROWS, rows.getOrDefault(partition, 0L).toString());
    parameters.put("numFiles", Integer.toString(files.size()));
    parameters.put("totalSize", Long.toString(files.stream().mapToLong(FileStatus::getLen).sum()));
    return parameters;
  }
}
