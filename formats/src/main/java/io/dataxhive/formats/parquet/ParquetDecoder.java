package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.BatchPair;
import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.FileSplit;
import io.dataxhive.formats.codec.Projection;
import io.dataxhive.formats.codec.RangeTest;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.codec.VectorCast;
import io.dataxhive.formats.schema.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Reads a Parquet file. Its values keep the types that the file gives them. */
public final class ParquetDecoder implements Decoder {
  private final ParquetFileReader file;
  private final TypeDescription schema = TypeDescription.createStruct();
  private final List<Column> columns;
  private final int[] included;
  private final FieldReader[] fields;
  private final BatchPair batches;
  private final int rowsPerBatch;
  private final long bufferBytes;
  private final long rowBytes;
  private long rowsLeftInGroup;
  private int nextGroup;
  private long skippedRows;
  private Predicate<BlockMetaData> isWanted = group -> true;

  public ParquetDecoder(
      FileSplit split, Projection projection, Map<String, String> properties, ReadRules rules)
      throws IOException {
    file =
        ParquetFileReader.open(
            ParquetFiles.stored(split.fs, split.path, split.fileLength),
            ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withRange(split.start, split.end)
                .withCodecFactory(new PageDecompressors())
                .usePageChecksumVerification(true)
                .build());
    try {
      columns = projection.columns();
      included = projection.included();
      fields = new FieldReader[projection.columns().size()];
      MessageType wanted = match(properties, rules);
      file.setRequestedSchema(wanted);
      bufferBytes = largest(group -> bytes(group, wanted, ColumnChunkMetaData::getTotalSize));
      rowBytes =
          largest(
              group ->
                  bytes(group, wanted, ColumnChunkMetaData::getTotalUncompressedSize)
                      / Math.max(1, group.getRowCount()));
      rowsPerBatch =
          (int)
              Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, BATCH_BYTES / (rowBytes + 1)));
      batches = new BatchPair(schema, rowsPerBatch);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Fills {@link #fields} and {@link #schema}, and returns the file's fields that they read. */
  private MessageType match(Map<String, String> properties, ReadRules rules) {
    MessageType stored = file.getFileMetaData().getSchema();
    StoredTimes times = new StoredTimes(file.getFileMetaData(), properties, rules);
    String byPosition = "parquet.column.index.access";
    boolean positional =
        Boolean.parseBoolean(properties.getOrDefault(byPosition, rules.conf().get(byPosition)));
    List<Type> wanted = new ArrayList<>();
    for (int i : included) {
      Type field =
          positional
              ? i < stored.getFieldCount() ? stored.getType(i) : null
              : FieldMatch.named(stored, columns.get(i).name());
      fields[i] = new FieldMatch(stored, columns.get(i), times).column(field);
      if (field != null) {
        wanted.add(field);
      }
    }
    for (int i = 0; i < fields.length; i++) {
      schema.addField(
          columns.get(i).name(), fields[i] == null ? TypeDescription.createInt() : fields[i].type);
    }
    return new MessageType(stored.getName(), wanted);
  }

  private long largest(ToLongFunction<BlockMetaData> size) {
    return file.getRowGroups().stream().mapToLong(size).max().orElse(0);
  }

  private static long bytes(
      BlockMetaData group, MessageType wanted, ToLongFunction<ColumnChunkMetaData> size) {
    return group.getColumns().stream()
        .filter(chunk -> wanted.containsField(chunk.getPath().toArray()[0]))
        .mapToLong(size)
        .sum();
  }

  @Override
  public TypeDescription schema() {
    return schema;
  }

  @Override
  public long bufferBytes() {
    return bufferBytes;
  }

  @Override
  public long getAverageRowBytes() {
    return rowBytes;
  }

  @Override
  public boolean hasColumn(int column) {
    return !fields[column].leaves().isEmpty();
  }

  @Override
  public List<String> listUnreadFields() {
    List<ColumnDescriptor> unread =
        new ArrayList<>(file.getFileMetaData().getSchema().getColumns());
    leaves().filter(LeafReader::readsValues).forEach(leaf -> unread.remove(leaf.column));
    return unread.stream()
        .map(column -> String.join(".", column.getPath()))
        .collect(Collectors.toList());
  }

  @Override
  public VectorizedRowBatch next() throws IOException {
    if (rowsLeftInGroup == 0 && !startRowGroup()) {
      return null;
    }
    VectorizedRowBatch batch = batches.next();
    batch.size = (int) Math.min(rowsPerBatch, rowsLeftInGroup);
    for (int column : included) {
      fields[column].readAll(batch.cols[column], batch.size);
    }
    rowsLeftInGroup -= batch.size;
    return batch;
  }

  @Override
  public void skipUnless(int column, RangeTest test) {
    // The library passes over an empty row group by itself, which would upset the count.
    if (fields[column] instanceof LeafReader
        && VectorCast.keepsOrder(fields[column].type, columns.get(column).type())
        && file.getRowGroups().stream().allMatch(group -> group.getRowCount() > 0)) {
      String[] path = ((LeafReader) fields[column]).column.getPath();
      isWanted =
          group ->
              group.getColumns().stream()
                  .filter(chunk -> Arrays.equals(chunk.getPath().toArray(), path))
                  .allMatch(chunk -> mayHold(chunk, test));
    }
  }

  private static boolean mayHold(ColumnChunkMetaData chunk, RangeTest test) {
    org.apache.parquet.column.statistics.Statistics<?> values = chunk.getStatistics();
    if (values == null || !values.hasNonNullValue()) {
      return true;
    }
    if (!(values.genericGetMin() instanceof Number)) {
      return test.mayHold(values.getMinBytes(), values.getMaxBytes());
    }
    long least = ((Number) values.genericGetMin()).longValue();
    long greatest = ((Number) values.genericGetMax()).longValue();
    LogicalTypeAnnotation meaning = chunk.getPrimitiveType().getLogicalTypeAnnotation();
    boolean isSigned =
        meaning == null
            || meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation
                && ((LogicalTypeAnnotation.IntLogicalTypeAnnotation) meaning).isSigned();
    return !isSigned || test.mayHold(least, greatest);
  }

  @Override
  public long skippedRows() {
    return skippedRows;
  }

  private boolean startRowGroup() throws IOException {
    // So that the last group's pages can be collected before the next one's are read.
    leaves().forEach(LeafReader::drop);
    List<BlockMetaData> groups = file.getRowGroups();
    for (; nextGroup < groups.size() && !isWanted.test(groups.get(nextGroup)); nextGroup++) {
      skippedRows += groups.get(nextGroup).getRowCount();
      file.skipNextRowGroup();
    }
    PageReadStore pages = file.readNextRowGroup();
    nextGroup++;
    if (pages == null) {
      return false;
    }
    rowsLeftInGroup = pages.getRowCount();
    leaves().forEach(leaf -> leaf.start(pages, writerVersion()));
    return true;
  }

  private Stream<LeafReader> leaves() {
    return Arrays.stream(included).boxed().flatMap(column -> fields[column].leaves().stream());
  }

  /** The library works around the faults of old writers by this. It takes null for unknown. */
  private VersionParser.ParsedVersion writerVersion() {
    try {
      return VersionParser.parse(Objects.toString(file.getFileMetaData().getCreatedBy(), ""));
    } catch (VersionParser.VersionParseException | RuntimeException unknownWriter) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
