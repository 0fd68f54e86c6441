package io.dataxhive.formats.orc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/**
 * Lists the first column of the rows that a reader does not skip when it looks for one value. It
 * makes only calls that Hive 2.1's ORC has too, so it runs on either library.
 */
public final class FilteredOrcScan implements BiFunction<String, Object, List<Long>> {
  private final Configuration conf = new Configuration();
  private final Path file;

  public FilteredOrcScan(String file) {
    this.file = new Path(file);
    // The cache's shutdown hook would outlive this class loader.
    conf.setBoolean("fs.file.impl.disable.cache", true);
  }

  @Override
  public List<Long> apply(String column, Object value) {
    SearchArgument filter =
        SearchArgumentFactory.newBuilder()
            .startAnd()
            .equals(
                column,
                typeOf(value),
                value instanceof BigDecimal ? new HiveDecimalWritable(value.toString()) : value)
            .end()
            .build();
    try {
      Reader reader = OrcFile.createReader(file, OrcFile.readerOptions(conf));
      List<String> names = new ArrayList<>(reader.getSchema().getFieldNames());
      names.add(0, null);
      boolean[] all = new boolean[names.size()];
      Arrays.fill(all, true);
      RecordReader records =
          reader.rows(
              new Reader.Options()
                  .include(all)
                  .searchArgument(filter, names.toArray(new String[0])));
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      List<Long> ids = new ArrayList<>();
      while (records.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          ids.add(((LongColumnVector) batch.cols[0]).vector[row]);
        }
      }
      records.close();
      return ids;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static PredicateLeaf.Type typeOf(Object value) {
    if (value instanceof Timestamp) {
      return PredicateLeaf.Type.TIMESTAMP;
    } else if (value instanceof Date) {
      return PredicateLeaf.Type.DATE;
    } else if (value instanceof BigDecimal) {
      return PredicateLeaf.Type.DECIMAL;
    } else if (value instanceof Double) {
      return PredicateLeaf.Type.FLOAT;
    }
    return value instanceof Long ? PredicateLeaf.Type.LONG : PredicateLeaf.Type.STRING;
  }
}
