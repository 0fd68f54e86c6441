package io.dataxhive.hive.acid;

import io.dataxhive.formats.hadoop.Storage;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** Asks an ORC file about its rows. */
final class OrcRows {
  private interface Question<T> {
    T ask(Reader reader) throws IOException;
  }

  private OrcRows() {}

  static long count(Storage storage, Path file) {
    return read(storage, file, Reader::getNumberOfRows);
  }

  /** A row of a full ACID table keeps the write id that inserted it through every compaction. */
  static boolean anyInsertedBy(long writeId, Storage storage, Path file) {
    return read(storage, file, reader -> anyInsertedBy(writeId, reader));
  }

  private static boolean anyInsertedBy(long writeId, Reader reader) throws IOException {
    TypeDescription schema = reader.getSchema();
    int column = schema.getFieldNames().indexOf("originalTransaction");
    if (column < 0) {
      return false;
    }
    boolean[] include = new boolean[schema.getMaximumId() + 1];
    include[0] = true;
    include[schema.getChildren().get(column).getId()] = true;
    VectorizedRowBatch batch = schema.createRowBatch();
    LongColumnVector writeIds = (LongColumnVector) batch.cols[column];
    try (RecordReader rows = reader.rows(reader.options().include(include))) {
      while (rows.nextBatch(batch)) {
        if (Arrays.stream(writeIds.vector, 0, writeIds.isRepeating ? 1 : batch.size)
            .anyMatch(id -> id == writeId)) {
          return true;
        }
      }
    }
    return false;
  }

  private static <T> T read(Storage storage, Path file, Question<T> question) {
    return storage.call(
        "read",
        file,
        fs -> {
          try (Reader reader =
              OrcFile.createReader(file, OrcFile.readerOptions(fs.getConf()).filesystem(fs))) {
            return question.ask(reader);
          }
        });
  }
}
