package io.dataxhive.hive.merge;

import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.read.TableFiles;
import io.dataxhive.runtime.table.TableStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Stores one {@link Checkpoint} for each scope, which is a value of a job's "partition", in the
 * table's directory. Stock hdfsreader reads even a hidden file as data, so the text is stored in
 * the names of empty files: {@code v2_SCOPE_JOB_DIGEST_INDEX_CHUNK}. The digest is that of the
 * whole text, so an incomplete checkpoint is never read.
 */
public final class CheckpointStore {

  private static final String DIRECTORY = ".datax-hive-positions";
  private static final String VERSION = "v2";
  private static final int MAX_SCOPES = 1000;

  /** With the rest of the name and a ".crc" suffix, it stays below 255 characters. */
  private static final int CHUNK_LENGTH = 136;

  private final Storage storage;
  private final Path directory;
  private final String scope;
  private final String jobPrefix;

  /** A checkpoint is valid only for a job with the same {@code signature}. */
  CheckpointStore(Storage storage, Path tableDirectory, String scope, String signature) {
    this.storage = storage;
    this.scope = Checkpoint.digest(scope);
    directory = new Path(tableDirectory, DIRECTORY);
    jobPrefix = VERSION + "_" + this.scope + "_" + Checkpoint.digest(signature) + "_";
  }

  /** Empty unless the scope has exactly one complete checkpoint, and that is this job's. */
  Optional<Checkpoint> load() {
    return load(jobPrefix);
  }

  /**
   * Returns the offset that any job has stored for the partition of {@code plan}, if it is valid.
   */
  public static Optional<TableStatus.Offset> findOffset(
      Storage storage, Path tableDirectory, WritePlan plan, TableFiles table) {
    CheckpointStore store =
        new CheckpointStore(storage, tableDirectory, MergePlan.getScope(plan.rowLayout()), "");
    for (FileStatus file : storage.list(store.directory)) {
      String name = file.getPath().getName();
      if (name.startsWith(VERSION + "_" + store.scope)
          && name.length() > store.jobPrefix.length()) {
        Instant saveTime = Instant.ofEpochMilli(file.getModificationTime());
        return store
            .load(name.substring(0, store.jobPrefix.length()))
            .filter(checkpoint -> checkpoint.isValidFor(table))
            .map(checkpoint -> new TableStatus.Offset(checkpoint.offset, saveTime));
      }
    }
    return Optional.empty();
  }

  private Optional<Checkpoint> load(String prefix) {
    Map<String, SortedMap<Integer, String>> chunksByDigest = new TreeMap<>();
    for (FileStatus file : storage.list(directory)) {
      String name = file.getPath().getName();
      if (name.startsWith(prefix) && name.matches("([^_]+_){4}\\d{1,9}_.*")) {
        String[] parts = name.substring(prefix.length()).split("_", 3);
        chunksByDigest
            .computeIfAbsent(parts[0], digest -> new TreeMap<>())
            .put(Integer.parseInt(parts[1]), parts[2]);
      } else if (getScope(file).equals(scope)) {
        return Optional.empty();
      }
    }
    List<String> texts = new ArrayList<>();
    chunksByDigest.forEach(
        (digest, chunks) -> {
          String text = String.join("", chunks.values());
          if (Checkpoint.digest(text).equals(digest)) {
            texts.add(text);
          }
        });
    return texts.size() == 1 ? Optional.of(Checkpoint.parse(texts.get(0))) : Optional.empty();
  }

  /** Deletes the scope's checkpoints, of any job and format version. */
  void clear() {
    storage.list(directory).stream()
        .filter(file -> getScope(file).equals(scope))
        .forEach(file -> storage.delete(file.getPath()));
  }

  /** Follows the commit. If the job is killed meanwhile, the next run only reads more. */
  void save(Checkpoint checkpoint) {
    String text = checkpoint.toString();
    String prefix = jobPrefix + Checkpoint.digest(text) + "_";
    for (int start = 0; start < text.length(); start += CHUNK_LENGTH) {
      String chunk = text.substring(start, Math.min(text.length(), start + CHUNK_LENGTH));
      storage.touch(new Path(directory, prefix + start / CHUNK_LENGTH + "_" + chunk));
    }
    List<FileStatus> others = new ArrayList<>(storage.list(directory));
    others.removeIf(file -> file.getPath().getName().startsWith(prefix));
    others.sort(Comparator.comparingLong(FileStatus::getModificationTime).reversed());
    Set<String> retainedScopes = new HashSet<>();
    for (FileStatus file : others) {
      String fileScope = getScope(file);
      if (!fileScope.equals(scope) && retainedScopes.size() < MAX_SCOPES - 1) {
        retainedScopes.add(fileScope);
      }
      if (!retainedScopes.contains(fileScope)) {
        storage.delete(file.getPath());
      }
    }
  }

  /** Every format version has it as the second part of the name. */
  private static String getScope(FileStatus file) {
    return file.getPath().getName().replaceFirst("^v\\d+_([^_]+)_.*", "$1");
  }
}
