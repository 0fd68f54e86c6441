package io.dataxhive.formats.schema;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Where and how a table keeps its files: what Hive calls its storage descriptor. */
public final class TableStorage {
  private final Path location;
  private final FileType fileType;
  private final Bucketing bucketing;
  private final Map<String, String> properties;
  private final FileLayout fileLayout;

  public TableStorage(
      Path location,
      FileType fileType,
      Bucketing bucketing,
      Map<String, String> properties,
      FileLayout fileLayout) {
    this.location = location;
    this.fileType = fileType;
    this.bucketing = bucketing;
    this.properties = Collections.unmodifiableMap(new HashMap<>(properties));
    this.fileLayout = fileLayout;
  }

  public Path location() {
    return location;
  }

  public FileType fileType() {
    return fileType;
  }

  public Bucketing bucketing() {
    return bucketing;
  }

  /** The SerDe's and the table's properties; where both set one, the one that Hive reads by. */
  public Map<String, String> properties() {
    return properties;
  }

  public FileLayout fileLayout() {
    return fileLayout;
  }
}
