package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.NameMatch;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.SourceRowView;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.orc.RowIdSet;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.text.SkippedLines;
import io.dataxhive.formats.text.TextFormat;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.RowWriter;
import io.dataxhive.hive.acid.ListedFile;
import io.dataxhive.hive.read.StoredFile;
import io.dataxhive.hive.read.TableFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Stages the files of one attempt: the new rows, and the retained rows of rewritten files. */
final class ChangeWriter {
  private final MergePlan plan;
  private final RowLayout layout;
  private final TableFiles scanned;
  private final MemoryBudget budget;

  ChangeWriter(MergePlan plan, TableFiles scanned, MemoryBudget budget) {
    this.plan = plan;
    this.layout = plan.write.rowLayout();
    this.scanned = scanned;
    this.budget = budget;
  }

  /** {@code isRewritten} selects the partition's files that the staged files replace. */
  List<DataFile> write(
      PartitionChange change, Predicate<ListedFile> isRewritten, OutputFileFactory output) {
    SkippedLines skippedLines = new SkippedLines();
    boolean writesText = output.format() instanceof TextFormat;
    RowWriter writer =
        new RowWriter(
            layout,
            ValueRules.standard(),
            writesText
                ? output.withFormat(((TextFormat) output.format()).withSkippedLines(skippedLines))
                : output,
            0,
            budget);
    try {
      for (int fileIndex = 0; fileIndex < change.dataFiles().size(); fileIndex++) {
        ListedFile file = change.dataFiles().get(fileIndex);
        if (!isRewritten.test(file)) {
          continue;
        }
        try {
          // The commit rejects a partition whose format or SerDe settings differ from the table's.
          if (writesText && change.files.partition.fileType() == FileType.TEXT) {
            copyLines(change, fileIndex, skippedLines, writer);
          } else {
            copyRows(change, fileIndex, writer);
          }
        } catch (BadRowException e) {
          throw newRewriteError(file, "One of them is invalid: " + e.getMessage() + ".");
        }
      }
      change.written.forEach((run, rows) -> run.replay(rows, writer));
      return writer.finish();
    } finally {
      writer.abandon();
    }
  }

  private StoredFile getStoredFile(PartitionChange change, int fileIndex) {
    return new StoredFile(scanned, change.files, change.dataFiles().get(fileIndex));
  }

  /** Outside full ACID tables, a row's id is its file's index and its own index in that file. */
  private static LongPredicate newRetainedRowFilter(PartitionChange change, int fileIndex) {
    RowIdSet.Cursor removed = change.removed.cursor();
    return rowIndex -> !removed.contains(fileIndex, 0, rowIndex);
  }

  private void copyLines(
      PartitionChange change, int fileIndex, SkippedLines skippedLines, RowWriter writer) {
    // The reader needs at least one column, and the key scan has already parsed the key's.
    List<String> columns =
        plan.write.bucketing().isBucketed()
            ? NameMatch.normalize(plan.write.bucketing().columns())
            : plan.keyNames();
    SourceRowView view = new SourceRowView();
    Row bucketValues = plan.laidOut(view, columns);
    getStoredFile(change, fileIndex)
        .forEachLine(
            columns,
            newRetainedRowFilter(change, fileIndex),
            skippedLines,
            (row, line) -> {
              view.of(row);
              writer.writeLine(change.name, bucketValues, line);
            });
  }

  private void copyRows(PartitionChange change, int fileIndex, RowWriter writer) {
    StoredFile file = getStoredFile(change, fileIndex);
    try (LargeRowReservation reservation = new LargeRowReservation()) {
      reservation.reserve(file.getAverageRowBytes());
      LongPredicate isRetained = newRetainedRowFilter(change, fileIndex);
      Optional<String> dataLoss = file.findDataLoss(isRetained);
      if (dataLoss.isPresent()) {
        throw newRewriteError(
            change.dataFiles().get(fileIndex),
            dataLoss.get() + ", or discard that data with INSERT OVERWRITE in Hive.");
      }
      SourceRowView view = new SourceRowView();
      scanned
          .reader(change.files, layout.fields())
          .read(
              fileIndex,
              null,
              (rows, ids) -> {
                view.of(rows);
                for (int index = 0; index < rows.size(); index++) {
                  if (isRetained.test(ids.rowId(rows.moveTo(index)))) {
                    writer.write(change.name, view);
                  }
                }
                return true;
              });
    }
  }

  private static LoadException newRewriteError(ListedFile file, String reason) {
    return new LoadException(
        LoadException.Kind.BAD_ROW,
        "Cannot rewrite the file " + file.path() + " without changing its other rows. " + reason,
        null);
  }
}
