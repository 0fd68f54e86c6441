#!/bin/sh
# Real Hive on loopback, to try the plugins on. Run it with no arguments for its commands.
set -eu
project=$(cd "$(dirname "$0")" && pwd)
cli=$project/sandbox/cli/target
built=$cli/built
modules=sandbox/cli
version=4
case "$*:${JAVA8_HOME:+8}" in
  "up --hive 3:8" | "up --hive 2."[13]:8 | "up --hive 4."[12]:*)
    version=$3
    built=$cli/built-with-hive$version
    modules=$modules,sandbox/hive${version%.*}
    ;;
  demo:* | up:* | "up --hive 4":*) built=$cli/built-with-hive4 ;;
esac

is_stale() {
  [ ! -f "$built" ] || [ ! -d "$project/package/target/datax-hive" ] ||
    [ -n "$(find "$project" \( -name target -o -name '.?*' \) ! -path "$project" -prune -o -type f -newer "$built" \
      \( -path '*/src/main/*' -o -name pom.xml -o -path "$project/package/*" \) -print | head -n 1)" ]
}

if [ ! -f "$built" ] || { [ "${1:-}" != down ] && is_stale; }; then
  echo "Building (the first time also downloads Hive, which takes some minutes)" >&2
  (cd "$project" && mvn -B -q -Dmaven.test.skip=true -Dsandbox.minimal -Dsandbox.hive="$version" \
    -pl "$modules" -am package >&2)
  touch "$cli/built" "$built"
fi

# Java names files in the locale's encoding, and partition values need UTF-8.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Dsandbox.project="$project" \
  -cp "$cli/classes:$(cat "$cli/classpath.txt")" io.dataxhive.sandbox.Sandbox "$@"
