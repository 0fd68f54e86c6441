package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.orc.AcidEvents;
import io.dataxhive.formats.orc.OrcDecoder;
import io.dataxhive.formats.orc.RowIdSet;
import io.dataxhive.hive.acid.AcidLayout;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.metastore.Snapshot;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Tells which rows of one partition of a full ACID table a snapshot sees. */
final class VisibleRows {
  private final Snapshot writes;
  private final RowIdSet deleted = new RowIdSet();
  private final Map<Path, SyntheticRowIds> syntheticIds;

  /** Reads the partition's delete events. */
  VisibleRows(PartitionFiles files, Snapshot writes, FileOpener opener) {
    this.writes = writes;
    files.deleteFiles.forEach(file -> opener.readIds(file, this::addDeletes));
    syntheticIds =
        SyntheticRowIds.of(files.dataFiles, file -> opener.readIds(file, OrcDecoder::rowCount));
  }

  private long addDeletes(OrcDecoder file) throws IOException {
    if (!file.holdsEvents()) {
      throw new IOException("it lies in a delete delta, but holds no delete events");
    }
    RowIdSet.Cursor set = deleted.cursor();
    AcidEvents events = file.events();
    for (VectorizedRowBatch batch; (batch = file.next()) != null; ) {
      for (int row = 0; row < batch.size; row++) {
        if (writes.isCommitted(events.currentWriteId(row))) {
          set.add(events.originalWriteId(row), events.bucketProperty(row), events.rowId(row));
        }
      }
    }
    return file.rowCount();
  }

  /** Says of each row in the decoder's latest batch whether it is seen. For one thread. */
  IntPredicate of(ListedFile file, OrcDecoder decoder) {
    RowIdSet.Cursor set = deleted.cursor();
    RowIds ids = idsOf(file, decoder);
    IntPredicate isKept =
        row ->
            deleted.isEmpty()
                || !set.contains(ids.writeId(row), ids.bucketProperty(row), ids.rowId(row));
    if (!decoder.holdsEvents()) {
      return isKept;
    }
    AcidEvents events = decoder.events();
    boolean isDelta = file.directory().filter(in -> in.type() != AcidLayout.Type.BASE).isPresent();
    return row -> {
      long operation = events.operation(row);
      if (operation == AcidEvents.DELETE || isDelta && operation != AcidEvents.INSERT) {
        throw LoadException.badJob(
            "It holds updates or deletes in the format of Hive 2. Have Hive 2 run a major"
                + " compaction of the table.");
      }
      return writes.isCommitted(events.currentWriteId(row)) && isKept.test(row);
    };
  }

  RowIds idsOf(ListedFile file, OrcDecoder decoder) {
    if (decoder.holdsEvents()) {
      return RowIds.of(decoder.events());
    }
    SyntheticRowIds ids = syntheticIds.get(file.path());
    return ids == null
        ? RowIds.counted(0, RowIds.NO_BUCKET, decoder::firstRow)
        : RowIds.counted(
            ids.writeId, ids.bucketProperty, () -> ids.firstRowId + decoder.firstRow());
  }
}
