package io.dataxhive.runtime.table;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.Source;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The state of a target table, or of the partition that a job names, at one moment. */
public final class TableStatus {
  private final String name;
  private final Optional<Instant> lastWriteTime;
  private final Optional<Offset> offset;
  private final long deltaCount;
  private final List<String> orphanedResources;
  private LoadException failure;

  /** A committed source offset. */
  public static final class Offset {
    private final String value;
    private final Instant commitTime;

    public Offset(String value, Instant commitTime) {
      this.value = value;
      this.commitTime = commitTime;
    }

    /** Returns the opaque text, which {@link Source#formatOffset} makes readable. */
    public String getValue() {
      return value;
    }

    public Instant getCommitTime() {
      return commitTime;
    }
  }

  public TableStatus(
      String name,
      Optional<Instant> lastWriteTime,
      Optional<Offset> offset,
      long deltaCount,
      List<String> orphanedResources) {
    this.name = name;
    this.lastWriteTime = lastWriteTime;
    this.offset = offset;
    this.deltaCount = deltaCount;
    this.orphanedResources = orphanedResources;
  }

  /** For one of several tables, which could not be inspected or recovered. */
  public static TableStatus ofFailure(String name, LoadException failure) {
    TableStatus status =
        new TableStatus(name, Optional.empty(), Optional.empty(), 0, Collections.emptyList());
    status.failure = failure;
    return status;
  }

  /** If it is present, only the name has a meaning. */
  public Optional<LoadException> getFailure() {
    return Optional.ofNullable(failure);
  }

  public String getName() {
    return name;
  }

  /** Returns when the newest committed file was written, by any writer or compaction. */
  public Optional<Instant> getLastWriteTime() {
    return lastWriteTime;
  }

  /** Returns empty if the next run will read all rows for lack of an offset. */
  public Optional<Offset> getOffset() {
    return offset;
  }

  /** Returns the number of directories that a major compaction would merge into bases. */
  public long getDeltaCount() {
    return deltaCount;
  }

  /** Describes each transaction, lock or staging directory that an orphaned job has left. */
  public List<String> getOrphanedResources() {
    return Collections.unmodifiableList(orphanedResources);
  }
}
