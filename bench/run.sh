#!/bin/sh
# Builds the plugins and times them beside their peers. --help lists the options.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
(cd "$project" && mvn -B -q -Dmaven.test.skip=true -pl bench/driver -am package >&2)
driver=$project/bench/driver/target
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dfile.encoding=UTF-8 -Dsandbox.project="$project" \
  -cp "$driver/classes:$(cat "$driver/classpath.txt")" io.dataxhive.bench.driver.Benchmark "$@"
