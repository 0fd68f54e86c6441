package io.dataxhive.formats.parquet;

import io.dataxhive.formats.convert.Batches;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/** Puts the values of one field of a Parquet file into a vector. */
abstract class FieldReader {
  /** What the vector holds. */
  final TypeDescription type;

  FieldReader(TypeDescription type) {
    this.type = type;
  }

  /** The file's columns from which the field is put together. */
  abstract List<LeafReader> leaves();

  abstract void read(ColumnVector vector, int index);

  void readAll(ColumnVector vector, int count) {
    for (int index = 0; index < count; index++) {
      read(vector, index);
    }
  }

  /** For a field that the file lacks. */
  static FieldReader missing(TypeDescription type) {
    return new FieldReader(type.clone()) {
      @Override
      List<LeafReader> leaves() {
        return Collections.emptyList();
      }

      @Override
      void read(ColumnVector vector, int index) {
        Batches.setNull(vector, index, true);
      }
    };
  }
}
