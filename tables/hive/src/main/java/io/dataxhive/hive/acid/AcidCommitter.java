package io.dataxhive.hive.acid;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Label;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.Transaction;
import io.dataxhive.runtime.table.Summary;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Covers a whole job with one {@link AcidCommit}, unless the job's label has landed before. */
public final class AcidCommitter implements Committer {
  private final AcidTable table;
  private final WritePlan plan;
  private final Optional<AcidLabel> label;
  private AcidCommit commit;

  /** The files of a committed append or overwrite, until their size is recorded. */
  private List<DataFile> inserted;

  public AcidCommitter(AcidTable table, Optional<Label> label) {
    TableClient client = table.client();
    this.table = table;
    this.plan = table.plan();
    this.label =
        label.map(
            given ->
                new AcidLabel(given, client.storage(), client.schema(), table.partitions()::find));
  }

  @Override
  public void checkData() {
    table.requireNoConflict();
  }

  @Override
  public void checkPermissions() {
    table.requireWritable();
  }

  @Override
  public Optional<OutputFileFactory> begin() {
    return lock().map(AcidCommit::startWriting);
  }

  /** Empty if the label has landed before. To lock again, the caller first closes the result. */
  public Optional<AcidCommit> lock() {
    commit = AcidCommit.lock(table, plan.scope(), label.map(AcidLabel::key).orElse(null));
    if (!table.recovery().cleanUpAfterDeadJobs() && label.isPresent()) {
      throw LoadException.conflict(
          "This job could not clean up after a dead job in %s, so it cannot tell whether its label"
              + " has landed. The warning above has the cause.",
          table.client().schema().describe(plan.scope()));
    }
    if (label.isPresent() && label.get().hasLanded(table.client()::snapshot)) {
      commit.close();
      return Optional.empty();
    }
    table.requireNoConflict();
    return Optional.of(commit);
  }

  @Override
  public void commit(List<DataFile> files, Summary summary) {
    Set<PartitionName> touched = plan.partitionsChangedBy(files);
    boolean overwrites = plan.mode() == WriteMode.OVERWRITE;
    table.requireNoConflict(touched);
    if (files.isEmpty() && !overwrites) {
      // As after Hive's own INSERT of no rows, a static partition exists.
      table.partitions().register(touched);
    }
    commit(files.isEmpty() && !overwrites ? Collections.emptySet() : touched, files, summary);
    inserted = files;
    summary.add(touched, Collections.emptyList());
    if (overwrites) {
      summary.addReplaced(touched);
    }
  }

  /** Commits a write to exactly these partitions, which may be none. */
  public void commit(Set<PartitionName> touched, List<DataFile> files, Summary summary) {
    if (!touched.isEmpty()) {
      commitWrite(touched, files);
      summary.addWriteId(commit.writeId());
    }
    summary.add(touched, files);
    // If this fails, the next run with the label finds the note.
    label.ifPresent(record -> Cleanup.attempt("record the label", record::landed));
  }

  private void commitWrite(Set<PartitionName> touched, List<DataFile> files) {
    try {
      commit.commit(touched, files, label);
    } catch (LoadException e) {
      if (e.kind() == LoadException.Kind.CONFLICT || Transaction.isWriteConflict(e)) {
        label.ifPresent(record -> Cleanup.attempt("remove the label's note", record::notLanded));
      }
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      if (commit != null) {
        commit.close();
      }
      if (inserted != null) {
        commit.recordSize(inserted);
        inserted = null;
      }
    } finally {
      table.close();
    }
  }
}
