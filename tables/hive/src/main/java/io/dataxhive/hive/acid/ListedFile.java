package io.dataxhive.hive.acid;

import io.dataxhive.formats.hadoop.Storage;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** A file of a table, with the base or delta that it lies in. */
public final class ListedFile {
  private static final Pattern BUCKET_IN_NAME =
      Pattern.compile("(?:bucket_0*(\\d{1,4})(?:_\\d+)?|0*(\\d{1,4})_\\d+(?:_copy_\\d+)?)");

  private final FileStatus status;
  private final AcidLayout.Directory directory;
  private final boolean mayGrow;

  ListedFile(FileStatus status, AcidLayout.Directory directory, boolean mayGrow) {
    this.status = status;
    this.directory = directory;
    this.mayGrow = mayGrow;
  }

  /** For a file of a plain table, or one from before its table became transactional. */
  public static ListedFile original(FileStatus status) {
    return new ListedFile(status, null, false);
  }

  public FileStatus status() {
    return status;
  }

  public Path path() {
    return status.getPath();
  }

  /** The bucket that its name gives, or -1. */
  public int bucket() {
    Matcher name = BUCKET_IN_NAME.matcher(path().getName());
    return name.matches() ? Integer.parseInt(name.group(name.group(1) == null ? 2 : 1)) : -1;
  }

  /** Empty for an original file. */
  public Optional<AcidLayout.Directory> directory() {
    return Optional.ofNullable(directory);
  }

  /** Whether a stream had it open when it was listed, so that its length there means nothing. */
  public boolean mayGrow() {
    return mayGrow;
  }

  /** Up to the last footer that a stream has flushed, which covers all that it has committed. */
  public long readableLength(Storage storage) {
    if (!mayGrow) {
      return status.getLen();
    }
    return storage.call(
        "read",
        AcidLayout.sideFile(path()),
        fs -> {
          try (InputStream in = fs.open(AcidLayout.sideFile(path()))) {
            LongBuffer lengths =
                ByteBuffer.wrap(IOUtils.readFullyToByteArray(new DataInputStream(in)))
                    .asLongBuffer();
            return lengths.limit() == 0 ? 0 : lengths.get(lengths.limit() - 1);
          } catch (FileNotFoundException closedSince) {
            return fs.getFileStatus(path()).getLen();
          }
        });
  }
}
