package io.dataxhive.hive.acid;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.AcidOrcFormat;
import io.dataxhive.formats.orc.OrcFormat;
import io.dataxhive.formats.orc.RowIdSet;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.Staging;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.metastore.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.orc.TypeDescription;

/** The staging directory of one write id: its data files, its rename plan and its guard. */
final class StagedWrite {
  private final Storage storage;
  private final Staging staging;
  private final long writeId;
  private final TypeDescription schema;
  private final OutputFileFactory fileFactory;
  private final CleanerGuard guard;

  /** The files of each partition's delete delta. */
  private final Map<PartitionName, List<String>> deleteFiles = new HashMap<>();

  /** Null until files may have left the staging. */
  private RenamePlan renames;

  StagedWrite(AcidTable table, long stagingWriteId, long writeId) {
    WritePlan plan = table.plan();
    this.storage = table.client().storage();
    this.staging = table.staging(stagingWriteId);
    this.writeId = writeId;
    this.schema = plan.fileSchema();
    this.guard = new CleanerGuard(table.transactions(), storage, staging.root());
    this.fileFactory =
        table.client().schema().kind() == TableKind.FULL_ACID
            ? new OutputFileFactory(
                staging,
                new AcidOrcFormat((OrcFormat) plan.format(), writeId),
                (bucket, sequence) -> AcidLayout.bucketFileName(bucket),
                OutputFileFactory.NEVER_ROLL,
                plan.bucketing())
            : plan.newFileFactory(staging, OutputFileFactory::hiveName);
    // A dropped table may have left one of this name, whose files would be published too.
    storage.delete(staging.root());
  }

  OutputFileFactory fileFactory() {
    return fileFactory;
  }

  CleanerGuard guard() {
    return guard;
  }

  void writeDeletes(PartitionName partition, RowIdSet rows) {
    rows.byBucket()
        .forEach(
            (bucket, ids) -> {
              Path file = new Path(staging.deletes(partition), AcidLayout.bucketFileName(bucket));
              FSDataOutputStream out = staging.create(file);
              try {
                ((AcidOrcFormat) fileFactory.format()).writeDeletes(out, schema, ids);
              } catch (IOException | FSError e) {
                throw LoadException.cluster("write " + file, e);
              }
              staging.closed(out);
              deleteFiles.computeIfAbsent(partition, none -> new ArrayList<>()).add(file.getName());
            });
  }

  /**
   * Makes each partition's directories whole bases or deltas, and returns their files' names.
   *
   * @param directoryName of the base or delta that holds the rows
   */
  Map<PartitionName, Map<String, List<String>>> complete(
      Set<PartitionName> touched, List<DataFile> files, String directoryName) {
    Map<PartitionName, List<String>> names = new TreeMap<>();
    touched.forEach(partition -> names.put(partition, new ArrayList<>()));
    for (DataFile file : files) {
      storage.requirePresent(staging.path(file));
      names.get(file.partition()).add(file.name());
    }
    Map<PartitionName, Map<String, List<String>>> directories = new HashMap<>();
    names.forEach(
        (partition, own) -> {
          Map<String, List<String>> byName = new TreeMap<>();
          if (deleteFiles.containsKey(partition)) {
            deleteFiles
                .get(partition)
                .forEach(
                    name -> storage.requirePresent(new Path(staging.deletes(partition), name)));
            writeVersion(staging.deletes(partition));
            byName.put(AcidLayout.deleteDeltaName(writeId), deleteFiles.get(partition));
          } else if (own.isEmpty()) {
            // Trino finds directories by their data files, and would show the rows below this one.
            own.add(fileFactory.writeEmptyFile(staging.directory(partition), schema).getName());
          }
          if (!own.isEmpty()) {
            writeVersion(staging.directory(partition));
            byName.put(directoryName, own);
          }
          directories.put(partition, byName);
        });
    return directories;
  }

  private void writeVersion(Path directory) {
    storage.writeFile(
        new Path(directory, AcidLayout.VERSION_FILE), AcidLayout.VERSION.getBytes(UTF_8));
  }

  /** Whether a single atomic rename can bring in all files. */
  boolean isOneRename(Collection<Path> targets) {
    return targets.size() == 1 && storage.canRename(staging.root(), targets.iterator().next());
  }

  RenamePlan saveRenames(
      Transaction writer, boolean followsCommit, Map<Path, PartitionName> targets) {
    renames = new RenamePlan(storage, staging, writeId, writer.id(), followsCommit, targets);
    renames.save();
    return renames;
  }

  Map<Path, PartitionName> targets() {
    return renames.targets();
  }

  /** Only for a write that is certain not to land. What it cannot undo is left to the next job. */
  void rollBack() {
    staging.stop();
    if (renames == null || Cleanup.attempt("roll back write id " + writeId, renames::rollBack)) {
      discard();
    }
  }

  void discard() {
    if (!Cleanup.attempt("unlock the partitions (the next job will)", guard::lift)) {
      return;
    }
    // First, so that a rename plan is never judged by half-removed staging.
    if (renames != null) {
      Cleanup.attempt("remove " + staging.root(), renames::delete);
    }
    staging.discard();
  }
}
