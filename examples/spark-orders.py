# Loads a CSV file into ods.orders. The arguments are the metastore's URI and the file.
import sys

from pyspark.sql import SparkSession

metastore_uri, csv_file = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()

# Every column is read as text. The connector converts it to the type of the table's column.
orders = spark.read.csv(csv_file, header=True, escape='"')

(orders.write.format("datax-hive")
    .option("metaStoreUri", metastore_uri)
    .mode("overwrite")
    .save("ods.orders"))
