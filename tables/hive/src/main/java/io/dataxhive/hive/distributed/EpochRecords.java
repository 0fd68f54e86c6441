package io.dataxhive.hive.distributed;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.hive.metastore.TableClient;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * What tells whether one epoch of a stream has landed: the record that its commit leaves in the
 * table's directory, and a copy beside that directory where a TRUNCATE would remove the first.
 */
final class EpochRecords {
  private final TableClient client;
  private final Storage storage;
  private final long number;
  private final Optional<String> batchId;
  private final Label record;
  private final Optional<Label> copy;

  /** {@code batchId} tells apart batches with one number, if an engine's numbers can restart. */
  EpochRecords(TableClient client, String stream, long number, Optional<String> batchId) {
    this.client = client;
    this.storage = client.storage();
    this.number = number;
    this.batchId = batchId;
    record = Label.ofEpoch(stream, number, storage, client.schema());
    copy =
        number == Label.ONLY_EPOCH
            ? Optional.empty()
            : StreamDirectory.beside(client, client.schema().location()).map(record::keptIn);
  }

  Label label() {
    return record;
  }

  boolean copySaysLanded() {
    return copy.map(Label::hasLanded).orElse(false);
  }

  /** For an epoch that counts as landed: fails if it only has the number of one that did. */
  void requireRepeat() {
    if (!batchId.isPresent()) {
      return;
    }
    Label label = record.hasLanded() ? record : copy.orElse(record);
    long last = label.lastEpoch();
    if (last > number || label.batchId().filter(id -> !id.equals(batchId.get())).isPresent()) {
      throw LoadException.conflict(
          "The checkpoint has planned a new batch %d, but %s holds this query's batches up to %d,"
              + " so part of the checkpoint was deleted or rolled back. Nothing was written. Start"
              + " the query with a new \"checkpointLocation\".",
          number, client.schema().name(), last);
    }
  }

  void aboutToCommit() {
    batchId.ifPresent(record::noteBatchId);
  }

  void landed() {
    copy.ifPresent(
        label ->
            Cleanup.attempt(
                "write " + label.landedFile(),
                () -> {
                  batchId.ifPresent(label::noteBatchId);
                  storage.touch(label.landedFile());
                  label.dropOldest();
                }));
  }

  /**
   * Leaves out pending files that went with the table's directory, as the stream's record did. They
   * were complete by then, so the TRUNCATE counts as after their commit, which it most often was.
   */
  List<TaskFiles> withoutTruncated(List<TaskFiles> tasks) {
    Path table = client.schema().location();
    if (!StreamDirectory.isTruncatable(client, table) || record.lastEpoch() >= 0) {
      return tasks;
    }
    return tasks.stream()
        .map(task -> task.root().toString().startsWith(table + "/") ? whatIsLeft(task) : task)
        .collect(Collectors.toList());
  }

  private TaskFiles whatIsLeft(TaskFiles task) {
    // The files are missing too if another table has taken the name.
    if (!task.isEmpty()) {
      task.requireFit(client.table());
    }
    Staging staging = new Staging(storage, task.root());
    TaskFiles left = task.only(file -> storage.exists(staging.path(file)));
    if (left.rows() < task.rows()) {
      LoggerFactory.getLogger(EpochRecords.class)
          .warn(
              "The directory of {} was emptied after {} rows had been written to {}. They count as"
                  + " removed with it.",
              client.schema().name(),
              task.rows() - left.rows(),
              task.root());
    }
    return left;
  }
}
