package io.dataxhive.hive.acid;

import io.dataxhive.formats.schema.PartitionName;
import java.util.Collection;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Says where partitions lie now, which after a rename is not where a dead job saw them. */
interface PartitionLocator {
  Map<PartitionName, Path> find(Collection<PartitionName> partitions);
}
