package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.orc.TypeDescription;

/**
 * All that was decided about a load before its first row: where each value goes, and how the files
 * are made. It holds no connection and never changes, so it can travel to an engine's workers.
 */
public final class WritePlan implements Serializable {
  private static final long serialVersionUID = 1L;

  private final WriteMode mode;
  private final RowLayout rowLayout;
  private final FileFormat format;
  private final Bucketing bucketing;
  private final long rollBytes;
  private final FileLayout fileLayout;

  /** Null if rows choose their partition. */
  private final PartitionName staticPartition;

  /** Partitions that an overwrite empties if they get no rows. Only the committer needs them. */
  private transient Set<PartitionName> replacedPartitions;

  WritePlan(
      WriteMode mode,
      RowLayout rowLayout,
      FileFormat format,
      Bucketing bucketing,
      long rollBytes,
      FileLayout fileLayout) {
    this.mode = mode;
    this.rowLayout = rowLayout;
    this.format = format;
    this.bucketing = bucketing;
    this.rollBytes = rollBytes;
    this.fileLayout = fileLayout;
    this.staticPartition =
        PartitionRouter.staticPartition(rowLayout, ValueRules.standard()).orElse(null);
  }

  public WritePlan withMode(WriteMode other) {
    return new WritePlan(other, rowLayout, format, bucketing, rollBytes, fileLayout);
  }

  /** For an overwrite of dynamic partitions that replaces these even if they get no rows. */
  public WritePlan withReplacedPartitions(Collection<PartitionName> partitions) {
    WritePlan copy = withMode(mode);
    copy.replacedPartitions = new TreeSet<>(partitions);
    return copy;
  }

  /** For a commit of files that an earlier plan wrote. */
  public WritePlan withFileLayout(FileLayout written) {
    return new WritePlan(mode, rowLayout, format, bucketing, rollBytes, written);
  }

  public WriteMode mode() {
    return mode;
  }

  public RowLayout rowLayout() {
    return rowLayout;
  }

  public FileFormat format() {
    return format;
  }

  public Bucketing bucketing() {
    return bucketing;
  }

  public long rollBytes() {
    return rollBytes;
  }

  /** What the table must still look like when the files are committed. */
  public FileLayout fileLayout() {
    return fileLayout;
  }

  /** The columns that the files hold. */
  public TypeDescription fileSchema() {
    return Column.struct(RowLayout.columnsOf(rowLayout.columns()));
  }

  /** The partition of every row. Empty with dynamic partitions, where rows choose theirs. */
  public Optional<PartitionName> staticPartition() {
    return Optional.ofNullable(staticPartition);
  }

  /** The static partition, or else the whole table. */
  public PartitionName scope() {
    return staticPartition().orElse(PartitionName.NONE);
  }

  public OutputFileFactory newFileFactory(Staging staging, OutputFileFactory.Naming naming) {
    return new OutputFileFactory(staging, format, naming, rollBytes, bucketing);
  }

  /** The partitions that a commit of these files changes: a static one even with no rows. */
  public Set<PartitionName> partitionsChangedBy(Collection<DataFile> files) {
    Set<PartitionName> staged = DataFile.partitionsOf(files);
    if (staticPartition == null) {
      if (replacedPartitions != null) {
        staged = new TreeSet<>(staged);
        staged.addAll(replacedPartitions);
      }
      return staged;
    }
    if (!staged.stream().allMatch(staticPartition::equals)) {
      throw LoadException.conflict(
          "Rows were staged for the partitions %s, but the job names %s. No rows landed. Write"
              + " \"partition\" as SHOW PARTITIONS does.",
          staged, staticPartition);
    }
    return Collections.singleton(staticPartition);
  }
}
