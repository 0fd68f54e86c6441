package io.dataxhive.hive.directory;

import io.dataxhive.formats.hadoop.Liveness;
import io.dataxhive.formats.hadoop.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The empty files in a table's directory by which jobs know of each other. A job renews one marker
 * for as long as it lives, and has a second while it holds or asks for the publish lock.
 */
final class JobMarkers {
  static final String PREFIX = ".datax-hive-";

  private static final Pattern MARKER =
      Pattern.compile(Pattern.quote(PREFIX) + "(" + Liveness.ID_PATTERN + ")\\.(alive|publishing)");
  private static final long DEAD_PUBLISHER_MILLIS = TimeUnit.SECONDS.toMillis(45);
  private static final long DEAD_WRITER_MILLIS = TimeUnit.HOURS.toMillis(1);

  private final Storage storage;
  private final Path root;

  JobMarkers(Storage storage, Path root) {
    this.storage = storage;
    this.root = root;
  }

  Path root() {
    return root;
  }

  Path alive(String jobId) {
    return new Path(root, PREFIX + jobId + ".alive");
  }

  Path publishing(String jobId) {
    return new Path(root, PREFIX + jobId + ".publishing");
  }

  /** Another job, as its markers show it. */
  static final class OtherJob {
    String id;
    String user;
    boolean publishing;

    /** On the file system's clock. */
    long lastBeat;

    long silentMillis;

    boolean isDead() {
      return silentMillis > (publishing ? DEAD_PUBLISHER_MILLIS : DEAD_WRITER_MILLIS)
          || Liveness.isKnownDead(id);
    }
  }

  /** The caller has just renewed a marker of {@code ownId}. */
  List<OtherJob> others(String ownId) {
    List<OtherJob> jobs = all();
    // That marker gives the time on the file system's own clock.
    long now =
        jobs.stream()
            .filter(job -> job.id.equals(ownId))
            .mapToLong(job -> job.lastBeat)
            .max()
            .orElse(0);
    jobs.removeIf(job -> job.id.equals(ownId));
    jobs.forEach(job -> job.silentMillis = now - job.lastBeat);
    return jobs;
  }

  /** Without a marker of its own, the caller has to find out how long each has been silent. */
  List<OtherJob> all() {
    Map<String, OtherJob> jobs = new HashMap<>();
    for (FileStatus entry : storage.list(root)) {
      Matcher marker = MARKER.matcher(entry.getPath().getName());
      if (marker.matches()) {
        OtherJob job = jobs.computeIfAbsent(marker.group(1), id -> new OtherJob());
        job.id = marker.group(1);
        job.user = entry.getOwner();
        job.publishing |= marker.group(2).equals("publishing");
        job.lastBeat = Math.max(job.lastBeat, entry.getModificationTime());
      }
    }
    return new ArrayList<>(jobs.values());
  }
}
