package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import java.util.Arrays;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/**
 * Reads from a query's checkpoint when a micro-batch was planned, which is the same only for a
 * batch that Spark repeats. It uses reflection, as Spark 4.1 has moved each class on the way.
 */
final class BatchTime {
  private BatchTime() {}

  static long plannedMillis(String queryId, long batch) {
    Object query =
        SparkSession.active().sharedState().activeStreamingQueries().get(UUID.fromString(queryId));
    try {
      Object log = get(query, "offsetLog");
      Object entry = present(log.getClass().getMethod("get", long.class).invoke(log, batch));
      boolean renamed =
          Arrays.stream(entry.getClass().getMethods())
              .anyMatch(method -> method.getName().equals("metadataOpt"));
      return (Long)
          get(present(get(entry, renamed ? "metadataOpt" : "metadata")), "batchTimestampMs");
    } catch (ReflectiveOperationException e) {
      throw LoadException.cluster("read batch " + batch + " in the query's checkpoint", e);
    }
  }

  private static Object get(Object owner, String property) throws ReflectiveOperationException {
    return owner.getClass().getMethod(property).invoke(owner);
  }

  private static Object present(Object option) {
    if (((Option<?>) option).isEmpty()) {
      throw LoadException.badJob(
          "The checkpoint does not hold this batch yet, so its rows could be sent twice. Use"
              + " Trigger.ProcessingTime or AvailableNow, without asyncProgressTrackingEnabled.");
    }
    return ((Option<?>) option).get();
  }
}
