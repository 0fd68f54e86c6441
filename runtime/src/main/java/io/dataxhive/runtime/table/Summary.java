package io.dataxhive.runtime.table;

import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Counts what a load has committed. */
public final class Summary {
  private static final int MOST_NAMED_PARTITIONS = 20;

  private final Set<PartitionName> partitions = new HashSet<>();
  private final Set<PartitionName> replaced = new TreeSet<>();
  private long rows;
  private long updatedRowCount;
  private long deletedRowCount;
  private long unchangedRowCount;
  private long skippedEmptyRows;
  private long files;
  private long bytes;
  private long firstWriteId = Long.MAX_VALUE;
  private long lastWriteId;
  private String changes = "";
  private boolean landedBefore;
  private boolean hasCommitted;

  /** Notes that an earlier load had the job's label, so this one wrote nothing. */
  public synchronized void landedBefore() {
    landedBefore = true;
  }

  public synchronized void add(Collection<PartitionName> touched, Collection<DataFile> committed) {
    hasCommitted = true;
    touched.stream().filter(partition -> !partition.isNone()).forEach(partitions::add);
    for (DataFile file : committed) {
      rows += file.rows();
      bytes += file.bytes();
      files++;
    }
  }

  /** Notes the partitions, or the table without any, whose rows a commit has replaced. */
  public synchronized void addReplaced(Collection<PartitionName> overwritten) {
    hasCommitted |= !overwritten.isEmpty();
    replaced.addAll(overwritten);
  }

  /** For a commit by key, whose files may also hold rows that it has only copied. */
  public synchronized void addChanges(
      long inserted, long updated, long deleted, long stale, long unchanged) {
    rows = inserted + updated;
    updatedRowCount = updated;
    deletedRowCount = deleted;
    unchangedRowCount = unchanged;
    changes =
        String.format(
            Locale.ROOT,
            " inserted=%d updated=%d deleted=%d stale=%d",
            inserted,
            updated,
            deleted,
            stale);
  }

  public synchronized void addSkippedEmptyRow() {
    skippedEmptyRows++;
  }

  public synchronized void addWriteId(long writeId) {
    firstWriteId = Math.min(firstWriteId, writeId);
    lastWriteId = Math.max(lastWriteId, writeId);
  }

  public synchronized long rows() {
    return rows;
  }

  public synchronized long getUpdatedRowCount() {
    return updatedRowCount;
  }

  public synchronized long getDeletedRowCount() {
    return deletedRowCount;
  }

  /** Returns the number of rows that a mirror has compared with its source and kept. */
  public synchronized long getUnchangedRowCount() {
    return unchangedRowCount;
  }

  public synchronized long getByteCount() {
    return bytes;
  }

  /** Whether any commit has succeeded. One without rows may have emptied or added a partition. */
  public synchronized boolean hasCommitted() {
    return hasCommitted;
  }

  /** Scripts parse the fields up to writeId, so anything new goes after them. */
  public synchronized String describe(long badRows) {
    String writeIds =
        lastWriteId == 0
            ? "none"
            : firstWriteId + (firstWriteId == lastWriteId ? "" : ".." + lastWriteId);
    return String.format(
        Locale.ROOT,
        "rows=%d badRows=%d partitions=%d files=%d bytes=%d writeId=%s%s%s%s%s",
        rows,
        badRows,
        partitions.size(),
        files,
        bytes,
        writeIds,
        changes,
        describeReplaced(),
        skippedEmptyRows == 0 ? "" : " (empty rows skipped: " + skippedEmptyRows + ")",
        landedBefore ? " (a load with this label has landed before)" : "");
  }

  private String describeReplaced() {
    if (replaced.isEmpty()) {
      return "";
    }
    if (replaced.contains(PartitionName.NONE)) {
      return " (replaced all earlier rows)";
    }
    int unnamed = replaced.size() - MOST_NAMED_PARTITIONS;
    return (replaced.size() == 1 ? " (replaced the partition " : " (replaced the partitions ")
        + replaced.stream()
            .limit(MOST_NAMED_PARTITIONS)
            .map(PartitionName::path)
            .collect(Collectors.joining(", "))
        + (unnamed > 0 ? " and " + unnamed + " more)" : ")");
  }
}
