package io.dataxhive.hive.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.read.PartitionFiles;
import io.dataxhive.hive.read.TableFiles;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.io.MD5Hash;

/**
 * The source offset that a table has committed, with a fingerprint that shows whether the table
 * still contains those rows. The fingerprint survives compactions and inserts by other writers, and
 * does not survive a TRUNCATE, DROP or overwrite.
 */
final class Checkpoint {

  /** Opaque text from the source: letters, digits, dots and minus signs. */
  final String offset;

  /** The last write id of a transactional table, or the time of another table's newest file. */
  private final long highWatermark;

  /** Write ids that were open. A statement that waits for the job's lock already has its own. */
  private final long[] openWriteIds;

  /** A digest of the table's content from before the checkpoint. */
  private String fingerprint;

  private Checkpoint(String offset, long highWatermark, long[] openWriteIds) {
    this.offset = offset;
    this.highWatermark = highWatermark;
    this.openWriteIds = openWriteIds;
  }

  static Checkpoint of(String offset, TableFiles table) {
    Checkpoint checkpoint =
        table.writes() != null
            ? new Checkpoint(offset, table.writes().highWatermark(), table.writes().openWrites())
            : new Checkpoint(
                offset,
                table.partitions().stream()
                    .flatMap(partition -> partition.dataFiles.stream())
                    .mapToLong(file -> file.status().getModificationTime())
                    .max()
                    .orElse(0),
                new long[0]);
    checkpoint.fingerprint = checkpoint.computeFingerprint(table);
    return checkpoint;
  }

  /** The inverse of {@link #toString}. */
  static Checkpoint parse(String text) {
    String[] parts = text.split("_", 3);
    long[] ids = Stream.of(parts[0].split("\\.")).mapToLong(Long::parseLong).toArray();
    Checkpoint checkpoint =
        new Checkpoint(parts[2], ids[0], Arrays.copyOfRange(ids, 1, ids.length));
    checkpoint.fingerprint = parts[1];
    return checkpoint;
  }

  @Override
  public String toString() {
    return highWatermark
        + Arrays.stream(openWriteIds).mapToObj(id -> "." + id).collect(Collectors.joining())
        + "_"
        + fingerprint
        + "_"
        + offset;
  }

  /** Whether the write had ended when the checkpoint was taken. */
  boolean coversWrite(long writeId) {
    for (long open : openWriteIds) {
      if (open == writeId) {
        return false;
      }
    }
    return writeId <= highWatermark;
  }

  boolean isValidFor(TableFiles table) {
    return fingerprint.equals(computeFingerprint(table));
  }

  /** Lists the partitions that have old rows or, in a non-transactional table, the old files. */
  private String computeFingerprint(TableFiles table) {
    StringBuilder old = new StringBuilder();
    for (PartitionFiles partition : table.partitions()) {
      String name = partition.partition.name() + "\n";
      if (table.writes() == null) {
        partition.dataFiles.stream()
            .map(ListedFile::status)
            .filter(file -> file.getModificationTime() <= highWatermark)
            .forEach(
                file ->
                    old.append(
                        Arrays.asList(
                            name,
                            file.getPath().getName(),
                            file.getLen(),
                            file.getModificationTime())));
      } else if (partition.dataFiles.stream()
          .anyMatch(file -> coversWrite(table.oldestWriteId(partition, file)))) {
        old.append(name);
      }
    }
    return digest(old.toString());
  }

  static String digest(String text) {
    return MD5Hash.digest(text.getBytes(UTF_8)).toString();
  }
}
