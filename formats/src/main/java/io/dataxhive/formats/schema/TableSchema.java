package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** What a table is, as far as writing its files goes. It holds no connection, and never changes. */
public final class TableSchema {
  private final TableName name;
  private final List<Column> columns;
  private final List<Column> partitionColumns;
  private final TableKind kind;
  private final int createTime;
  private final TableStorage storage;

  public TableSchema(
      TableName name,
      List<Column> columns,
      List<Column> partitionColumns,
      TableKind kind,
      int createTime,
      TableStorage storage) {
    this.name = name;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.partitionColumns = Collections.unmodifiableList(new ArrayList<>(partitionColumns));
    this.kind = kind;
    this.createTime = createTime;
    this.storage = storage;
  }

  public TableName name() {
    return name;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Column> partitionColumns() {
    return partitionColumns;
  }

  public TableKind kind() {
    return kind;
  }

  /** Tells this table from an earlier or later one of its name. */
  public int createTime() {
    return createTime;
  }

  public TableStorage storage() {
    return storage;
  }

  public Path location() {
    return storage.location();
  }

  public Bucketing bucketing() {
    return storage.bucketing();
  }

  public boolean isTransactional() {
    return kind != TableKind.PLAIN;
  }

  /** Fails if this table would misread files that were written for an earlier state of it. */
  public void requireFits(FileLayout written) {
    Optional<String> misfit = written.whyMisreadBy(storage.fileLayout());
    if (misfit.isPresent()) {
      throw LoadException.conflict(
          "%s was altered or replaced after these rows were written: %s. The rows did not land."
              + " Undo that change, or run the job again from the start.",
          name, misfit.get());
    }
  }

  /** The table or one partition of it, for messages. */
  public String describe(PartitionName partition) {
    return partition.describeIn(name);
  }
}
