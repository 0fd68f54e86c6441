package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.FileSplit;
import io.dataxhive.formats.codec.Projection;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.OrcDecoder;
import io.dataxhive.formats.parquet.ParquetDecoder;
import io.dataxhive.formats.schema.StoredPartition;
import io.dataxhive.formats.text.TextDecoder;
import io.dataxhive.hive.acid.ListedFile;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.AccessControlException;

/** Opens the files of one partition, and words what goes wrong with them. */
final class FileOpener {
  private final Storage storage;
  private final StoredPartition partition;
  private final ReadRules rules;
  private final String subject;

  /** A step on a file, which the libraries may fail in any way. */
  interface Step<T> {
    T run() throws IOException;
  }

  /** Work on the row ids of an ORC file. */
  interface IdWork {
    long on(OrcDecoder file) throws IOException;
  }

  FileOpener(Storage storage, StoredPartition partition, ReadRules rules, String subject) {
    this.storage = storage;
    this.partition = partition;
    this.rules = rules;
    this.subject = subject;
  }

  /** Empty for a stream's file that holds nothing yet. */
  Optional<Decoder> open(ListedFile file, long start, long end, BitSet included) {
    long length = file.readableLength(storage);
    Projection projection = new Projection(partition.columns(), included);
    return length == 0
        ? Optional.empty()
        : Optional.of(
            attempt(
                file,
                () ->
                    decoder(
                        new FileSplit(
                            storage.fileSystem(file.path()),
                            file.path(),
                            length,
                            start,
                            Math.min(end, length)),
                        projection)));
  }

  private Decoder decoder(FileSplit split, Projection projection) throws IOException {
    switch (partition.fileType()) {
      case ORC:
        return new OrcDecoder(split, projection, partition.properties(), rules);
      case PARQUET:
        return new ParquetDecoder(split, projection, partition.properties(), rules);
      default:
        return new TextDecoder(split, projection, partition.properties(), rules);
    }
  }

  /** Reads none of the table's columns. Gives 0 for a file that holds nothing. */
  long readIds(ListedFile file, IdWork work) {
    return open(file, 0, Long.MAX_VALUE, new BitSet())
        .map(
            decoder ->
                attempt(
                    file,
                    () -> {
                      try (Decoder closed = decoder) {
                        return work.on((OrcDecoder) closed);
                      }
                    }))
        .orElse(0L);
  }

  /** For a file that has just been opened: Hive's overwrite gives new files the old names. */
  void requireUnchanged(ListedFile file) {
    if (hasChanged(file)) {
      throw changed(file);
    }
  }

  private boolean hasChanged(ListedFile file) {
    return !storage
        .status(file.path())
        .filter(now -> file.directory().isPresent() || isSameVersion(file.status(), now))
        .isPresent();
  }

  /** On an object store a listing may have milliseconds, while HEAD's Last-Modified has seconds. */
  private boolean isSameVersion(FileStatus listed, FileStatus current) {
    long difference = Math.abs(listed.getModificationTime() - current.getModificationTime());
    boolean hasSecondPrecision =
        !storage.canRename(listed.getPath(), listed.getPath())
            && current.getModificationTime() % 1000 == 0;
    return listed.getLen() == current.getLen() && difference < (hasSecondPrecision ? 1000 : 1);
  }

  private LoadException changed(ListedFile file) {
    return LoadException.transientConflict(
        "The file %s of %s was removed or replaced while the job read the table. Run the job"
            + " again.",
        file.path(), subject);
  }

  <T> T attempt(ListedFile file, Step<T> step) {
    try {
      return step.run();
    } catch (IOException | RuntimeException | FSError | OutOfMemoryError e) {
      if (hasChanged(file)) {
        throw changed(file);
      }
      throw new LoadException(
          e instanceof LoadException ? ((LoadException) e).kind() : LoadException.Kind.CLUSTER,
          "Could not read the file " + file.path() + " of " + subject + ". " + explain(e),
          e);
    }
  }

  private String explain(Throwable failure) {
    if (failure instanceof LoadException || failure instanceof AccessControlException) {
      return LoadException.explain(failure);
    }
    if (failure instanceof OutOfMemoryError) {
      return "It is damaged, or its rows need more heap: raise that with --jvm, or use fewer"
          + " channels.";
    }
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return String.format(
        "The cause is: %s. If the file is damaged or is not %s, restore it, or move it out of the"
            + " table.",
        StringUtils.abbreviate(
            StringUtils.removeEnd(
                root instanceof IOException ? LoadException.summarize(root) : root.toString(), "."),
            300),
        partition.fileType());
  }
}
