package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Choice;
import io.dataxhive.api.options.FormatOptions;
import io.dataxhive.api.options.WriteOptions;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.orc.OrcFormat;
import io.dataxhive.formats.parquet.ParquetCalendar;
import io.dataxhive.formats.parquet.ParquetFormat;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.HiddenDirectories;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.ReadableColumns;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.schema.TableStorage;
import io.dataxhive.formats.text.TextFormat;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checks a job against its table, and refuses what could not be written before any row is read. */
public final class WritePlanner {
  /** Matches the type, and not a struct field of that name. */
  private static final Pattern TIMESTAMP_TYPE = Pattern.compile("\\btimestamp($|[,>])");

  private static final int MOST_COLUMNS = 4096;

  private final WriteOptions options;
  private final Supplier<ParquetCalendar> readersCalendar;

  /** {@code readersCalendar} is not asked for text. */
  public WritePlanner(WriteOptions options, Supplier<ParquetCalendar> readersCalendar) {
    this.options = options;
    this.readersCalendar = readersCalendar;
  }

  /**
   * @param user the value of a column's default CURRENT_USER
   * @param unpadded see {@link RowLayout#withUnpadded}
   */
  public WritePlan forTable(
      TableSchema table, String user, Map<PartitionName, PartitionName> unpadded) {
    HiddenDirectories.requireVisible(table, this::isForHive4);
    ReadableColumns.requireReadable(table, this::isForHive4);
    TableStorage storage = table.storage();
    RowLayout rows =
        RowLayout.byName(
                table.columns(),
                table.partitionColumns(),
                options.columns(),
                options.partition(),
                user)
            .withUnpadded(unpadded);
    if (storage.fileType() == FileType.ORC || storage.fileType() == FileType.PARQUET) {
      checkForHive2(table);
    }
    return plan(
        rows,
        format(storage.fileType(), storage.properties()),
        storage.bucketing(),
        storage.fileLayout().filledBy(rows));
  }

  private boolean isForHive2() {
    return readersCalendar.get() == ParquetCalendar.HIVE_2;
  }

  private boolean isForHive4() {
    return readersCalendar.get() == ParquetCalendar.HYBRID;
  }

  private void checkForHive2(TableSchema table) {
    String codec = options.format().codec().orElse("");
    if (codec.matches("(?i)zstd|lz4") && isForHive2()) {
      throw LoadException.badJob(
          "The key \"compress\" is %s, which not every Hive 2 can read. Use snappy.", codec);
    }
    if (table.storage().fileType() == FileType.PARQUET && isForHive2()) {
      table.columns().stream()
          .filter(column -> TIMESTAMP_TYPE.matcher(column.type().toString()).find())
          .findFirst()
          .ifPresent(column -> requireServerTimeZone(table, column));
    }
  }

  /** Hive 2's NanoTimeUtils ignores the zone in a file's footer, and no API reports its own. */
  private void requireServerTimeZone(TableSchema table, Column column) {
    ZoneId zone = options.format().getExplicitTimeZone().orElse(null);
    if (zone == null) {
      throw LoadException.badJob(
          "Hive 2 reads the Parquet timestamps in column \"%s\" of %s in the time zone of"
              + " HiveServer2. Set \"timeZone\" to that zone, or use ORC. With a stock DataX"
              + " database reader, set common.column.timeZone to the same zone.",
          column.name(), table.name());
    }
    if (!zone.normalized().equals(options.format().parquetZone().normalized())) {
      throw LoadException.badJob(
          "\"parquetUtcTimestamp\" stores column \"%s\" of %s for UTC, but Hive 2 reads it in the"
              + " time zone of HiveServer2, and \"timeZone\" is %s. Remove"
              + " \"parquetUtcTimestamp\".",
          column.name(), table.name(), zone);
    }
  }

  /** For files that no table describes. {@code properties} stand for those that one would have. */
  public WritePlan forDirectory(
      List<Column> columns, FileType type, Map<String, String> properties) {
    FileLayout layout =
        new FileLayout(
            Collections.emptyMap(),
            columns.stream().map(Column::toString).collect(Collectors.toList()));
    // A text file has no types, and its table may read a job's "double" as a decimal or a bigint.
    List<Column> written =
        type == FileType.TEXT
            ? columns.stream().map(Column::withNumbersAsText).collect(Collectors.toList())
            : columns;
    return plan(RowLayout.byPosition(written), format(type, properties), Bucketing.NONE, layout);
  }

  private WritePlan plan(
      RowLayout rows, FileFormat format, Bucketing bucketing, FileLayout layout) {
    // Making a converter refuses the types that the format lacks, and constants that do not fit.
    int columns =
        new RowConverter(rows, rows.columns(), ValueRules.standard(), format)
            .schema()
            .getMaximumId();
    if (columns > MOST_COLUMNS) {
      throw LoadException.badJob(
          "The table has %d columns, counting nested ones, and at most %d can be written. Split"
              + " it.",
          columns, MOST_COLUMNS);
    }
    if (bucketing.isBucketed()) {
      // Refuses the types that cannot be hashed as Hive does.
      BucketHash.columns(rows, bucketing);
    }
    return new WritePlan(
        options.mode(), rows, format, bucketing, options.format().rollBytes(), layout);
  }

  /** The job's own choices override the table's properties. */
  private FileFormat format(FileType type, Map<String, String> properties) {
    FormatOptions job = options.format();
    switch (type) {
      case TEXT:
        return new TextFormat(
            properties,
            job.delimiter().orElse(null),
            job.delimiterReplacement().orElse(null),
            job.codec().orElse("NONE"),
            this::isForHive4);
      case PARQUET:
        return new ParquetFormat(
            job.codec().orElse(properties.getOrDefault("parquet.compression", "NONE")),
            job.parquetZone(),
            readersCalendar.get(),
            job.parquetSchema().orElse(null));
      default:
        Map<String, String> orc = new HashMap<>(properties);
        job.codec()
            .map(codec -> Choice.of("compress", codec, "NONE", "SNAPPY", "ZLIB", "ZSTD", "LZ4"))
            .ifPresent(codec -> orc.put("orc.compress", codec));
        return new OrcFormat(orc, isForHive2());
    }
  }
}
