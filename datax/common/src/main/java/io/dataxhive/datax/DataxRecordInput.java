package io.dataxhive.datax;

import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.datax.host.DirectRead;
import io.dataxhive.datax.host.JobFile;
import io.dataxhive.datax.host.TaskHost;
import io.dataxhive.datax.host.Transformers;
import io.dataxhive.formats.convert.RecordWidth;
import io.dataxhive.runtime.RecordInput;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TimeZone;

/**
 * What the reader's name and settings say about its values: their number, and the zone of its
 * dates.
 */
final class DataxRecordInput implements RecordInput {
  /** These parse a date column that has no format in DataX's common.column.timeZone. */
  private static final Set<String> FILE_READERS =
      new HashSet<>(Arrays.asList("txtfilereader", "hdfsreader", "ftpreader", "ossreader"));

  /**
   * Like the JDBC and file readers, these send one value for each item of "column". Others may not:
   * HBase's has a mode with four values, and OpenTSDB's lists metrics there.
   */
  private static final Set<String> COLUMN_READERS =
      new HashSet<>(
          Arrays.asList("streamreader", "mongodbreader", "odpsreader", "cassandrareader"));

  final boolean readsFiles;

  private final String readerName;
  private final Transformers transformers;
  private final JobSettings jobSettings;
  private final boolean readsLines;

  /** The reader's options if its files may have been saved by a spreadsheet, and otherwise null. */
  private final Map<?, ?> csvOptions;

  private final boolean fromOwnReader;
  private final List<?> columns;
  private final TimeZone override;
  private final String datePattern;

  private final ReaderColumns readerColumns;

  /** Whether values go to a table's columns by their position alone. */
  private final boolean positional;

  private final boolean hasPreSql;

  /** For each of the reader's queries; none if this reader's settings do not show them. */
  private final List<OptionalInt> widths;

  /** {@code writer} holds the writer's options; {@code datePattern} may be null. */
  DataxRecordInput(
      String reader, Configuration settings, Options writer, JobFile job, String datePattern) {
    readerName = reader;
    transformers = job.getTransformers();
    jobSettings = job.getSettings();
    this.datePattern = datePattern;
    Map<?, ?> parameter = settings == null ? Collections.emptyMap() : (Map<?, ?>) settings.get("");
    readsFiles = FILE_READERS.contains(reader);
    Object fileType = parameter.get(parameter.containsKey("fileType") ? "fileType" : "fileFormat");
    readsLines = readsFiles && !String.valueOf(fileType).matches("(?i)orc|parquet|rc|seq");
    // For hdfsreader, "text" means the files of a Hive table.
    String csvTypes = "hdfsreader".equals(reader) ? "(?i)csv" : "(?i)csv|text|null";
    csvOptions = readsFiles && String.valueOf(fileType).matches(csvTypes) ? parameter : null;
    Object column = parameter.get("column");
    columns = column instanceof List ? (List<?>) column : Collections.emptyList();
    override = writer.timeZone().orElse(null);
    readerColumns = new ReaderColumns(parameter);
    positional = writer.has("table") && TableOptions.columnNames(writer).isEmpty();
    hasPreSql = !writer.list("preSql").isEmpty();
    fromOwnReader = DirectRead.isOwnReader(reader);
    // Our readers' columns are known from the source itself.
    boolean readsJdbc = parameter.get("connection") instanceof List && !fromOwnReader;
    widths =
        readsJdbc || readsFiles || COLUMN_READERS.contains(reader)
            ? readerColumns.widths()
            : Collections.emptyList();
  }

  @Override
  public String getReaderName() {
    return readerName;
  }

  @Override
  public Optional<String> describeTransformers() {
    return transformers.isEmpty() ? Optional.empty() : Optional.of(transformers.describe());
  }

  @Override
  public boolean preservesColumnCount() {
    return transformers.keepWidth();
  }

  @Override
  public void requireColumnOrder(List<String> fields) {
    if (positional) {
      readerColumns.requireOrder(fields);
    }
  }

  @Override
  public void requireColumnCount(List<String> fields) {
    // hdfswriter's preSql, which a dry run skips, may create the table or change its columns.
    if (positional && hasPreSql) {
      return;
    }
    for (OptionalInt listed : widths) {
      int width = listed.orElse(fields.size());
      if (width != fields.size()) {
        throw LoadException.badJob(
            "The reader's settings give each record %s. Make the reader's columns match the"
                + " writer's \"column\".%s",
            RecordWidth.conflict(width, fields),
            positional && width < fields.size()
                ? partitionAdvice(fields.subList(width, fields.size()))
                : "");
      }
    }
  }

  private static String partitionAdvice(List<String> missing) {
    return " If the table is partitioned by "
        + String.join(", ", missing)
        + " and all rows belong in one partition, name that in the writer's \"partition\".";
  }

  /**
   * Whether the settings give every record the wrong width that one has just shown. A file's
   * surplus values do not count where they are empty, so some of its other lines may fit.
   */
  boolean rulesOutEveryRecord(int width, List<String> fields) {
    return preservesColumnCount()
        && !widths.isEmpty()
        && widths.stream().allMatch(OptionalInt.of(width)::equals)
        && (width < fields.size() || !readsFiles);
  }

  DataxRow newRow(TaskHost host, int width) {
    DateField[] dates = new DateField[width];
    boolean[] startsLine = new boolean[width];
    for (int field = 0; field < width; field++) {
      Map<?, ?> column =
          field < columns.size() && columns.get(field) instanceof Map
              ? (Map<?, ?>) columns.get(field)
              : Collections.emptyMap();
      dates[field] = new DateField(zone(column), jobSettings, datePattern);
      startsLine[field] =
          readsLines
              && (column.isEmpty() ? field == 0 : "0".equals(String.valueOf(column.get("index"))));
    }
    return new DataxRow(
        this,
        host,
        dates,
        startsLine,
        csvOptions == null ? record -> false : new EmptyRowFilter(csvOptions, columns, width));
  }

  private TimeZone zone(Map<?, ?> column) {
    // Our readers have already shown their instants in a zone.
    if (override != null && !fromOwnReader) {
      return override;
    }
    boolean hasFormat = !Objects.toString(column.get("format"), "").trim().isEmpty();
    return readsFiles && !hasFormat ? jobSettings.getColumnTimeZone() : TimeZone.getDefault();
  }
}
