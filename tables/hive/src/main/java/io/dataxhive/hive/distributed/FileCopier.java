package io.dataxhive.hive.distributed;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.Staging;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Makes the copies that a commit needs, on the engine's workers if it offers any. */
final class FileCopier implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ArrayList<FileCopy> copies;
  private final ClusterOptions login;
  private final TaskStaging attempts;

  FileCopier(List<FileCopy> copies, ClusterOptions login, TaskStaging attempts) {
    this.copies = new ArrayList<>(copies);
    this.login = login;
    this.attempts = attempts;
  }

  /** {@code workers} may be null. */
  List<DataFile> copyTo(Staging staging, Storage storage, TaskRunner workers) {
    if (workers == null || copies.isEmpty()) {
      return copies.stream()
          .map(copy -> copy.writeTo(storage, staging))
          .collect(Collectors.toList());
    }
    List<String> directories = workers.run(copies.size(), this::copyShare);
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      FileCopy copy = copies.get(i);
      Path attempt = new Path(URI.create(directories.get(i % directories.size())));
      Path made = copy.pathIn(new Staging(storage, attempt));
      files.add(copy.withSize(storage.requirePresent(made).getLen()));
      storage.move(made, copy.pathIn(staging));
    }
    return files;
  }

  /** Runs on a worker, and returns the directory of this attempt. */
  private String copyShare(int index, int tasks) {
    try (Cluster cluster = new Cluster(login)) {
      Storage storage = new Storage(cluster);
      Staging attempt = attempts.newAttempt(storage);
      for (int i = index; i < copies.size(); i += tasks) {
        copies.get(i).writeTo(storage, attempt);
      }
      return attempt.root().toUri().toString();
    }
  }
}
