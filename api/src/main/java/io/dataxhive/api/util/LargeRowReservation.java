package io.dataxhive.api.util;

import io.dataxhive.api.LoadException;
import java.util.concurrent.Semaphore;

/**
 * One thread's share of the JVM-wide budget for large rows. Converting and encoding a row copies it
 * several times, so the large rows in progress may total only {@link #MAX_ROW_BYTES}. Other threads
 * block until there is room. Small rows are not counted and never block.
 */
public final class LargeRowReservation implements AutoCloseable {
  /** The source, its queue, the batch, the encoder and the statistics each have copies of a row. */
  public static final int HEAP_PER_ROW_BYTE = 20;

  public static final long MAX_ROW_BYTES = Runtime.getRuntime().maxMemory() / HEAP_PER_ROW_BYTE;

  /** 4 MiB in DataX's default heap of 1 GiB. */
  private static final long MIN_LARGE_ROW_BYTES = Runtime.getRuntime().maxMemory() / 256;

  private static final int BUDGET_KIB = toKibibytes(MAX_ROW_BYTES);
  private static final Semaphore AVAILABLE_KIB = new Semaphore(BUDGET_KIB, true);

  /** A nested reservation is a no-op, as it would otherwise wait for its own thread. */
  private static final ThreadLocal<LargeRowReservation> ACTIVE = new ThreadLocal<>();

  /** The reservation that also covers the rows that its thread receives from a source. */
  private static final ThreadLocal<LargeRowReservation> RECEIVING = new ThreadLocal<>();

  private int reservedKib;

  public static boolean isLarge(long rowBytes) {
    return rowBytes >= MIN_LARGE_ROW_BYTES;
  }

  private static int toKibibytes(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, bytes >> 10);
  }

  /** Runs {@code action} with a reservation for a row of {@code rowBytes}. */
  public static void runReserved(long rowBytes, Runnable action) {
    try (LargeRowReservation reservation = new LargeRowReservation()) {
      reservation.reserve(rowBytes);
      action.run();
    }
  }

  /** Enables {@link #reserveForIncomingRow} on this thread, until {@link #close}. */
  public void coverIncomingRows() {
    RECEIVING.set(this);
  }

  /** For a source that starts to receive a large row of unknown size: takes the whole budget. */
  public static void reserveForIncomingRow() {
    LargeRowReservation reservation = RECEIVING.get();
    if (reservation != null && reservation.reservedKib == 0) {
      reservation.reserve(MAX_ROW_BYTES);
    }
  }

  /** Releases the previous row's share, and blocks until there is room for {@code rowBytes}. */
  public void reserve(long rowBytes) {
    release();
    if (isLarge(rowBytes) && ACTIVE.get() == null) {
      int kibibytes = Math.min(BUDGET_KIB, toKibibytes(rowBytes));
      try {
        AVAILABLE_KIB.acquire(kibibytes);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw LoadException.aborted();
      }
      reservedKib = kibibytes;
      ACTIVE.set(this);
    }
  }

  /** Must run on the thread that called {@link #reserve}. */
  @Override
  public void close() {
    release();
    if (RECEIVING.get() == this) {
      RECEIVING.remove();
    }
  }

  private void release() {
    if (reservedKib > 0) {
      ACTIVE.remove();
      AVAILABLE_KIB.release(reservedKib);
      reservedKib = 0;
    }
  }
}
