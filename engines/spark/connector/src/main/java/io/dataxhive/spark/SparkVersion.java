package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import org.apache.spark.package$;
import org.apache.spark.sql.sources.DataSourceRegister;

/** Refuses a Spark that the jar does not fit, before any class fails to link. */
public final class SparkVersion implements DataSourceRegister {
  static void requireSupported() {
    if (!running().matches("(3\\.5|4)\\..*")) {
      throw LoadException.badJob(
          "datax-hive runs on Spark 3.5 and 4.x, but this is Spark %s. Use one of those, or take"
              + " the jar off the class path.",
          running());
    }
  }

  private static String running() {
    return package$.MODULE$.SPARK_VERSION();
  }

  /**
   * Spark 2 cannot even load {@link DataxHiveSource}, which fails its search for every format. So
   * this class is listed as a format too, and the search meets it first.
   */
  @Override
  public String shortName() {
    if (running().matches("[12]\\..*")) {
      requireSupported();
    }
    return SparkVersion.class.getName();
  }
}
