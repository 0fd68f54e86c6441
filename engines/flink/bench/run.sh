#!/bin/sh
# Times our sink beside Flink's own Hive writer. Usage: run.sh [ROWS [ROUNDS]]
set -eu
bench=$(cd "$(dirname "$0")" && pwd)
project=$(cd "$bench/../../.." && pwd)
(cd "$project" && mvn -B -q -DskipTests -Dsandbox.minimal -Pengines -pl engines/flink -am package >&2)
(cd "$bench" && mvn -B -q dependency:build-classpath -DincludeScope=runtime \
  -Dmdep.outputFile=target/classpath.txt >&2)
target=$project/engines/flink/target
cli=$project/sandbox/cli/target
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dfile.encoding=UTF-8 -Dsandbox.project="$project" \
  -Dflink.classpath="$target/test-classes:$(echo "$target"/datax-hive-flink-*.jar):$(cat "$bench/target/classpath.txt")" \
  -cp "$target/test-classes:$cli/classes:$(cat "$cli/classpath.txt")" \
  io.dataxhive.flink.bench.Benchmark "${1:-10000000}" "${2:-1}"
