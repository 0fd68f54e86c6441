package io.dataxhive.spark.app;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Loads examples/orders.csv into ods.orders. Its arguments are the metastore's URI and the file.
 */
public final class OrdersExample {
  private OrdersExample() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();

    // Every column is text. The writer converts each to the type of the table's column.
    Dataset<Row> orders =
        spark.read().option("header", true).option("escape", "\"").csv(arguments[1]);

    // Columns match by name. The days in the file are replaced, in one commit.
    orders
        .write()
        .format("datax-hive")
        .option("metaStoreUri", arguments[0])
        .option("table", "ods.orders")
        .mode("overwrite")
        .save();
  }
}
