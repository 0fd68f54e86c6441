package io.dataxhive.formats.schema;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Where one partition keeps its files, and by what they are read. */
public final class StoredPartition {
  private final PartitionName name;
  private final Path location;
  private final FileType fileType;
  private final List<Column> columns;
  private final Map<String, String> properties;

  public StoredPartition(
      PartitionName name,
      Path location,
      FileType fileType,
      List<Column> columns,
      Map<String, String> properties) {
    this.name = name;
    this.location = location;
    this.fileType = fileType;
    this.columns = columns;
    this.properties = properties;
  }

  public PartitionName name() {
    return name;
  }

  public Path location() {
    return location;
  }

  public FileType fileType() {
    return fileType;
  }

  /** They stand for the table's columns by position, and may be fewer, or of other types. */
  public List<Column> columns() {
    return columns;
  }

  /** The table's and the SerDe's. */
  public Map<String, String> properties() {
    return properties;
  }
}
