package io.dataxhive.formats.write;

import java.util.concurrent.atomic.AtomicInteger;

/** Splits a part of the heap, and the cores that are spare, between the writers of a load. */
public final class MemoryBudget {
  /** The rest is for the reader, the channels, and what the encoders' estimates miss. */
  private static final double PART_OF_HEAP = 0.3;

  private final long total;
  private final int cores;
  private final AtomicInteger writers = new AtomicInteger();

  MemoryBudget(long total, int cores) {
    this.total = total;
    this.cores = cores;
  }

  public static MemoryBudget ofMachine() {
    Runtime machine = Runtime.getRuntime();
    return new MemoryBudget(
        (long) (machine.maxMemory() * PART_OF_HEAP), machine.availableProcessors());
  }

  /** Whether each writer can have a second core, to encode on. */
  boolean hasSpareCores() {
    return 2 * writers.get() <= cores;
  }

  void join() {
    writers.incrementAndGet();
  }

  void leave() {
    writers.decrementAndGet();
  }

  long share() {
    return total / Math.max(1, writers.get());
  }
}
