package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.FormatOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.parquet.ParquetFormat;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.directory.DirectoryCommitter;
import io.dataxhive.hive.directory.PlainTable;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Stock hdfswriter's options: where the files go, what they are called, and what they replace. */
final class FileOptions {
  static final List<String> KEYS =
      Arrays.asList(
          "defaultFS",
          "fileType",
          "path",
          "fileName",
          "column",
          "writeMode",
          "fieldDelimiter",
          "compress",
          "nullFormat",
          "parquetSchema",
          "dateFormat",
          "parquetUtcTimestamp",
          "replaceDelimiters",
          "roundDecimals",
          "timeZone",
          "fileSizeMB",
          "lockWaitSeconds");

  /** Stock takes these, and they change nothing that is written correctly. */
  static final List<String> IGNORED_KEYS =
      Arrays.asList(
          "encoding",
          "useRawDataTransf",
          "dataxParquetMode",
          "protection",
          "parquetMergeResult",
          "enableColumnExchange",
          "supportHiveDateTime",
          "fileSystemType");

  private static final Pattern ESCAPED =
      Pattern.compile("\\\\+(?:(t)|[ux](\\p{XDigit}{2,4})|([0-7]{1,3}))");

  /** Where the job's files go, or wait for LOAD DATA. */
  final Path path;

  final WriteMode mode;

  /** Whether an overwrite replaces only the files of this fileName, as "truncate" does. */
  final boolean truncates;

  final long lockWaitSeconds;

  /** Empty if the job leaves it to its table. */
  final Optional<FileType> fileType;

  /** Without a delimiter and a Parquet schema, which count only for some files. */
  final FormatOptions format;

  private final String typedDelimiter;
  private final String prefix;

  /** The first four groups of a UUID, which all files of this job share. */
  private final String job = UUID.randomUUID().toString().replace('-', '_').substring(0, 24);

  /** {@code siteDefault} is fs.defaultFS, as the site files have it. */
  FileOptions(Options options, String siteDefault) {
    options.requireNoVariables("path");
    path = path(options, siteDefault);
    prefix = options.requiredText("fileName", "orders") + "__";
    if (prefix.contains("/")) {
      throw LoadException.badJob("The key \"fileName\" holds a /. Put directories in \"path\".");
    }
    if (prefix.startsWith("_") || prefix.startsWith(".")) {
      throw LoadException.badJob(
          "The key \"fileName\" is \"%s\", but Hive and Hadoop skip files whose names start with _"
              + " or a dot. Start it with another character.",
          options.text("fileName", null));
    }
    truncates =
        options
            .choice("writeMode", null, "append", "nonConflict", "truncate", "overwrite")
            .equals("truncate");
    mode = truncates ? WriteMode.OVERWRITE : WriteMode.of(options);
    lockWaitSeconds = TableOptions.lockWaitSeconds(options);
    fileType = options.has("fileType") ? Optional.of(fileType(options)) : Optional.empty();
    format = new FormatOptions(options).with(options.text("compress", null), null, null);
    typedDelimiter = options.exactText("fieldDelimiter");
  }

  /** Refuses a job that lacks the key. */
  static FileType fileType(Options options) {
    return FileType.valueOf(
        options.choice("fileType", null, "text", "orc", "parquet").toUpperCase(Locale.ROOT));
  }

  private static Path path(Options options, String siteDefault) {
    String given = options.requiredText("path", "/warehouse/ods.db/orders/dt=2027-01-01");
    boolean qualified = given.matches("[a-zA-Z][\\w+.-]*:/.*");
    if (!qualified && !given.startsWith("/") || given.contains("*") || given.contains("?")) {
      throw LoadException.badJob(
          "The key \"path\" is \"%s\". Give one directory, starting with / and without * or ?.",
          given);
    }

    String fileSystem =
        qualified
            ? given
            : siteDefault.equals("file:///")
                ? options.requiredText("defaultFS", "hdfs://host:8020")
                : options.text("defaultFS", siteDefault);
    try {
      URI root = new Path(fileSystem.contains(":/") ? fileSystem : "hdfs://" + fileSystem).toUri();
      return new Path(
          root.getScheme(),
          root.getAuthority(),
          new Path(given.replaceFirst("^/+", "/")).toUri().getPath());
    } catch (IllegalArgumentException e) {
      throw LoadException.badJob(
          "The keys \"defaultFS\" and \"path\" make no address. Write them as hdfs://host:8020 and"
              + " /some/directory.");
    }
  }

  /** Whether the job replaces all that is there, and not only the files of its fileName. */
  boolean replacesAll() {
    return mode == WriteMode.OVERWRITE && !truncates;
  }

  /** Stock's modes spare other jobs' files, as several jobs often share a directory. */
  String oldFilePrefix() {
    return replacesAll() ? "" : prefix;
  }

  /** Stock's pattern; the UUID's last group tells this job's files apart. */
  private OutputFileFactory.Naming naming(FileFormat written) {
    String suffix =
        written instanceof ParquetFormat
            ? format.codec().map(codec -> "." + codec.toLowerCase(Locale.ROOT)).orElse("")
                + ".parquet"
            : "";
    return (number, sequence) ->
        String.format(Locale.ROOT, "%s%s%06x%06x%s", prefix, job, number, sequence, suffix);
  }

  /** A committer whose files have these names. */
  DirectoryCommitter newCommitter(Cluster cluster, PlainTable table, WritePlan plan) {
    return new DirectoryCommitter(
        cluster, table, plan, naming(plan.format()), Optional.empty(), lockWaitSeconds);
  }

  /** Matches this job's files and no others. */
  String glob() {
    return "*__" + job + "*";
  }

  /** The character that the key fieldDelimiter means, or null. */
  String delimiter() {
    String typed = typedDelimiter;
    if (typed == null || typed.length() <= 1) {
      return typed == null || typed.isEmpty() ? null : typed;
    }
    Matcher escaped = ESCAPED.matcher(typed);
    if (!escaped.matches()) {
      throw LoadException.badJob(
          "The key \"fieldDelimiter\" is \"%s\". Give one character, such as \",\", \"\\t\" or"
              + " \"\\u0001\".",
          typed);
    }
    int code =
        escaped.group(1) != null
            ? '\t'
            : escaped.group(2) != null
                ? Integer.parseInt(escaped.group(2), 16)
                : Integer.parseInt(escaped.group(3), 8);
    return String.valueOf((char) code);
  }
}
