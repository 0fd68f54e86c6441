#!/bin/sh
# Loads orders.csv into ods.orders (see orders.sql) on a local Spark from Maven:
#   examples/spark-orders.sh thrift://127.0.0.1:9083
# With an installed Spark, give spark-submit the words after SparkSubmit.
set -eu
uri=${1:?Give the URI of the metastore, such as thrift://127.0.0.1:9083}
java17=${JAVA17_HOME:?Spark needs Java 17. Name the folder that holds its bin/java}
project=$(cd "$(dirname "$0")/.." && pwd)
spark=$project/engines/spark
[ -f "$spark/app/target/classpath.txt" ] ||
  (cd "$project" && mvn -B -q -DskipTests -Pengines -pl engines/spark/connector,engines/spark/app -am package)
SPARK_LOCAL_IP=127.0.0.1 exec "$java17/bin/java" "@$spark/app/java-options" \
  -cp "$(cat "$spark/app/target/classpath.txt")" org.apache.spark.deploy.SparkSubmit \
  --master 'local[2]' --conf spark.ui.enabled=false --conf spark.log.level=WARN \
  --jars "$spark"/connector/target/datax-hive-spark-*.jar \
  --class io.dataxhive.spark.app.OrdersExample "$spark/app/target/app.jar" \
  "$uri" "$project/examples/orders.csv"
