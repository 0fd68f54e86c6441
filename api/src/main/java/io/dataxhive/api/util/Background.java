package io.dataxhive.api.util;

import io.dataxhive.api.LoadException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Threads that never keep the host's JVM alive. */
public final class Background {
  private Background() {}

  public static ThreadFactory threads(String purpose) {
    return work -> {
      Thread thread = new Thread(work, "datax-hive-" + purpose);
      thread.setDaemon(true);
      thread.setContextClassLoader(Background.class.getClassLoader());
      return thread;
    };
  }

  public static ScheduledExecutorService timer(String purpose) {
    return Executors.newSingleThreadScheduledExecutor(threads(purpose));
  }

  /**
   * Waits up to {@code seconds} for work that has no timeout of its own. If the wait fails and the
   * work later returns an {@link AutoCloseable}, that result is closed.
   */
  public static <T> T within(int seconds, Callable<T> work)
      throws ExecutionException, TimeoutException, InterruptedException {
    CompletableFuture<T> result = new CompletableFuture<>();
    threads("connect").newThread(() -> completeWith(work, result)).start();
    try {
      return result.get(seconds, TimeUnit.SECONDS);
    } catch (TimeoutException | InterruptedException e) {
      result.thenAccept(Background::closeLateResult);
      throw e;
    }
  }

  private static <T> void completeWith(Callable<T> work, CompletableFuture<T> result) {
    try {
      result.complete(work.call());
    } catch (Exception | Error e) {
      result.completeExceptionally(e);
    }
  }

  private static void closeLateResult(Object result) {
    if (result instanceof AutoCloseable) {
      Cleanup.attempt(
          "close a connection that opened after its timeout", ((AutoCloseable) result)::close);
    }
  }

  public static void pause(long millis, String action) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LoadException.cluster(action, e);
    }
  }
}
