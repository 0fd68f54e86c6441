package io.dataxhive.formats.parquet;

import io.dataxhive.formats.convert.Batches;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.orc.TypeDescription;

/** Puts a struct, list or map together from the levels of its columns. */
final class GroupReader extends FieldReader {
  private final List<FieldReader> parts;
  private final List<LeafReader> leaves = new ArrayList<>();

  /** The definition level from which the value is not NULL. */
  private final int present;

  /** That of its entries, or for a struct, that of the innermost list around it. */
  private final int repetition;

  /** A column that is read only to tell a NULL struct from one whose fields are all missing. */
  private LeafReader witness;

  GroupReader(TypeDescription type, List<FieldReader> parts, int present, int repetition) {
    super(type);
    this.parts = parts;
    this.present = present;
    this.repetition = repetition;
    parts.forEach(part -> leaves.addAll(part.leaves()));
  }

  void watch(LeafReader column) {
    witness = column;
    leaves.add(column);
  }

  @Override
  List<LeafReader> leaves() {
    return leaves;
  }

  @Override
  void read(ColumnVector vector, int index) {
    int definition = leaves.get(0).definitionLevel();
    Batches.setNull(vector, index, definition < present);
    if (vector instanceof MultiValuedColumnVector) {
      readEntries((MultiValuedColumnVector) vector, index, definition > present);
    } else if (definition < present) {
      leaves.forEach(LeafReader::skip);

    } else {
      readFields(((StructColumnVector) vector).fields, index);
    }
  }

  private void readFields(ColumnVector[] fields, int index) {
    for (int field = 0; field < fields.length; field++) {
      parts.get(field).read(fields[field], index);
    }
    if (witness != null) {
      do {
        witness.skip();
      } while (witness.repetitionLevel() > repetition);
    }
  }

  private void readEntries(MultiValuedColumnVector entries, int index, boolean hasAny) {
    entries.offsets[index] = entries.childCount;
    if (!hasAny) {
      leaves.forEach(LeafReader::skip);
    }
    for (boolean more = hasAny; more; more = leaves.get(0).repetitionLevel() == repetition) {
      if (entries instanceof ListColumnVector) {
        readEntry(0, ((ListColumnVector) entries).child, entries.childCount);
      } else {
        readEntry(0, ((MapColumnVector) entries).keys, entries.childCount);
        readEntry(1, ((MapColumnVector) entries).values, entries.childCount);
      }
      entries.childCount++;
    }
    entries.lengths[index] = entries.childCount - entries.offsets[index];
  }

  private void readEntry(int part, ColumnVector vector, int entry) {
    Batches.makeRoom(vector, entry);
    parts.get(part).read(vector, entry);
  }
}
