package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.hive.distributed.Catalog;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.SessionConfigSupport;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The format "datax-hive", for save() and writeStream. */
public final class DataxHiveSource implements SessionConfigSupport, DataSourceRegister {
  private static final String NAME = "datax-hive";

  static boolean isNamedBy(String provider) {
    return provider.equalsIgnoreCase(NAME) || provider.equals(DataxHiveSource.class.getName());
  }

  @Override
  public String shortName() {
    if (SaveAsTable.hasChosenThisFormat()) {
      throw LoadException.badJob(
          "saveAsTable would bypass the format datax-hive, and to overwrite it would drop the"
              + " table. Use option(\"table\", ...) and save().");
    }
    return NAME;
  }

  @Override
  public String keyPrefix() {
    return shortName();
  }

  /** Makes Spark pass the schema of the rows that are to be written. */
  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    throw LoadException.badJob("The format datax-hive only writes. Read the table through Hive.");
  }

  @Override
  public Table getTable(StructType rows, Transform[] partitionBy, Map<String, String> options) {
    SparkVersion.requireSupported();
    SparkOptions given = new SparkOptions(options);
    return SparkTable.takingRows(given, Catalog.readSchema(given.forCore()), rows, partitionBy);
  }
}
