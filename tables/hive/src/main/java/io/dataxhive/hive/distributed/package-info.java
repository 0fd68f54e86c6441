/**
 * Splits a load between an engine's workers, which stage files, and one committer. Spark and Flink
 * use only this package.
 */
package io.dataxhive.hive.distributed;
