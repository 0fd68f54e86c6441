package io.dataxhive.hive.distributed;

import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.AcidOrcFormat;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.metastore.HiveTable;
import io.dataxhive.hive.metastore.TableClient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Brings workers' files into a committer's staging, under the names that Hive expects. */
final class TaskFileCollector {
  private static final long LARGEST_JOINED_BYTES = 128L << 20;

  private final HiveTable table;
  private final Storage storage;
  private final OutputFileFactory output;
  private final Staging staging;
  private final long joinedBytes;
  private final Map<List<Object>, Integer> filesSoFar = new HashMap<>();

  TaskFileCollector(TableClient client, WritePlan plan, OutputFileFactory output) {
    this.table = client.table();
    this.storage = client.storage();
    this.output = output;
    this.staging = output.staging();
    this.joinedBytes = Math.min(LARGEST_JOINED_BYTES, plan.rollBytes());
  }

  /** Rows of a full ACID table hold their write id, which workers did not know. */
  boolean addsRowIds() {
    return output.format() instanceof AcidOrcFormat;
  }

  /** A worker's file. */
  private final class Piece {
    final DataFile file;
    final Path path;
    final String planId;

    /** The partition and the bucket, which in a table without buckets is 0. */
    final List<Object> place;

    Piece(TaskFiles task, DataFile file) {
      this.file = file;
      this.path = new Staging(storage, task.root()).path(file);
      this.planId = task.planId;
      this.place = Arrays.asList(file.partition(), bucket());
    }

    int bucket() {
      return Integer.parseInt(file.name().substring(0, file.name().indexOf('_')));
    }
  }

  List<DataFile> move(List<TaskFiles> tasks) {
    List<DataFile> moved = new ArrayList<>();
    for (Piece piece : pieces(tasks)) {
      DataFile file =
          new DataFile(
              piece.file.partition(),
              name(piece, nextCount(piece)),
              piece.file.rows(),
              piece.file.bytes());
      storage.move(piece.path, staging.path(file));
      moved.add(file);
    }
    return moved;
  }

  /**
   * Plans copies, which leave the workers' files as they are. Small files are joined if the plan
   * {@code planId} wrote them, in {@code format}.
   */
  List<FileCopy> planCopies(List<TaskFiles> tasks, String planId, FileFormat format) {
    Map<List<Object>, FileCopy> byName = new LinkedHashMap<>();
    Map<List<Object>, FileCopy> growing = new HashMap<>();
    for (Piece piece : pieces(tasks)) {
      boolean joins =
          piece.planId.equals(planId) && format.canJoin() && piece.file.bytes() < joinedBytes / 2;
      FileCopy copy = joins ? growing.get(piece.place) : null;
      if (copy == null || copy.sourceBytes() + piece.file.bytes() > joinedBytes) {
        int count = nextCount(piece);
        PartitionName partition = piece.file.partition();
        // An ACID directory has one file for each number, so there a name can come up again.
        copy =
            byName.computeIfAbsent(
                Arrays.asList(partition, name(piece, count)),
                absent ->
                    new FileCopy(
                        addsRowIds() ? output.format() : format,
                        partition,
                        number(piece, count),
                        name(piece, count)));
      }
      copy.add(piece.path, piece.file);
      if (joins) {
        growing.put(piece.place, copy);
      }
    }
    return new ArrayList<>(byName.values());
  }

  private List<Piece> pieces(List<TaskFiles> tasks) {
    List<Piece> pieces = new ArrayList<>();
    for (TaskFiles task : tasks) {
      if (!task.isEmpty()) {
        task.requireFit(table);
      }
      task.files().forEach(file -> pieces.add(new Piece(task, file)));
    }
    pieces.forEach(piece -> storage.requirePresent(piece.path));
    pieces.stream()
        .map(piece -> staging.directory(piece.file.partition()))
        .distinct()
        .forEach(storage::makeDirectory);
    return pieces;
  }

  private int nextCount(Piece piece) {
    return filesSoFar.merge(piece.place, 1, Integer::sum) - 1;
  }

  /** Hive takes this number in a name for a bucket, should the table ever be full ACID. */
  private int number(Piece piece, int count) {
    return table.schema().bucketing().isBucketed()
        ? piece.bucket()
        : count % AcidOrcFormat.MOST_WRITERS;
  }

  private String name(Piece piece, int count) {
    int sequence =
        table.schema().bucketing().isBucketed() ? count : count / AcidOrcFormat.MOST_WRITERS;
    return output.naming().fileName(number(piece, count), sequence)
        + piece.file.name().replaceFirst("^[^.]*", "");
  }
}
