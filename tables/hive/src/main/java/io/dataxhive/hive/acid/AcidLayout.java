package io.dataxhive.hive.acid;

import io.dataxhive.formats.hadoop.Storage;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The names of a transactional table's directories and files, as Hive's AcidUtils gives them. */
public final class AcidLayout {
  static final String VERSION_FILE = "_orc_acid_version";
  static final String VERSION = "2";
  private static final String METADATA_FILE = "_metadata_acid";
  private static final String SIDE_FILE = "_flush_length";

  /** AcidUtils passes each id to Long.parseLong, so it may have a sign and any number of digits. */
  private static final String ID = "([+-]?\\p{Nd}+)";

  private static final Pattern BASE = Pattern.compile("base_" + ID + "(?:_v" + ID + ")?");
  private static final Pattern DELTA =
      Pattern.compile("(delete_)?delta_" + ID + "_" + ID + "(?:_" + ID + ")?(?:_v" + ID + ")?");
  private static final Pattern PREFIX = Pattern.compile("(base|delta|delete_delta)_");

  /** What a directory holds. */
  public enum Type {
    /** All rows up to its write id. */
    BASE,
    /** The rows that its write ids inserted. */
    DELTA,
    /** The ids of the rows that its write ids deleted. */
    DELETE_DELTA
  }

  /** A base or a delta. */
  public static final class Directory {
    private final Path path;
    private final Type type;
    private final long minWriteId;
    private final long maxWriteId;
    private final int statementId;
    private final OptionalLong visibilityTransaction;

    private Directory(
        Path path,
        Type type,
        String minWriteId,
        String maxWriteId,
        String statementId,
        String transaction) {
      this.statementId = statementId == null ? -1 : Integer.parseInt(statementId);
      this.path = path;
      this.type = type;
      this.minWriteId = Long.parseLong(minWriteId);
      this.maxWriteId = Long.parseLong(maxWriteId);
      long transactionId = transaction == null ? 0 : Long.parseLong(transaction);
      // In AcidUtils, the visibility transaction id 0 is the same as none.
      this.visibilityTransaction =
          transactionId > 0 ? OptionalLong.of(transactionId) : OptionalLong.empty();
    }

    public Path path() {
      return path;
    }

    public Type type() {
      return type;
    }

    /** Negative if its name has none, as a base's or a compacted delta's. */
    public int statementId() {
      return statementId;
    }

    public long minWriteId() {
      return minWriteId;
    }

    public long maxWriteId() {
      return maxWriteId;
    }

    /**
     * The transaction that must have committed before readers use the directory, if it names one.
     */
    public OptionalLong visibilityTransaction() {
      return visibilityTransaction;
    }
  }

  private AcidLayout() {}

  /** Empty unless AcidUtils can parse the name of {@code path} as a base or delta. */
  public static Optional<Directory> parse(Path path) {
    try {
      return matchName(path);
    } catch (NumberFormatException idOutOfRange) {
      return Optional.empty();
    }
  }

  /** Whether AcidUtils classifies a directory of this name as a base or delta, valid or not. */
  static boolean hasAcidPrefix(Path path) {
    return PREFIX.matcher(path.getName()).lookingAt();
  }

  private static Optional<Directory> matchName(Path path) {
    Matcher base = BASE.matcher(path.getName());
    if (base.matches()) {
      return Optional.of(
          new Directory(path, Type.BASE, base.group(1), base.group(1), null, base.group(2)));
    }
    Matcher delta = DELTA.matcher(path.getName());
    if (delta.matches()) {
      Type type = delta.group(1) == null ? Type.DELTA : Type.DELETE_DELTA;
      return Optional.of(
          new Directory(
              path, type, delta.group(2), delta.group(3), delta.group(4), delta.group(5)));
    }
    return Optional.empty();
  }

  /** The bases and deltas among a partition's entries. */
  public static Stream<Directory> among(List<FileStatus> entries) {
    return entries.stream()
        .filter(FileStatus::isDirectory)
        .map(entry -> parse(entry.getPath()))
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  public static boolean isDelta(Path path) {
    return parse(path).filter(directory -> directory.type != Type.BASE).isPresent();
  }

  static String deltaName(long writeId) {
    return String.format(Locale.ROOT, "delta_%1$07d_%1$07d_0000", writeId);
  }

  static String deleteDeltaName(long writeId) {
    return "delete_" + deltaName(writeId);
  }

  static boolean isDeleteDelta(Path path) {
    return parse(path).filter(directory -> directory.type == Type.DELETE_DELTA).isPresent();
  }

  static String baseName(long writeId) {
    return String.format(Locale.ROOT, "base_%07d", writeId);
  }

  static String baseName(long writeId, long visibilityTransaction) {
    return baseName(writeId) + String.format(Locale.ROOT, "_v%07d", visibilityTransaction);
  }

  static String bucketFileName(int bucket) {
    return String.format(Locale.ROOT, "bucket_%05d", bucket);
  }

  /** Hive's streaming writers keep such a file beside one that is still growing. */
  static Path sideFile(Path file) {
    return Storage.child(file.getParent(), file.getName() + SIDE_FILE);
  }

  static boolean isSideFile(Path file) {
    return file.getName().endsWith(SIDE_FILE);
  }

  /** Hive 4's TRUNCATE can leave a base with the same metadata file, and another word in it. */
  static boolean isCompacted(Storage storage, Directory base) {
    return base.visibilityTransaction.isPresent()
        || storage.readLines(new Path(base.path, METADATA_FILE)).toString().contains("compacted");
  }

  /** Whether it exists, and is not a base that Hive 3's compactor has made under the same name. */
  static boolean isWritersOwn(Storage storage, Path directory) {
    return storage.exists(directory) && !storage.exists(new Path(directory, METADATA_FILE));
  }
}
