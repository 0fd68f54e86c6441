package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import java.util.concurrent.CompletableFuture;

/**
 * Turns SIGTERM and SIGINT into a request to stop. The JVM then stays up until the main thread has
 * rolled back, or has finished a commit in progress, and exits with that thread's code.
 */
final class StopSignal {
  private static final CompletableFuture<Integer> EXIT_CODE = new CompletableFuture<>();

  /** Null unless {@link #install} was called. */
  private static Thread shutdownHook;

  /** Null while an interrupt would disturb a commit or a rollback. */
  private static Thread interruptibleThread;

  private static boolean isRequested;

  /** A step that an interrupt ends. */
  interface Step {
    void run() throws InterruptedException;
  }

  private StopSignal() {}

  static void install() {
    shutdownHook =
        new Thread(
            () -> {
              requestStop();
              Runtime.getRuntime().halt(EXIT_CODE.join());
            });
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  private static synchronized void requestStop() {
    isRequested = true;
    ConsoleLog.printLine("datax-hive: stopping, after any commit in progress");
    if (interruptibleThread != null) {
      interruptibleThread.interrupt();
    }
  }

  static synchronized boolean isRequested() {
    return isRequested;
  }

  /** Throws a retryable {@link LoadException} if a stop is requested before {@code step} ends. */
  static void runInterruptibly(Step step) {
    try {
      if (setInterruptible(Thread.currentThread())) {
        step.run();
      }
    } catch (InterruptedException e) {
      throw createStopFailure();
    } catch (RuntimeException e) {
      throw isRequested() ? createStopFailure() : e;
    } finally {
      setInterruptible(null);
    }
    if (isRequested()) {
      throw createStopFailure();
    }
  }

  /** Clears a pending interrupt, and returns whether the job may continue. */
  private static synchronized boolean setInterruptible(Thread thread) {
    interruptibleThread = thread;
    Thread.interrupted();
    return !isRequested;
  }

  static LoadException createStopFailure() {
    return new LoadException(LoadException.Kind.CLUSTER, "The job was stopped by a signal.", null);
  }

  static void exit(int exitCode) {
    EXIT_CODE.complete(exitCode);
    try {
      if (shutdownHook != null) {
        Runtime.getRuntime().removeShutdownHook(shutdownHook);
      }
    } catch (IllegalStateException shutdownInProgress) {
      return;
    }
    System.exit(exitCode);
  }
}
