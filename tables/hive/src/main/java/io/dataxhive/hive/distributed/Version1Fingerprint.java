package io.dataxhive.hive.distributed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.hive.metastore.HiveTable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** What checkpoints of format 1 hold in place of a file layout: a hash of the table as it was. */
final class Version1Fingerprint implements Serializable {
  private static final long serialVersionUID = 1L;

  /** How many columns the table had. Later ones are not hashed, so they may be added. */
  private final int columns;

  private final String hash;

  Version1Fingerprint(DataInput in) throws IOException {
    columns = in.readInt();
    hash = in.readUTF();
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(columns);
    out.writeUTF(hash);
  }

  void requireMatches(HiveTable table) {
    Table definition = table.definition();
    StorageDescriptor storage = definition.getSd();
    List<Object> shape =
        Arrays.asList(
            definition.getCreateTime(),
            table.schema().kind(),
            storage.getLocation(),
            storage.getInputFormat(),
            storage.getNumBuckets(),
            storage.getSerdeInfo().getSerializationLib(),
            new TreeMap<>(storage.getSerdeInfo().getParameters()),
            HiveTable.signature(
                storage.getCols().subList(0, Math.min(columns, storage.getColsSize()))),
            HiveTable.signature(definition.getPartitionKeys()));
    if (!UUID.nameUUIDFromBytes(shape.toString().getBytes(UTF_8)).toString().equals(hash)) {
      throw LoadException.conflict(
          "%s was altered or replaced after these rows were written, in another way than by"
              + " adding columns. Undo that, or run the job again from the start.",
          table.schema().name());
    }
  }
}
