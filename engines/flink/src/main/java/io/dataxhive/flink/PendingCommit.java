package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import io.dataxhive.hive.distributed.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * Files that are committed together, and once: the table remembers the last checkpoint id of each
 * committer, as Iceberg's max-committed-checkpoint-id does.
 */
final class PendingCommit {
  private static final int VERSION = 1;

  final String committerId;
  final long checkpointId;
  final List<TaskFiles> tasks;

  PendingCommit(String committerId, long checkpointId, List<TaskFiles> tasks) {
    this.committerId = committerId;
    this.checkpointId = checkpointId;
    this.tasks = new ArrayList<>(tasks);
  }

  byte[] toBytes() throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(1024);
    out.writeInt(VERSION);
    out.writeUTF(committerId);
    out.writeLong(checkpointId);
    out.writeInt(tasks.size());
    for (TaskFiles task : tasks) {
      byte[] bytes = task.toBytes();
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    return out.getCopyOfBuffer();
  }

  static PendingCommit fromBytes(byte[] state) throws IOException {
    DataInputDeserializer in = new DataInputDeserializer(state);
    int version = in.readInt();
    if (version != VERSION) {
      throw LoadException.conflict(
          "The checkpoint was written by a later release (format %d). Restore it with that"
              + " release.",
          version);
    }
    String committerId = in.readUTF();
    long checkpointId = in.readLong();
    List<TaskFiles> tasks = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      tasks.add(TaskFiles.fromBytes(bytes));
    }
    return new PendingCommit(committerId, checkpointId, tasks);
  }
}
