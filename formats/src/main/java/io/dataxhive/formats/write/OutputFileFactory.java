package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Bucketing;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.orc.TypeDescription;

/** Where and how the writers of one load make their files. */
public final class OutputFileFactory {
  /** Where a file that can be split by readers need not end. */
  public static final long NEVER_ROLL = Long.MAX_VALUE;

  private static final long EMPTY_FILE_MEMORY = 1 << 20;

  /** Names the files within one partition, without their extension. */
  public interface Naming {
    /** {@code number} is the bucket, or in a table without buckets the writer. */
    String fileName(int number, int sequence);
  }

  final Staging staging;
  final FileFormat format;
  final Naming naming;
  final long rollBytes;
  final Bucketing bucketing;

  /** A file ends, and the next begins, once it has {@code rollBytes}. */
  public OutputFileFactory(
      Staging staging, FileFormat format, Naming naming, long rollBytes, Bucketing bucketing) {
    this.staging = staging;
    this.format = format;
    this.naming = naming;
    this.rollBytes = bucketing.isBucketed() ? NEVER_ROLL : rollBytes;
    this.bucketing = bucketing;
  }

  /** The names that Hive gives, from which it also reads a file's bucket. */
  public static String hiveName(int number, int sequence) {
    return String.format(Locale.ROOT, "%06d_0%s", number, sequence == 0 ? "" : "_copy_" + sequence);
  }

  /** Writes a file of no rows into a directory of the staging. */
  public Path writeEmptyFile(Path directory, TypeDescription schema) {
    Path file = Storage.child(directory, naming.fileName(0, 0) + format.extension());
    FSDataOutputStream out = staging.create(file);
    try {
      format.open(out, schema, 0, EMPTY_FILE_MEMORY).finish();
    } catch (IOException | FSError e) {
      throw LoadException.cluster("write " + file, e);
    }
    staging.closed(out);
    return file;
  }

  public FileFormat format() {
    return format;
  }

  public OutputFileFactory withFormat(FileFormat other) {
    return new OutputFileFactory(staging, other, naming, rollBytes, bucketing);
  }

  public Naming naming() {
    return naming;
  }

  public Staging staging() {
    return staging;
  }

  /** A bucket is one file, so all tasks must go through one writer. */
  public boolean needsOneWriter() {
    return bucketing.isBucketed();
  }
}
