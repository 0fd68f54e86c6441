package io.dataxhive.hive.directory;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.hadoop.Silences;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.directory.JobMarkers.OtherJob;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Lets a reader, which writes no marker and runs no recovery, wait until no job publishes. */
public final class PublicationWatch {
  private final Storage storage;
  private final TableName table;

  private final Silences silences = new Silences();

  public PublicationWatch(Storage storage, TableName table) {
    this.storage = storage;
    this.table = table;
  }

  /**
   * Describes a job that is publishing to the table or to one of the partitions' directories, if
   * there is one. Fails if that job is dead.
   */
  public Optional<String> publisher(Path tableLocation, Collection<Path> partitions) {
    Set<Path> roots = new LinkedHashSet<>(partitions);
    roots.add(tableLocation);
    for (Path root : partitions) {
      // hdfswriter goes by its path alone, and takes this for the table's directory.
      Path above = root;
      while (above.getName().contains("=")) {
        above = above.getParent();
      }
      roots.add(above);
    }
    for (Path root : roots) {
      for (OtherJob job : new JobMarkers(storage, root).all()) {
        if (job.publishing) {
          requireAlive(job, root);
          return Optional.of("a job of the user " + job.user + " that is publishing");
        }
      }
    }
    return Optional.empty();
  }

  private void requireAlive(OtherJob job, Path root) {
    job.silentMillis = silences.millis(job.id, job.lastBeat);
    if (job.isDead()) {
      throw LoadException.conflict(
          "A job of the user %s died while it published to %s (in %s), so the table may show only"
              + " part of its change. Run that job again, or an append with no rows, and then run"
              + " this one.",
          job.user, table, root);
    }
  }

  /** Describes the orphaned jobs that have markers in {@code root}, by this machine's clock. */
  public List<String> describeOrphanedJobs(Path root) {
    List<OtherJob> jobs = new JobMarkers(storage, root).all();
    jobs.forEach(job -> job.silentMillis = System.currentTimeMillis() - job.lastBeat);
    return jobs.stream()
        .filter(OtherJob::isDead)
        .map(job -> (job.publishing ? "an unfinished commit" : "staged files") + " of " + job.user)
        .collect(Collectors.toList());
  }
}
