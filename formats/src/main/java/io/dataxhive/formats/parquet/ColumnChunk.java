package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.IntList;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;

/**
 * Makes the pages of one column in one row group, a batch at a time. Parquet's own column writer
 * takes a value at a time, which costs three times as much.
 */
final class ColumnChunk {
  private static final int PAGE_ROWS = 20_000;
  private static final int PAGE_BYTES = 1 << 20;

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final PageQueue queue;
  private final ValuesEncoder values;
  private final Levels repetitions;
  private final Levels definitions;

  /** Where the batch's values that are not null lie in {@link #vector}. */
  private final IntList present = new IntList();

  private ColumnVector vector;
  private int rows;
  private int entries;
  private int nulls;

  ColumnChunk(ColumnDescriptor column, PageWriter pages, PageQueue queue, ValuesEncoder values) {
    this.queue = queue;
    this.column = column;
    this.pages = pages;
    this.values = values;
    // Hive 3's vectorized reader of lists misreads a change from dictionary to plain pages.
    values.usesDictionary &= column.getMaxRepetitionLevel() == 0;
    repetitions = new Levels(column.getMaxRepetitionLevel());
    definitions = new Levels(column.getMaxDefinitionLevel());
  }

  /** The levels of the batch, and those of the page before it. */
  private static final class Levels {
    final int width;
    final IntList batch = new IntList();
    final ByteSink page = new ByteSink(0);

    Levels(int greatest) {
      width = RleHybridEncoder.width(greatest);
    }

    void moveTo(ByteSink out) {
      if (width > 0) {
        out.putLittleEndian(page.size(), Integer.BYTES);
        out.put(page.array(), 0, page.size());
      }
      page.truncate(0);
    }
  }

  void add(ColumnVector source, int index, int repetition) {
    vector = source;
    present.add(index);
    addLevels(repetition, column.getMaxDefinitionLevel());
  }

  void addNull(int repetition, int definition) {
    nulls++;
    addLevels(repetition, definition);
  }

  private void addLevels(int repetition, int definition) {
    entries++;
    repetitions.batch.add(repetition);
    definitions.batch.add(definition);
  }

  /** Adds a whole batch of a column that is not nested. */
  void addAll(ColumnVector source, int size) {
    vector = source;
    entries += size;
    present.reserve(size);
    int[] positions = present.values;
    if (source.noNulls) {
      for (int i = 0; i < size; i++) {
        positions[i] = i;
      }
      present.size = size;
      RleHybridEncoder.putRun(1, size, definitions.width, definitions.page);
      return;
    }
    definitions.batch.reserve(size);
    int[] levels = definitions.batch.values;
    int count = 0;
    for (int i = 0; i < size; i++) {
      int level = source.isNull[i] ? 0 : 1;
      levels[i] = level;
      positions[count] = i;
      count += level;
    }
    definitions.batch.size = size;
    present.size = count;
    nulls += size - count;
  }

  void endBatch(int batchRows) throws IOException {
    if (present.size > 0) {
      values.add(vector, present.values, present.size);
    }
    present.size = 0;
    vector = null;
    RleHybridEncoder.move(repetitions.batch, repetitions.page, repetitions.width);
    RleHybridEncoder.move(definitions.batch, definitions.page, definitions.width);
    rows += batchRows;
    if (rows >= PAGE_ROWS || values.pageBytes() >= PAGE_BYTES) {
      endPage();
    }
  }

  private void endPage() throws IOException {
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    statistics.incrementNumNulls(nulls);
    ByteSink page = queue.blocks.emptyBuffer();
    repetitions.moveTo(page);
    definitions.moveTo(page);
    Encoding encoding = values.endPage(page, statistics);
    int pageEntries = entries;
    int pageRows = rows;
    queue.add(
        page,
        bytes ->
            pages.writePage(
                bytes, pageEntries, pageRows, statistics, Encoding.RLE, Encoding.RLE, encoding));

    rows = 0;
    entries = 0;
    nulls = 0;
  }

  void finish() throws IOException {
    if (rows > 0) {
      endPage();
    }
    values.writeDictionary(pages, queue);
  }

  long memory() {
    return pages.getMemSize()
        + values.memory()
        + present.memory()
        + repetitions.batch.memory()
        + definitions.batch.memory()
        + repetitions.page.array().length
        + definitions.page.array().length;
  }
}
