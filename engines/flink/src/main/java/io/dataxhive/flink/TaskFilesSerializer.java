package io.dataxhive.flink;

import io.dataxhive.hive.distributed.TaskFiles;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Carries a writer's files to the committer. The bytes hold a version of their own. */
final class TaskFilesSerializer implements SimpleVersionedSerializer<TaskFiles> {
  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(TaskFiles files) {
    return files.toBytes();
  }

  @Override
  public TaskFiles deserialize(int version, byte[] bytes) {
    return TaskFiles.fromBytes(bytes);
  }
}
