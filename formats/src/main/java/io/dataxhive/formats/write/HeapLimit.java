package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.LargeRowReservation;

/** The largest row that the heap can take, and the messages for a load that outgrows it. */
final class HeapLimit {
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final long LARGEST_ROW_BYTES = LargeRowReservation.MAX_ROW_BYTES;
  private static final String REMEDY =
      " Give the JVM more heap, for DataX as in: datax.py --jvm=\"-Xms4g -Xmx4g\" job.json";

  private HeapLimit() {}

  /** Stops the job, as the row is not bad: it fits a larger heap. */
  static void requireFits(int rowBytes) {
    if (rowBytes > LARGEST_ROW_BYTES) {
      throw LoadException.badJob(
          "A row takes %.1f MiB, and the limit is %.1f MiB, which is 1/%d of the heap.%s",
          mebibytes(rowBytes),
          mebibytes(LARGEST_ROW_BYTES),
          LargeRowReservation.HEAP_PER_ROW_BYTE,
          REMEDY);
    }
  }

  /** Rows within the limit can still fill the heap, when many channels carry them at once. */
  static LoadException exhausted(OutOfMemoryError cause) {
    return new LoadException(
        LoadException.Kind.BAD_JOB,
        "The rows in flight do not fit in the heap of "
            + (HEAP_BYTES >> 20)
            + " MiB ("
            + cause.getMessage()
            + "), so fewer channels or tasks at once may help."
            + REMEDY,
        cause);
  }

  private static double mebibytes(long bytes) {
    return (double) bytes / (1 << 20);
  }
}
