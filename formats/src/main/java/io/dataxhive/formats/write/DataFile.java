package io.dataxhive.formats.write;

import io.dataxhive.formats.schema.PartitionName;
import java.io.Serializable;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A complete file that waits in staging for the commit. */
public final class DataFile implements Serializable {
  private static final long serialVersionUID = 1L;

  private final PartitionName partition;
  private final String name;
  private final long rows;
  private final long bytes;

  public DataFile(PartitionName partition, String name, long rows, long bytes) {
    this.partition = partition;
    this.name = name;
    this.rows = rows;
    this.bytes = bytes;
  }

  public static Set<PartitionName> partitionsOf(Collection<DataFile> files) {
    return files.stream().map(DataFile::partition).collect(Collectors.toCollection(TreeSet::new));
  }

  public PartitionName partition() {
    return partition;
  }

  public String name() {
    return name;
  }

  public long rows() {
    return rows;
  }

  public long bytes() {
    return bytes;
  }
}
