package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.RangeTest;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.OrcDecoder;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.metastore.Snapshot;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Reads some columns of one partition's files, on any thread. */
public final class PartitionReader {
  final FileOpener opener;

  private final Selection selection;
  private final Snapshot writes;
  private final PartitionFiles files;
  final ReadRules rules;
  private final BitSet included = new BitSet();
  private VisibleRows visibleRows;

  /** Takes a file's batches, and returns false once it needs no more of them. */
  public interface BatchTaker {
    boolean take(BatchRow rows, RowIds ids);
  }

  PartitionReader(
      Selection selection,
      Snapshot writes,
      PartitionFiles files,
      Storage storage,
      ReadRules rules) {
    this.selection = selection;
    this.writes = writes;
    this.files = files;
    this.rules = rules;
    opener =
        new FileOpener(
            storage,
            files.partition,
            rules,
            files.partition.name().describeIn(selection.table.name()));
    Arrays.stream(selection.positions)
        .filter(position -> position < selection.dataColumns.size())
        .forEach(included::set);
  }

  /** Gives {@code use} a decoder for a range of the file's bytes, unless the file holds nothing. */
  void open(ListedFile file, long start, long end, Consumer<Decoder> use) {
    opener
        .open(file, start, end, included)
        .ifPresent(
            decoder -> {
              try {
                if (!file.directory().isPresent()) {
                  opener.requireUnchanged(file);
                }
                use.accept(decoder);
              } finally {
                Cleanup.attempt("close " + file.path(), decoder::close);
              }
            });
  }

  BatchRow newView(Decoder decoder) {
    return new BatchRow(selection, files.partition.name(), decoder.schema(), rules);
  }

  /** Says of each row in the decoder's latest batch whether the snapshot sees it. */
  IntPredicate visible(ListedFile file, Decoder decoder) {
    if (hasRowIds(decoder)) {
      return visibleRows().of(file, (OrcDecoder) decoder);
    }
    if (decoder instanceof OrcDecoder && ((OrcDecoder) decoder).holdsEvents()) {
      throw LoadException.badJob(
          "The file %s belongs to a full ACID table, but %s is not one, so deleted rows could not"
              + " be told. Read the table that owns the file.",
          file.path(), selection.table.name());
    }
    return row -> true;
  }

  private boolean hasRowIds(Decoder decoder) {
    return selection.table.kind() == TableKind.FULL_ACID && decoder instanceof OrcDecoder;
  }

  /** Made for the first file, as it reads all delete events. */
  private synchronized VisibleRows visibleRows() {
    if (visibleRows == null) {
      visibleRows = new VisibleRows(files, writes, opener);
    }
    return visibleRows;
  }

  /**
   * Reads one of the partition's data files. Outside full ACID tables, a row's id is the file's
   * position among those, in place of a write id, and the row's position in the file.
   *
   * @param firstColumn lets the decoder pass over rows by that column's statistics; may be null
   */
  public void read(int position, RangeTest firstColumn, BatchTaker taker) {
    ListedFile file = files.dataFiles.get(position);
    open(
        file,
        0,
        Long.MAX_VALUE,
        decoder -> {
          if (firstColumn != null && included.get(selection.positions[0])) {
            opener.attempt(
                file,
                () -> {
                  decoder.skipUnless(selection.positions[0], firstColumn);
                  return decoder;
                });
          }
          long[] decoded = {0};
          RowIds ids =
              hasRowIds(decoder)
                  ? visibleRows().idsOf(file, (OrcDecoder) decoder)
                  : RowIds.counted(position, 0, () -> decoded[0] + decoder.skippedRows());
          IntPredicate visible = visible(file, decoder);
          BatchRow view = opener.attempt(file, () -> newView(decoder));
          FileOpener.Step<VectorizedRowBatch> next =
              () -> {
                VectorizedRowBatch batch = decoder.next();
                if (batch != null) {
                  view.take(batch, visible);
                }
                return batch;
              };
          for (VectorizedRowBatch batch;
              (batch = opener.attempt(file, next)) != null && taker.take(view, ids); ) {
            decoded[0] += batch.size;
          }
        });
  }

  /** The partition's value for one of the columns that are read, which is a partition column. */
  public ColumnVector partitionValue(int field) {
    return BatchRow.constant(
        selection.columns.get(field).type(),
        files
            .partition
            .name()
            .values()
            .get(selection.positions[field] - selection.dataColumns.size()),
        rules);
  }
}
