package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.Encoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/** One Parquet file, written a column at a time. */
final class ParquetEncoder implements Encoder {

  private final TypeDescription schema;
  private final MessageType stored;
  private final ParquetClock clock;
  private final ParquetProperties properties;
  private final PageQueue queue;
  private final ParquetFileWriter file;

  private ColumnChunkPageWriteStore pages;
  private final List<ColumnChunk> columns = new ArrayList<>();
  private FieldWriter[] fields;
  private long rows;

  ParquetEncoder(
      FSDataOutputStream out,
      TypeDescription schema,
      MessageType stored,
      PageQueue queue,
      ParquetClock clock)
      throws IOException {
    this.schema = schema;
    this.stored = stored;
    this.clock = clock;
    properties =
        ParquetProperties.builder()
            .withStatisticsTruncateLength(1024)
            .withSizeStatisticsEnabled(false)
            .build();

    this.queue = queue;
    file = ParquetFiles.start(out, stored, properties);
  }

  @Override
  public void write(VectorizedRowBatch batch) throws IOException {
    if (pages == null) {
      startRowGroup();
    }
    for (int field = 0; field < fields.length; field++) {
      fields[field].writeAll(batch.cols[field], batch.size);
    }
    for (ColumnChunk column : columns) {
      column.endBatch(batch.size);
    }
    rows += batch.size;
    if (bufferedBytes() >= ParquetFiles.ROW_GROUP_BYTES) {
      release();
    }
  }

  private void startRowGroup() {
    pages =
        new ColumnChunkPageWriteStore(
            queue,
            stored,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength(),
            properties.getPageWriteChecksumEnabled());
    fields = new FieldWriter[stored.getFieldCount()];
    Iterator<ColumnDescriptor> unassigned = stored.getColumns().iterator();
    Arrays.setAll(
        fields,
        i ->
            new FieldWriter(
                schema.getChildren().get(i),
                stored.getType(i),
                0,
                0,
                type -> addColumn(type, unassigned.next())));
  }

  private ColumnChunk addColumn(TypeDescription type, ColumnDescriptor column) {
    ColumnChunk chunk =
        new ColumnChunk(
            column,
            pages.getPageWriter(column),
            queue,
            ValuesEncoder.of(type, column.getPrimitiveType(), clock));
    columns.add(chunk);
    return chunk;
  }

  @Override
  public long bufferedBytes() {
    long bytes = queue.blocks.memory();
    for (ColumnChunk column : columns) {
      bytes += column.memory();
    }
    return bytes;
  }

  @Override
  public void release() throws IOException {
    if (pages != null) {
      file.startBlock(rows);
      for (ColumnChunk column : columns) {
        column.finish();
      }
      queue.blocks.drain();
      pages.flushToFileWriter(file);
      file.endBlock();
      pages.close();
      pages = null;
      fields = null;
      columns.clear();
      rows = 0;
    }
  }

  @Override
  public void finish() throws IOException {
    release();
    Map<String, String> footer = new HashMap<>();
    footer.put(ParquetClock.ZONE_KEY, clock.zone().getId());
    footer.put(ParquetClock.PROLEPTIC_KEY, Boolean.toString(!clock.isForHive2()));
    footer.put(ParquetClock.LEGACY_KEY, Boolean.toString(clock.isForHive2()));
    file.end(footer);
  }
}
