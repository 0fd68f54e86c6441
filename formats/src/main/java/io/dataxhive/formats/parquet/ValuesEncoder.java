package io.dataxhive.formats.parquet;

import io.dataxhive.formats.codec.IntList;
import io.dataxhive.formats.convert.ByteSink;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;

/** The values of a column chunk: numbers in a dictionary for as long as that pays, then plain. */
abstract class ValuesEncoder {
  private static final int DICTIONARY_BYTES = 1 << 20;

  /** The name of Parquet's first format, which old Hives need. */
  @SuppressWarnings("deprecation")
  private static final Encoding BY_DICTIONARY = Encoding.PLAIN_DICTIONARY;

  /** The page's values, in one of the two forms. */
  final IntList ids = new IntList();

  final ByteSink plain = new ByteSink(0);
  long plainBytes;
  boolean usesDictionary = true;

  /** How many entries the finished pages refer to. */
  private int entriesUsed;

  static ValuesEncoder of(TypeDescription type, PrimitiveType stored, ParquetClock clock) {
    switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN:
      case INT32:
      case INT64:
      case FLOAT:
      case DOUBLE:
        return new NumberEncoder(stored, clock);
      default:
        boolean narrowDecimal =
            type.getCategory() == TypeDescription.Category.DECIMAL
                && type.getPrecision() <= TypeDescription.MAX_DECIMAL64_PRECISION
                && stored.getTypeLength() > 0;
        return narrowDecimal
            ? new NumberEncoder(stored, clock)
            : new BinaryEncoder(type, stored, clock);
    }
  }

  /** Adds to {@link #ids} or {@link #plain}. */
  abstract void append(ColumnVector vector, int[] positions, int count);

  abstract int entries();

  /** The size of all entries in plain form. */
  abstract long entryBytes();

  abstract void putEntry(int id, ByteSink out);

  /** Gives the page's least and greatest value, and starts anew. */
  abstract void moveBounds(Statistics<?> statistics);

  abstract long dictionaryMemory();

  final void add(ColumnVector vector, int[] positions, int count) {
    append(vector, positions, count);
    if (usesDictionary && entryBytes() > DICTIONARY_BYTES) {
      dropDictionary();
    }
  }

  private void dropDictionary() {
    usesDictionary = false;
    for (int i = 0; i < ids.size; i++) {
      putEntry(ids.values[i], plain);
    }
    ids.size = 0;
  }

  /** In plain form, which the page takes if the dictionary is dropped. */
  final long pageBytes() {
    return plainBytes;
  }

  Encoding endPage(ByteSink page, Statistics<?> statistics) {
    int width = Math.max(1, RleHybridEncoder.width(entries() - 1));
    if (usesDictionary && entriesUsed == 0 && !dictionaryPays(width)) {
      dropDictionary();
    }
    moveBounds(statistics);
    plainBytes = 0;
    if (usesDictionary) {
      entriesUsed = entries();
      page.put(width);
      RleHybridEncoder.move(ids, page, width);
      return BY_DICTIONARY;
    }
    page.put(plain.array(), 0, plain.size());
    plain.truncate(0);
    return Encoding.PLAIN;
  }

  /** Judged by the first page. */
  private boolean dictionaryPays(int width) {
    return ids.size > 0
        && entryBytes() + (long) ids.size * width / Byte.SIZE < entryBytes() * ids.size / entries();
  }

  final void writeDictionary(PageWriter pages, PageQueue queue) throws IOException {
    if (entriesUsed > 0) {
      ByteSink page = queue.blocks.emptyBuffer();
      for (int id = 0; id < entriesUsed; id++) {
        putEntry(id, page);
      }
      queue.add(
          page,
          bytes ->
              pages.writeDictionaryPage(new DictionaryPage(bytes, entriesUsed, BY_DICTIONARY)));
    }
  }

  final long memory() {
    return plain.array().length + ids.memory() + dictionaryMemory();
  }
}
