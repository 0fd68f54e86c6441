package io.dataxhive.hive.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableSchema;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The record, in a table's directory, that a labelled load or an epoch of a stream has landed. An
 * epoch is what a stream commits at once: a checkpoint in Flink, a micro-batch in Spark.
 */
public final class Label {
  /** The newest of a table's labels are kept. */
  public static final int KEPT = 1000;

  /** The epoch of a job that commits once. Its record is kept only as long as a label's. */
  public static final long ONLY_EPOCH = Long.MAX_VALUE;

  private static final long NO_EPOCH = -1;
  private static final String BATCH_ID = ".batch-";

  private final String text;
  private final long epoch;
  private final String key;
  private final Storage storage;
  private final Path directory;

  /** A label counts for one incarnation of one table. */
  private Label(String text, long epoch, Storage storage, TableSchema table, PartitionName scope) {
    this.text = text;
    this.epoch = epoch;
    this.storage = storage;
    this.directory =
        new Path(
            table.location(), epoch == NO_EPOCH ? ".datax-hive-labels" : ".datax-hive-streams");
    try {
      byte[] identity =
          String.join("\n", Integer.toString(table.createTime()), scope.path(), text)
              .getBytes(UTF_8);
      key =
          String.format(
                  "%064x", new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(identity)))
              .substring(0, 40);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private Label(Label label, Path directory) {
    this.text = label.text;
    this.epoch = label.epoch;
    this.key = label.key;
    this.storage = label.storage;
    this.directory = directory;
  }

  /** A job's own label, which counts only for the partition that the job names. */
  public static Label named(String text, Storage storage, TableSchema table, PartitionName scope) {
    return new Label(text, NO_EPOCH, storage, table, scope);
  }

  /** A stream keeps one record, of its last epoch, which stands for all earlier ones too. */
  public static Label ofEpoch(String stream, long epoch, Storage storage, TableSchema table) {
    return new Label(stream, epoch, storage, table, PartitionName.NONE);
  }

  /** A second record of the same load. */
  public Label keptIn(Path otherDirectory) {
    return new Label(this, otherDirectory);
  }

  /** Fit for a file's or lock's name, whatever the label holds. */
  public String key() {
    return key;
  }

  /** An empty file, which exists once the load has landed. */
  public Path landedFile() {
    return new Path(directory, "v1-" + key + (epoch == NO_EPOCH ? "" : "-" + epoch));
  }

  /** Where a load notes the commit that it is about to make. */
  public Path pendingFile() {
    return landedFile().suffix(".pending");
  }

  public boolean hasLanded() {
    return epoch == NO_EPOCH ? storage.exists(landedFile()) : lastEpoch() >= epoch;
  }

  /** The last epoch of this stream that has landed, or -1. */
  public long lastEpoch() {
    return storage.list(directory).stream()
        .filter(entry -> !entry.getPath().getName().contains("."))
        .mapToLong(this::epochOf)
        .max()
        .orElse(NO_EPOCH);
  }

  /** The epoch of this stream that a record or a note is about, if it is this stream's. */
  private long epochOf(FileStatus entry) {
    String[] parts = entry.getPath().getName().split("[-.]");
    return parts.length >= 3 && parts[1].equals(key) && parts[2].matches("\\d+")
        ? Long.parseLong(parts[2])
        : NO_EPOCH;
  }

  /** Notes, ahead of the commit, which batch has this epoch's number. */
  public void noteBatchId(String id) {
    batchId().ifPresent(earlier -> storage.delete(landedFile().suffix(BATCH_ID + earlier)));
    storage.touch(landedFile().suffix(BATCH_ID + id));
  }

  public Optional<String> batchId() {
    String prefix = landedFile().getName() + BATCH_ID;
    return storage.list(directory).stream()
        .map(entry -> entry.getPath().getName())
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .findAny();
  }

  /** Another stream's record stays, however old: a checkpoint that needs it may be restored. */
  public void dropOldest() {
    Cleanup.attempt(
        "remove old labels from " + directory,
        () -> {
          List<FileStatus> expiring = new ArrayList<>();
          for (FileStatus entry : storage.list(directory)) {
            String name = entry.getPath().getName();
            long earlier = epochOf(entry);
            if (earlier != NO_EPOCH && earlier < epoch) {
              storage.delete(entry.getPath());
            } else if (!name.equals(landedFile().getName())
                && (epoch == NO_EPOCH || name.contains("-" + ONLY_EPOCH))) {
              expiring.add(entry);
            }
          }
          expiring.stream()
              .sorted(Comparator.comparingLong(FileStatus::getModificationTime).reversed())
              .skip(KEPT - 1)
              .forEach(entry -> storage.delete(entry.getPath()));
        });
  }

  @Override
  public String toString() {
    return text;
  }
}
