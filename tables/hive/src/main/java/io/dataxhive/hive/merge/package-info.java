/**
 * Changes rows by their key. Hive has no index, so a job's keys are joined with a scan of the
 * table's key columns, in shards that spill to disk. {@link io.dataxhive.hive.merge.Merge} has the
 * steps.
 */
package io.dataxhive.hive.merge;
