package io.dataxhive.formats.hadoop;

import io.dataxhive.api.util.Cleanup;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * Lets a later job on this machine know for certain that this one is dead: the job holds a lock on
 * a local file, and the system frees that lock however the process ends.
 */
public final class Liveness {
  public static final String ID_PATTERN = "[0-9a-f]{32}";

  /**
   * Begins the id of each job in this JVM, whose file must not be opened: closing it again would
   * drop the process's lock. A system property, as Flink's jobs have class loaders of their own.
   */
  private static final String THIS_JVM =
      System.getProperties().computeIfAbsent("datax-hive.jvm", key -> randomHalfOfId()).toString();

  private final String id = THIS_JVM + randomHalfOfId();
  private FileChannel channel;

  public Liveness() {
    // Without the file, others only have to wait until this job's heartbeats have ceased.
    boolean locked =
        Cleanup.attempt(
            "create " + file(id),
            () -> {
              channel =
                  FileChannel.open(
                      file(id), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
              channel.lock();
            });
    if (!locked) {
      forget(id);
    }
  }

  private static String randomHalfOfId() {
    return String.format("%016x", UUID.randomUUID().getLeastSignificantBits());
  }

  private static java.nio.file.Path file(String id) {
    return Paths.get(System.getProperty("java.io.tmpdir"), "datax-hive-" + id + ".alive");
  }

  /** False if the job lives, or ran on another machine. */
  public static boolean isKnownDead(String id) {
    if (id.startsWith(THIS_JVM)) {
      return file(id).toFile().length() > 0;
    }
    try (FileChannel other = FileChannel.open(file(id), StandardOpenOption.READ);
        FileLock lock = other.tryLock(0, Long.MAX_VALUE, true)) {
      return lock != null;
    } catch (IOException | OverlappingFileLockException unknownHereOrProbedByAnotherThread) {
      return false;
    }
  }

  /** For a dead job that has been cleaned up. */
  public static void forget(String id) {
    Cleanup.attempt("remove " + file(id), () -> Files.deleteIfExists(file(id)));
  }

  public String id() {
    return id;
  }

  /** A job that could not clean up leaves its file, so that the next one does so at once. */
  public void end(boolean cleanedUp) {
    if (cleanedUp) {
      forget(id);
    } else if (Files.exists(file(id))) {
      Cleanup.attempt("mark " + file(id), this::markEnded);
    }
    if (channel != null) {
      Cleanup.attempt("unlock " + file(id), channel::close);
    }
  }

  /** For the jobs of this JVM. Not through the channel, which an interrupt would close. */
  private void markEnded() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(file(id).toFile(), "rw")) {
      file.setLength(1);
    }
  }
}
