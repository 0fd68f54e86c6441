#!/bin/sh
# Times the Spark connector beside Spark's own writers: bench.sh [ROWS [ROUNDS [TASKS]]]
# It runs Hive 3, so JAVA8_HOME must name a Java 8.
set -eu
project=$(cd "$(dirname "$0")/../.." && pwd)
(cd "$project" && mvn -B -q -Dmaven.test.skip=true -pl engines/spark/tests -am package >&2)
harness=$project/engines/spark/tests/target
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dsandbox.project="$project" \
  -cp "$harness/classes:$(cat "$harness/classpath.txt")" io.dataxhive.spark.harness.Benchmark "$@"
